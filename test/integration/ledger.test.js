/* The portals are crawled together, change, and are crawled again. Each test reads what was true after each crawl. */
import { startRefreshes } from '@bidmine/store/lists';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { findChromium } from '../support/chromium.js';
import { eventually, jsonLines, runBidmine, startBidmine } from '../support/cli.js';
import { gone, noticeAddress, standingOf, startCountedPortal } from '../support/counted-portal.js';
import { openTestStore } from '../support/environment.js';
import { columnPage, page, rowsOf } from '../support/portals/kit/pages.js';

const LOGIN =
  '<h2>用户登录</h2><form><input name="user"><input type="password" name="word"><button>登录</button></form>';
const NEWS = '中心召开第三次党建工作会议';
const from = (first, shown) => (number, rows) => (number >= first ? shown() : rows);
const only = (spoilt, shown) => (number, rows) => (number === spoilt ? shown() : rows);
const heal = (site) => (site.alter = (_, rows) => rows);
const publish = (site, count) => Array.from({ length: count }, () => site.list.publish());

/** Each portal's options, with what is done to it before the first crawl (`first`) and the second (`second`). */
const PORTALS = {
  cut: { count: 17, alter: from(3, () => []), second: heal },
  hole: { count: 17, mode: 'http', alter: only(2, gone) },
  holeWithNoTotal: { count: 17, states: () => ({}), alter: only(2, gone) },
  overstated: { count: 7, states: () => ({ rows: 9 }) },
  totalCountsPages: { count: 12, mode: 'http', states: (_, pages) => ({ rows: pages }) },
  totalOfThisPage: { count: 7, mode: 'http', states: (_rows, _pages, shown) => ({ rows: shown }) },
  totalWithCeiling: { count: 13, states: () => ({ rows: 6 }) },
  listedTwice: { count: 8, first: ({ list }) => list.notices.splice(6, 0, list.notices[6]) },
  ownSizeAndHole: {
    count: 13,
    mode: 'http',
    states: (_rows, _pages, shown) => ({ rows: shown }),
    alter: only(2, () => []),
  },
  busy: { count: 66, size: 3 },
  backDated: { count: 12, second: (site) => site.list.notices.splice(11, 0, site.invent(11)) },
  backDatedWithNoTotal: {
    count: 12,
    states: () => ({}),
    second: (site) => site.list.notices.splice(11, 0, site.invent(11)),
  },
  newOnesFail: {
    count: 5,
    second(site) {
      publish(site, 2);
      site.answer = (notice) => (site.list.notices.indexOf(notice) < 2 ? gone() : undefined);
    },
  },
  moves: { count: 6, second: (site) => ((site.path = '/moved'), publish(site, 1)) },
  namesakeFails: {
    count: 4,
    menu: '<li><a href="/works.html">工程建设</a></li>',
    first(site) {
      site.pinned = [site.invent(1), site.invent(2), site.invent(3)];
      site.routes['/works.html'] = columnPage(
        { name: '工程建设' },
        '<p>暂无数据</p><a href="/works-list.html">招标公告</a>',
      );
      site.routes['/works-list.html'] = columnPage(site.list, `<ul>${rowsOf(site.pinned, noticeAddress)}</ul>`);
    },
    second: (site) => (site.alter = gone),
  },
  redirectsHome: {
    count: 4,
    second(site) {
      site.path = '/moved';
      site.routes['/list/1.html'] = () => Response.redirect(site.url, 302);
    },
  },
  loginAtOnce: { count: 4, alter: () => LOGIN },
  loginLater: { count: 4, second: (site) => (site.alter = () => '<p>请登录后查看</p>') },
  loginBesideOpenList: {
    count: 4,
    menu: '<li><a href="/closed.html">中标公告</a></li>',
    first: ({ routes }) => (routes['/closed.html'] = columnPage({ name: '中标公告' }, LOGIN)),
  },
  front: {
    count: 4,
    first: ({ routes, list }) => (routes['/'] = () => page('首页', `<ul>${rowsOf(list.notices, noticeAddress)}</ul>`)),
  },
  withNews: {
    count: 5,
    first(site) {
      for (const [place, title] of [NEWS, `${NEWS}（续）`].entries())
        site.list.notices.splice(2, 0, {
          ...site.invent(place + 2),
          title,
          html: `<p>${'会议交流了学习体会。'.repeat(12)}</p>`,
        });
    },
  },
};

const sites = {};
const after = [{}, {}];
const crawls = [];
let store, env;
const run = (...args) => runBidmine(args, env);
const query = async (text, values) => (await store.pool.query(text, values)).rows;
const whole = (name) => ({ health: 'ok', missing: 0, stored: sites[name].all().length });

beforeAll(async () => {
  store = await openTestStore();
  env = { ...store.env, BIDMINE_BROWSER: '/no/such/browser' };
  for (const [name, options] of Object.entries(PORTALS)) {
    sites[name] = await startCountedPortal(options);
    await sites[name].addTo(store.pool);
  }
  for (const [index, change] of ['first', 'second'].entries()) {
    for (const site of Object.values(sites)) {
      site[change]?.(site);
      site.requests.length = 0;
    }
    crawls.push(await run('crawl'));
    for (const [name, site] of Object.entries(sites))
      after[index][name] = { ...(await standingOf(store.pool, site)), requests: [...site.requests] };
  }
}, 400_000);

afterAll(async () => {
  for (const site of Object.values(sites)) site.close();
  await store?.close();
});

describe('a shortfall', () => {
  test('is counted, makes the site incomplete, and is made good by the next crawl', () => {
    expect(after[0].cut).toMatchObject({ health: 'incomplete', stated: 17, seen: 10, stored: 10, missing: 7 });
    expect(crawls[0].status).toBe(1);
    expect(crawls[0].stdout).toContain('17 rows stated, 10 seen, 10 stored, 7 missing (7 not seen)');
    expect(crawls[0].stderr).toContain('7 of its 17 rows not seen: page 3 cannot be read: it shows no rows');
    expect(after[1].cut).toMatchObject(whole('cut'));
  });

  test('of one dead page does not end the reading', () => {
    expect(after[0].hole).toMatchObject({ health: 'incomplete', stored: 12, missing: 5 });
    expect(after[0].holeWithNoTotal).toMatchObject({ health: 'incomplete', stated: null, stored: 12, missing: 5 });
  });

  test('is found where the total is only the size of a page', () => {
    expect(after[0].ownSizeAndHole).toMatchObject({ health: 'incomplete', stated: null, stored: 8, missing: 5 });
  });

  test('can be accepted, and stays in the ledger', async () => {
    expect(after[1].overstated).toMatchObject({ health: 'incomplete', missing: 2 });
    expect((await run('sites', 'accept', sites.overstated.host)).status).toBe(0);
    expect(await standingOf(store.pool, sites.overstated)).toMatchObject({ health: 'ok', missing: 2 });
  });

  test.each(['totalCountsPages', 'totalOfThisPage', 'totalWithCeiling', 'listedTwice'])('is not seen in %s', (name) => {
    for (const standing of after) expect(standing[name]).toMatchObject({ ...whole(name), reason: null });
    expect(after[1][name].requests.filter((request) => /list|api/.test(request))).toHaveLength(1);
  });

  test('of a back-dated row is found at once, by the total', () => {
    expect(after[1].backDated).toMatchObject({ ...whole('backDated'), delay_seconds: expect.any(Number) });
  });
});

describe('health', () => {
  test('is not ok when every new notice fails, however many were stored before', () => {
    expect(after[0].newOnesFail.health).toBe('ok');
    expect(after[1].newOnesFail).toMatchObject({ health: 'broken', dead: 2, missing: 2 });
    expect(crawls[1].stderr).toContain('all 2 new notices failed');
  });

  test.each(['moves', 'redirectsHome'])('follows a list that %s, and forgets its old address', (name) => {
    const url = `${sites[name].url}moved/1.html`;
    expect(after[1][name]).toMatchObject({
      ...whole(name),
      lists: [{ url }],
      warnings: [`the list has moved to ${url}`],
    });
  });

  test('does not take a namesake for the new address of a list that fails', () => {
    expect(after[1].namesakeFails).toMatchObject({ health: 'broken', warnings: [] });
  });

  test('is ok for a front page that is the only list', () => {
    for (const { front } of after) expect(front).toMatchObject({ ...whole('front'), url: sites.front.url });
  });

  test.each(['loginAtOnce', 'loginLater', 'loginBesideOpenList'])('names the login in %s', (name) => {
    expect(after[1][name]).toMatchObject({ health: 'restricted', reason: expect.stringMatching(/login|登录/) });
  });
});

test('a first reading goes past 20 pages for the rows of the last 30 days', () => {
  expect(after[0].busy).toMatchObject({ ...whole('busy'), beyond: 0, warnings: [] });
});

test.skipIf(!findChromium())('a list read in the browser has a ledger too (needs Chromium)', async () => {
  const site = (sites.inBrowser = await startCountedPortal({ count: 17, mode: 'browser', alter: from(3, () => []) }));
  await site.addTo(store.pool);
  // A recipe that has just been given is not studied again.
  expect((await runBidmine(['crawl', site.url], store.env)).status).toBe(1);
  expect(await standingOf(store.pool, site)).toMatchObject({
    health: 'incomplete',
    stated: 17,
    stored: 10,
    missing: 7,
  });
});

test('a reading under way counts what it has yet to read, and says how long that takes', async () => {
  const site = (sites.underWay = await startCountedPortal({ count: 400, mode: 'http' }));
  await site.addTo(store.pool);
  expect((await run('crawl', site.url, '--max-pages', '3')).status).toBe(0);
  // The third page is either the list's second or one of its notices.
  const { stored, missing } = await standingOf(store.pool, site);
  expect(stored).toBeLessThanOrEqual(1);
  expect(stored + missing).toBeGreaterThanOrEqual(100);
  await query(`UPDATE private.site_settings SET settings = '{}' WHERE site_id = $1`, [site.id]);
  expect((await run('sites', 'show', site.host)).stdout).toMatch(/about 1\d\d pages to fetch.* [12][.\d]* minutes/);
});

test('sites show prints the ledger and the readings', async () => {
  const { stdout } = await run('sites', 'show', sites.hole.host);
  expect(stdout).toContain('17 rows stated, 12 seen, 12 stored, 5 missing (5 not seen)');
  expect(stdout).toMatch(/backfill .* 3 pages, 12 rows, 12 new, 12 stored: end \(page 2 cannot be read/);
});

test('rows dropped as not a notice are listed, and can be taken in', async () => {
  const { host } = sites.withNews;
  expect(after[1].withNews).toMatchObject({ health: 'ok', stored: 5, not_notices: 2, missing: 0 });
  const dropped = jsonLines((await run('sites', 'rows', host, '--reason', 'not-a-notice', '--json')).stdout);
  const { key } = dropped.find(({ title }) => title === NEWS);
  expect((await run('sites', 'take', host, key.slice(0, 8))).stdout).toContain('1 row taken in');
});

test('serve resumes a cut reading, reads deeper now and then, and shows the ledger', async () => {
  const { hole, withNews, backDatedWithNoTotal, listedTwice, holeWithNoTotal } = sites;
  const watched = [hole, withNews, backDatedWithNoTotal, listedTwice].map(({ id }) => id);
  await query('UPDATE sites SET paused = id <> ALL($1)', [watched]);
  await query(
    `UPDATE private.site_settings SET settings = settings || '{"refreshMinSeconds": 1, "refreshMaxSeconds": 1}'`,
  );
  await query('UPDATE lists SET next_refresh_at = now()');
  await query('UPDATE private.accounts SET turns = 23, recheck_at = recheck_at - $1::interval', ['1 day']);
  heal(hole);
  const service = startBidmine(['serve', '--port', '0'], env);
  onTestFinished(() => service.stop());
  const [, address] = await service.waitFor(/Dashboard: (\S+)/);
  const get = async (path) => (await fetch(new URL(path, address))).text();

  const [, row] = (await get(`/sites/${withNews.id}`)).match(new RegExp(`${NEWS}（续）.*?name="row" value="(\\w+)"`));
  const form = { method: 'POST', body: new URLSearchParams({ row }), headers: { origin: new URL(address).origin } };
  expect((await fetch(new URL(`/sites/${withNews.id}/take`, address), form)).status).toBe(200);
  for (const site of [hole, withNews, backDatedWithNoTotal])
    await eventually(async () => (await standingOf(store.pool, site)).stored === site.all().length);

  expect(await get(`/sites/${holeWithNoTotal.id}?lang=zh`)).toContain('未见到 5');
  expect(await get('/metrics')).toContain(`bidmine_site_rows{site="${holeWithNoTotal.host}",kind="missing"} 5`);
  expect(JSON.parse(await get(`/api/sites/${holeWithNoTotal.id}/coverage`)).lists).toMatchObject([{ missing: 5 }]);
  // Quiet refreshes share a row of the ledger.
  await eventually(
    async () => (await query('SELECT FROM readings WHERE site_id = $1 AND times > 1', [listedTwice.id])).length,
  );
}, 400_000);

test('deeper readings add less than a fifth to the requests of a quiet list', async () => {
  const [{ id }] = await query('SELECT list_id AS id FROM coverage WHERE site_id = $1', [sites.cut.id]);
  await query('UPDATE sites SET paused = id <> $1', [sites.cut.id]);
  await query('UPDATE private.accounts SET turns = 0, depth = 20 WHERE list_id = $1', [id]);
  const depths = [];
  for (let turn = 0; turn < 200; turn++) {
    await query(
      `WITH due AS (UPDATE lists SET next_refresh_at = now() WHERE page_id = $1)
       UPDATE pages SET state = 'done', walk = NULL WHERE id = $1`,
      [id],
    );
    await startRefreshes(store.pool, sites.cut.id);
    depths.push((await query('SELECT walk FROM pages WHERE id = $1', [id]))[0].walk?.leastPages ?? 1);
  }
  expect(new Set(depths)).toEqual(new Set([1, 3, 20]));
  expect(depths.reduce((sum, pages) => sum + pages) / depths.length).toBeLessThan(1.2);
});
