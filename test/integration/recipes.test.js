import { describe, expect, onTestFinished, test } from 'vitest';
import { findChromium } from '../support/chromium.js';
import { runBidmine } from '../support/cli.js';
import { openWorkbench, titlesOf } from '../support/plain-site.js';
import { startPortal } from '../support/portals/kit/portal.js';
import freecms from '../support/portals/survey/freecms.js';
import gpcms from '../support/portals/survey/gpcms.js';
import national from '../support/portals/survey/national.js';
import sudy from '../support/portals/survey/sudy.js';

const NO_BROWSER = { BIDMINE_BROWSER: '/no/such/browser' };

async function setUp(declare) {
  const portal = await startPortal(declare);
  onTestFinished(() => portal.close());
  const bench = await openWorkbench();
  const crawlWithoutBrowser = () => runBidmine(['crawl', portal.url, '--delay', '0'], { ...bench.env, ...NO_BROWSER });
  return { portal, bench, crawlWithoutBrowser };
}

describe.skipIf(!findChromium())('a learnt portal (needs Chromium)', () => {
  test('gives a new notice in each of two columns within 15 requests, with no browser', async () => {
    const { portal, bench, crawlWithoutBrowser } = await setUp(gpcms);
    await bench.crawl(portal);
    for (const column of portal.columns) column.publish();
    portal.requests.length = 0;

    const second = await crawlWithoutBrowser();
    expect(second.status, second.stderr).toBe(0);
    expect(await bench.titles()).toEqual(titlesOf(portal.notices()));
    expect(await bench.health()).toMatchObject({ health: 'ok' });
    expect(portal.requests.length, portal.requests.join('\n')).toBeLessThanOrEqual(15);
    const [{ url }] = await bench.query('SELECT url FROM notices WHERE title = $1', [portal.notices()[0].title]);
    expect(url).toBe(`${portal.url}#/noticeDetail?id=${portal.notices()[0].uuid}`);
  });

  test('pages through a column that had one page when it was learnt, and learns one that was empty', async () => {
    const { portal, bench, crawlWithoutBrowser } = await setUp(freecms);
    await bench.crawl(portal);
    const [, short, empty] = portal.columns;
    for (let count = 0; count < 12; count++) short.publish();

    await crawlWithoutBrowser();
    expect(await bench.titles()).toEqual(titlesOf(portal.notices()));

    empty.publish();
    await bench.crawl(portal);
    expect(await bench.titles()).toEqual(titlesOf(portal.notices()));
    expect(await bench.health()).toMatchObject({ health: 'ok' });
  });

  test('still gives its notices when the request for their bodies changes', async () => {
    const { portal, bench } = await setUp(gpcms);
    await bench.crawl(portal);
    const { routes } = portal;
    const oldRoute = '/gpcms/rest/web/v2/info/getInfoById';
    Object.assign(routes, {
      '/v3/info': routes[oldRoute],
      [oldRoute]: () => undefined,
      '/': routes['/'].replace(oldRoute, '/v3/info'),
    });

    portal.columns[0].publish();

    await bench.crawl(portal);
    expect(await bench.titles()).toEqual(titlesOf(portal.notices()));
    const bodies = await bench.query(
      "SELECT recipe #>> '{notice,request,url}' AS url FROM lists WHERE recipe IS NOT NULL",
    );
    expect(bodies).toContainEqual({ url: expect.stringContaining('/v3/info') });
  });

  test('is learnt again when its API changes', async () => {
    const { portal, bench } = await setUp(national);
    await bench.crawl(portal);
    const { routes } = portal;
    const oldRoute = 'POST /information/pubTradingInfo/getTradList';
    const answer = routes[oldRoute];
    routes[oldRoute] = { code: 500, message: 'moved' };
    routes['POST /v2/deals'] = ({ p }) => answer({ PAGENUMBER: p });
    routes['/deal/dealList.html'] = routes['/deal/dealList.html']
      .replace(oldRoute.slice(5), '/v2/deals')
      .replace('PAGENUMBER', 'p');
    portal.columns[0].publish();

    const second = await bench.crawl(portal);
    expect(await bench.titles(), second.stdout + second.stderr).toEqual(titlesOf(portal.notices()));
    const recipes = await bench.query("SELECT recipe #>> '{request,url}' AS url FROM lists WHERE recipe IS NOT NULL");
    expect(recipes).toEqual([{ url: `${portal.url}v2/deals` }]);
    expect(await bench.health()).toMatchObject({ health: 'ok' });
  });
});

describe('with no browser', () => {
  test('a static portal is crawled', async () => {
    const { portal, bench, crawlWithoutBrowser } = await setUp(sudy);
    expect((await crawlWithoutBrowser()).status).toBe(0);
    expect(await bench.titles()).toEqual(titlesOf(portal.notices()));
  });

  test('a portal that needs one says how to install it', async () => {
    const { crawlWithoutBrowser } = await setUp(gpcms);
    const { status, stdout, stderr } = await crawlWithoutBrowser();
    expect(stdout + stderr).toContain('npx playwright install');
    expect(status).toBe(1);
  });
});
