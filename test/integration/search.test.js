import { chinaDay, DAY_MS } from '@bidmine/core/china-time';
import { parseFilter, searchDocument } from '@bidmine/core/search';
import {
  filterSql,
  findAllNotices,
  findNotices,
  indexNotices,
  searchNotices,
  searchUpkeep,
} from '@bidmine/store/search';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { jsonLines, runBidmine } from '../support/cli.js';
import { openTestStore } from '../support/environment.js';
import { storeNotices } from '../support/notices.js';

const inDays = (days) => chinaDay(Date.now() + days * DAY_MS);
const HANGZHOU = { province: '浙江省', city: '杭州市', county: '西湖区', code: '330106' };
const CHENGDU = { province: '四川省', city: '成都市', county: null, code: '510100' };

const scanner = {
  title: '青岚县人民医院64排CT采购公告',
  noticeType: 'tender',
  category: 'goods',
  projectNumber: 'QL-2025-1',
  buyer: '青岚县人民医院',
  region: HANGZHOU,
  budget: 5_000_000,
  publishedAt: '2025-03-01',
  bidDeadline: inDays(5),
  agency: { name: '远望招标代理有限公司', address: null, contacts: [] },
  method: 'open',
  smeOnly: true,
  evaluation: 'scoring',
  bidBond: 80_000,
  duration: '三十日历天',
  qualifications: '具有医疗器械经营许可证',
  items: [{ name: '高压注射器', brand: '远影', model: null }],
  body: '含三年维保。质量标准见招标文件。',
};
const bridge = { projectNumber: 'QL-2025-10', buyer: '云溪区交通局', category: 'works', region: CHENGDU };
const NOTICES = {
  scanner,
  repost: { ...scanner, host: 'mirror.example' },
  bridge: {
    ...bridge,
    title: '云溪大桥维修招标公告',
    noticeType: 'tender',
    budget: 800_000,
    publishedAt: '2025-03-31T23:30:00+08:00',
    bidDeadline: inDays(9),
    method: 'inquiry',
    consortium: true,
    scope: '更换支座',
    body: 'The project 途经上海、南京，邻近人民医院。',
  },
  award: {
    ...bridge,
    title: '云溪大桥维修中标公告',
    noticeType: 'award',
    budget: 800_000,
    awardAmount: 500_000,
    awards: [
      { lot: '1', suppliers: ['远川路桥有限公司'], amount: 300_000, rate: null },
      { lot: '2', suppliers: ['恒岳建设有限公司'], amount: 200_000, rate: null },
    ],
    publishedAt: '2025-04-01T00:30:00+08:00',
    contractEnd: inDays(40),
    body: '评审已经结束。',
  },
  lapsed: { title: '海南校区家具采购', noticeType: 'tender', publishedAt: '2024-12-01', bidDeadline: '2024-12-20' },
};

const FILLER_COUNT = 1200;

/** Notices newer than the rest, and enough of them that a search must turn to the index. */
async function storeFiller(pool) {
  const { rows } = await pool.query(
    `WITH site AS (INSERT INTO sites (host, start_urls) VALUES ('filler.example', '{}') RETURNING id),
     page AS (
       INSERT INTO pages (site_id, key, url, role) SELECT id, n, n, 'entry' FROM site, generate_series(1, $1) n RETURNING *
     )
     INSERT INTO notices (page_id, site_id, url, title, published_at)
     SELECT id, site_id, url, CASE WHEN key::int % 40 = 0 THEN '填充间或' ELSE '填充' END, '2025-06-01' FROM page
     RETURNING id, title`,
    [FILLER_COUNT],
  );
  await indexNotices(
    pool,
    rows.map(({ id, title }) => ({ id, ...searchDocument({ title }, '') })),
  );
}

let store;
let nameOf;

beforeAll(async () => {
  store = await openTestStore();
  const ids = await storeNotices(store.pool, Object.values(NOTICES));
  await storeFiller(store.pool);
  nameOf = (id) => Object.keys(NOTICES)[ids.indexOf(id)];
});
afterAll(() => store?.close());

async function allMatches(filter, pageSize) {
  const ids = [];
  for await (const batch of findAllNotices(store.pool, filter, pageSize)) ids.push(...batch);
  return ids;
}

test.each([
  [{ q: '医院' }, 'scanner'],
  [{ q: '医院', in: 'text' }, 'scanner bridge'],
  [{ q: '医院', in: 'further' }, 'bridge'],
  [{ q: '医院', in: 'all' }, 'bridge scanner'],
  [{ q: '注射器 远影' }, 'scanner'],
  [{ q: '支座' }, 'bridge'],
  [{ q: '维保' }, ''],
  [{ q: '桥' }, 'award bridge'],
  [{ q: '海南' }, 'lapsed'],
  [{ q: 'ct' }, 'scanner'],
  [{ q: 'ql-2025-1' }, 'scanner'],
  [{ q: '招标准' }, ''],
  [{ q: "医院' OR 1=1 --" }, ''],
  [{ q: '医院 维保', in: 'text' }, 'scanner'],
  [{ q: '远川', in: 'text' }, 'award'],
  [{ any: '家具 维保', in: 'all' }, 'scanner lapsed'],
  [{ q: '公告', any: '家具,维保,评审', in: 'all' }, 'award scanner'],
  [{ q: '医院', exclude: '维保 家具', in: 'text' }, 'bridge'],
  [{ q: '医院', exclude: '维保' }, 'scanner'],
  [{ group: ['title:any:CT,大桥', 'title:any:采购,中标'] }, 'award scanner'],
  [{ group: ['标题:全部:大桥 维修', 'scope:none:支座'] }, 'award'],
  [{ group: 'title:any:注射器' }, ''],
  [{ group: 'items:any:注射器' }, 'scanner'],
  [{ group: 'qualifications:all:医疗器械' }, 'scanner'],
  [{ group: 'duration:all:日历天' }, 'scanner'],
  [{ group: 'supplier:any:恒岳,别家' }, 'award'],
  [{ agency: '远望' }, 'scanner'],
  [{ method: '询价' }, 'bridge'],
  [{ consortium: '是' }, 'bridge'],
  [{ q: '公告', smeOnly: 'no' }, 'award bridge'],
  [{ smeOnly: 'yes', evaluation: 'scoring' }, 'scanner'],
  [{ q: '公告', maxBond: '5万' }, 'award bridge'],
  [{ endsSince: 'today', endsUntil: '60d' }, 'award'],
  [{ endsUntil: '30d' }, ''],
  [{ exclude: '填充', sort: 'amount' }, 'scanner bridge award lapsed'],
  [{ exclude: '填充', sort: 'deadline' }, 'scanner award bridge lapsed'],
  [{ exclude: '填充 大桥' }, 'scanner lapsed'],
  [{ type: '中标' }, 'award'],
  [{ category: 'goods,services' }, 'scanner'],
  [{ region: '浙江,成都' }, 'award bridge scanner'],
  [{ region: '西湖区' }, 'scanner'],
  [{ buyer: '医院' }, 'scanner'],
  [{ supplier: '路桥' }, 'award'],
  [{ supplier: '交通' }, ''],
  [{ minAmount: '80万' }, 'bridge scanner'],
  [{ maxAmount: '50万' }, 'award'],
  [{ since: '2025-03', until: '2025-03-31' }, 'bridge scanner'],
  [{ q: '大桥', since: '2025-04-01' }, 'award'],
  [{ open: true }, 'scanner'],
  [{ q: '采购', open: true }, 'scanner'],
  [{ site: 'mirror.example' }, 'repost'],
  [{ q: 'ct', site: 'mirror.example,bids.example' }, 'scanner'],
])('%j finds: %s', async (typed, expected) => {
  const filter = parseFilter(typed);
  const paged = await allMatches(filter, 1);
  expect(paged.map(nameOf).join(' ')).toBe(expected);
  expect(await allMatches(filter, 20)).toEqual(paged);

  const values = [];
  const { rows } = await store.pool.query(`SELECT id FROM notices n WHERE ${filterSql(filter, values)}`, values);
  expect(new Set(rows.map(({ id }) => id))).toEqual(new Set(paged));
});

describe('bidmine search', () => {
  test('prints what a bidder needs', async () => {
    const { status, stdout } = await runBidmine(['search', 'CT', '--open', '--min-amount', '100万'], store.env);
    expect(status).toBe(0);
    expect(stdout).toContain(`青岚县人民医院 · 浙江省 杭州市 西湖区 · 500万元 · open until ${inDays(5)}\n`);
  });

  test('offers the matches in the full text', async () => {
    const { stdout, stderr } = await runBidmine(['search', '维保'], store.env);
    expect([stdout, stderr]).toEqual(['', expect.stringContaining('1 more match in the full text or attachments')]);
  });

  test('prints every match as JSON', async () => {
    const { stdout } = await runBidmine(['search', '--json', '--type', 'other', '--type', 'award'], store.env);
    const notices = jsonLines(stdout);
    expect(notices).toHaveLength(FILLER_COUNT + 1);
    expect(notices.at(-1)).toMatchObject({ awardAmount: 500_000, publishedAt: '2025-04-01T00:30:00+08:00' });
  });

  test.each([
    [['--min-amount', 'lots'], /^bidmine: bad filter --min-amount: "lots" is not an amount.*\n$/],
    [['--site', 'nowhere.example'], /^bidmine: bad filter site: there is no site "nowhere.example".*\n$/],
  ])('names the bad filter in %j', async (args, message) => {
    expect(await runBidmine(['search', ...args], store.env)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(message),
    });
  });
});

test('paging neither repeats nor skips when notices share a date and new ones arrive', async () => {
  const filter = { q: '间或' };
  const before = await allMatches(filter, 500);
  expect(before).toHaveLength(FILLER_COUNT / 40);
  const first = await findNotices(store.pool, filter, { limit: 13 });
  await storeNotices(store.pool, [{ title: '填充间或新到' }]);
  const rest = await findNotices(store.pool, filter, { limit: 100, after: first.next });
  expect([...first.ids, ...rest.ids]).toEqual(before);
  expect(rest.next).toBeNull();
});

test('a notice that is read again is found by its new words only', async () => {
  const url = 'https://bids.example/revised';
  const [id] = await storeNotices(store.pool, [{ url, title: '旧版锅炉' }]);
  await storeNotices(store.pool, [{ url, title: '新版电梯' }]);
  expect([await allMatches({ q: '锅炉' }), await allMatches({ q: '电梯' })]).toEqual([[], [id]]);
});

const search = (filter, paging) => searchNotices(store.pool, parseFilter(filter), { limit: 20, ...paging });
const titlesOf = async (filter) => (await search(filter)).notices.map(({ title }) => title);

test('matches are counted exactly up to a thousand, and so are those beyond the subject', async () => {
  expect(await search({ q: '医院' })).toMatchObject({
    total: { count: 1, exact: true },
    further: { count: 1, exact: true },
  });
  expect(await search({ q: '间或', until: '2025' })).toMatchObject({
    total: { count: 30, exact: true },
    partial: false,
  });
  expect((await search({ q: '填充' })).total).toEqual({ count: 1000, exact: false });
  const only = (bind) => `n.title <> ${bind('填充')}`;
  expect((await search({ q: '填充', until: '2025' }, { only })).total).toEqual({ count: 30, exact: true });
});

test('a title outranks the rest of the subject, and the last 30 days outrank the archive', async () => {
  await storeNotices(store.pool, [
    { title: '消防大队食材', buyer: '消防大队', publishedAt: inDays(-1) },
    { title: '宿舍改造', scope: '含消防管道', publishedAt: inDays(-2) },
    { title: '消防维保', publishedAt: inDays(-3) },
    { title: '旧楼改造', scope: '消防', publishedAt: inDays(-80) },
    { title: '消防车', publishedAt: inDays(-90) },
  ]);
  expect(await titlesOf({ q: '消防' })).toEqual(['消防维保', '消防大队食材', '宿舍改造', '消防车', '旧楼改造']);
  expect(await allMatches({ q: '消防' }, 1)).toEqual((await search({ q: '消防' })).notices.map(({ id }) => id));
  expect(await titlesOf({ q: '消防', sort: 'date' })).toEqual([
    '消防大队食材',
    '宿舍改造',
    '消防维保',
    '旧楼改造',
    '消防车',
  ]);
});

test('a recent tender whose deadline is unknown is open, until it has a result', async () => {
  const tender = (title, days, more) => ({ title, noticeType: 'tender', publishedAt: inDays(days), ...more });
  const ended = { projectNumber: 'YH-2026-77', buyer: '云湖区园林管理处' };
  await storeNotices(store.pool, [
    tender('苗木甲', -2),
    tender('苗木乙', -45),
    tender('苗木丙', -9, ended),
    { title: '苗木丙结果', noticeType: 'award', publishedAt: inDays(-1), ...ended },
    tender('苗木丁', -9, { bidDeadline: inDays(-2) }),
    tender('苗木戊', -200, { bidDeadline: inDays(9) }),
    tender('苗木己', -5, { bidDeadline: inDays(3) }),
  ]);
  expect(await titlesOf({ q: '苗木', open: true, sort: 'deadline' })).toEqual(['苗木己', '苗木戊', '苗木甲']);
});

test("a site's boilerplate is learnt, and then matches only when it is asked for", async () => {
  const host = 'stock.example';
  const stock = '开标室请乘东侧扶梯到三楼';
  const notice = (number, more) => ({
    host,
    title: `第${number}批图书`,
    scope: `图书。${stock}`,
    body: `图书。${number}、${stock}`,
    ...more,
  });
  await storeNotices(store.pool, [
    ...Array.from({ length: 12 }, (_, number) => notice(number)),
    notice(12, { body: `拆除旧扶梯一部。${stock}` }),
    { host: 'other.example', title: '别处', body: stock },
  ]);
  await searchUpkeep(store.pool)();
  await storeNotices(store.pool, [notice(13)]);
  expect(await search({ q: '扶梯' })).toMatchObject({ notices: [], further: { count: 2, exact: true } });
  expect((await search({ q: '扶梯', in: 'text', site: host })).notices).toMatchObject([
    { snippet: expect.stringContaining('拆除旧扶梯') },
  ]);
  expect(await allMatches({ q: '东侧扶梯', in: 'all' })).toHaveLength(15);
  expect(await allMatches({ q: '图书', exclude: '东侧扶梯', in: 'all' })).toEqual([]);
});

test("an earlier release's rows are found by their whole text until they are indexed again", async () => {
  const [id] = await storeNotices(store.pool, [{ title: '泵房改造', method: 'invited', body: '另附闸门图纸' }]);
  await store.pool.query(
    'UPDATE private.notice_search SET subject = NULL, parties = NULL, fen = NULL WHERE notice_id = $1',
    [id],
  );
  await store.pool.query('INSERT INTO private.search_backlog VALUES ($1)', [id]);
  expect(await search({ q: '闸门', method: 'invited' })).toMatchObject({ notices: [{ id }], upgrading: true });
  await searchUpkeep(store.pool)();
  expect(await search({ q: '闸门' })).toMatchObject({ notices: [], further: { count: 1 }, upgrading: false });
  expect(await allMatches({ q: '泵房' })).toEqual([id]);
});

test('after a new edition, indexing again waits one turn for a rush of new notices', async () => {
  const notice = (_, number) => ({ host: 'rush.example', title: `第${number}座水闸`, body: '逾期送达的文件恕不接收' });
  const [id] = await storeNotices(store.pool, Array.from({ length: 12 }, notice));
  await store.pool.query(
    `INSERT INTO pages (site_id, key, url, role, state)
     SELECT site_id, 'waiting' || at, url, 'entry', 'extracting' FROM notices, generate_series(1, 100) at WHERE id = $1`,
    [id],
  );
  onTestFinished(() => store.pool.query(`DELETE FROM pages WHERE key LIKE 'waiting%'`));
  const backlog = async () => (await store.pool.query('SELECT FROM private.search_backlog')).rowCount;
  const keepUp = searchUpkeep(store.pool);
  await keepUp();
  expect(await backlog()).toBeGreaterThan(0);
  await keepUp();
  expect(await backlog()).toBe(0);
});

test('a search that runs out of time says so, and its next pages lose nothing', async () => {
  const [filter, only] = [{ q: '填充', until: '2025' }, () => `n.title = '填充间或'`];
  const whole = await allMatches({ q: '间或', until: '2025' });
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 5000));
  onTestFinished(() => clock.mockRestore());
  const pages = [await search(filter, { only })];
  while (pages.at(-1).next) pages.push(await search(filter, { only, after: pages.at(-1).next }));
  expect(pages[0].partial).toBe(true);
  expect(pages.flatMap(({ notices }) => notices.map(({ id }) => id))).toEqual(whole);
});
