import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { findChromium } from '../support/chromium.js';
import { runBidmine } from '../support/cli.js';
import { openTestStore } from '../support/environment.js';
import { openWorkbench, titlesOf } from '../support/plain-site.js';
import { startPortal } from '../support/portals/kit/portal.js';
import freecms from '../support/portals/survey/freecms.js';
import gpcms from '../support/portals/survey/gpcms.js';
import national from '../support/portals/survey/national.js';

const NO_BROWSER = { BIDMINE_BROWSER: '/no/such/browser' };

// The portals share one database and three crawls, since starting those takes longer than reading a portal.
describe.skipIf(!findChromium())('a learnt portal (needs Chromium)', () => {
  let store, steady, growing, movedBodies, movedApi, withoutBrowser, afterChanges;

  const crawl = (portals, env) =>
    runBidmine(['crawl', ...portals.map(({ url }) => url), '--delay', '0'], { ...store.env, ...env });

  async function stateOf({ url, notices, requests }) {
    const select = async (from) => (await store.pool.query(`${from} WHERE host = $1`, [new URL(url).host])).rows;
    const stored = await select('SELECT title, notices.url FROM notices JOIN sites ON sites.id = site_id');
    const lists = await select('SELECT recipe FROM lists JOIN sites ON sites.id = site_id');
    const [{ health }] = await select('SELECT health FROM sites');
    const recipes = lists.flatMap(({ recipe }) => recipe ?? []);
    return { stored, recipes, health, published: titlesOf(notices()), requests: [...requests] };
  }

  function moveBodies({ routes }) {
    const oldRoute = '/gpcms/rest/web/v2/info/getInfoById';
    Object.assign(routes, {
      '/v3/info': routes[oldRoute],
      [oldRoute]: () => undefined,
      '/': routes['/'].replace(oldRoute, '/v3/info'),
    });
  }

  function moveApi({ routes }) {
    const oldRoute = 'POST /information/pubTradingInfo/getTradList';
    const answer = routes[oldRoute];
    routes[oldRoute] = { code: 500, message: 'moved' };
    routes['POST /v2/deals'] = ({ p }) => answer({ PAGENUMBER: p });
    routes['/deal/dealList.html'] = routes['/deal/dealList.html']
      .replace(oldRoute.slice(5), '/v2/deals')
      .replace('PAGENUMBER', 'p');
  }

  beforeAll(async () => {
    store = await openTestStore();
    const portals = await Promise.all([gpcms, freecms, gpcms, national].map(startPortal));
    [steady, growing, movedBodies, movedApi] = portals;
    await crawl(portals);

    const [, short, empty] = growing.columns;
    for (const list of steady.columns) list.publish();
    for (let count = 0; count < 12; count++) short.publish();
    steady.requests.length = 0;
    withoutBrowser = await crawl([steady, growing], NO_BROWSER);
    withoutBrowser.growing = await stateOf(growing);

    moveBodies(movedBodies);
    moveApi(movedApi);
    for (const list of [empty, movedBodies.columns[0], movedApi.columns[0]]) list.publish();
    afterChanges = await crawl([growing, movedBodies, movedApi]);

    return async () => {
      for (const portal of portals) portal.close();
      await store.close();
    };
  });

  test('gives a new notice in each of two lists within 15 requests, with no browser', async () => {
    const { stored, published, health, requests } = await stateOf(steady);
    expect(withoutBrowser.status, withoutBrowser.stderr).toBe(0);
    expect(titlesOf(stored)).toEqual(published);
    expect(health).toBe('ok');
    expect(requests.length, requests.join('\n')).toBeLessThanOrEqual(15);
    const [{ title, uuid }] = steady.notices();
    expect(stored).toContainEqual({ title, url: `${steady.url}#/noticeDetail?id=${uuid}` });
  });

  test('pages through a list that had one page when it was learnt, with no browser', () => {
    const { stored, published } = withoutBrowser.growing;
    expect(titlesOf(stored)).toEqual(published);
  });

  test('learns a list that was empty', async () => {
    const { stored, published, health } = await stateOf(growing);
    expect(titlesOf(stored)).toEqual(published);
    expect(health).toBe('ok');
  });

  test('still gives its notices when the request for their bodies changes', async () => {
    const { stored, published, recipes } = await stateOf(movedBodies);
    expect(titlesOf(stored)).toEqual(published);
    expect(recipes.map(({ notice }) => notice?.request?.url)).toContainEqual(expect.stringContaining('/v3/info'));
  });

  test('is learnt again when its API changes', async () => {
    const { stored, published, recipes, health } = await stateOf(movedApi);
    expect(titlesOf(stored), afterChanges.stdout + afterChanges.stderr).toEqual(published);
    expect(recipes.map(({ request }) => request?.url)).toEqual([`${movedApi.url}v2/deals`]);
    expect(health).toBe('ok');
  });
});

test('with no browser, a portal that needs one says how to install it', async () => {
  const portal = await startPortal(gpcms);
  onTestFinished(() => portal.close());
  const { env } = await openWorkbench();
  const { status, stdout, stderr } = await runBidmine(['crawl', portal.url, '--delay', '0'], { ...env, ...NO_BROWSER });
  expect(stdout + stderr).toContain('npx playwright install');
  expect(status).toBe(1);
});
