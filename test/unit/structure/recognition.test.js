import {
  analysePage,
  changedSession,
  isSameNotice,
  keysByPlace,
  placesOf,
  requestKey,
  reusesAddresses,
} from '@bidmine/core/structure';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';

const SITE = 'http://site.example';
const replyOf = (html, path = '/list') => ({ url: SITE + path, bytes: Buffer.from(html) });

describe('rows known by their places', () => {
  const remember = (rows) =>
    placesOf(rows).flatMap(({ look, above, below }, index) =>
      [above, below].filter(Boolean).map((place) => ({ look, place, key: rows[index].key })),
    );
  const rowsOf = (titles, prefix) =>
    [...titles].map((title, index) => ({ title, date: '2026-01-05', key: prefix + index }));

  test('are all known under new ones', () => {
    const old = rowsOf('abbcd', 'old');
    const keys = keysByPlace(placesOf([...rowsOf('x', 'new'), ...old]), remember(old));
    expect(keys).toEqual([undefined, ...old.map(({ key }) => key)]);
  });

  test('a new twin is never taken for an old row, wherever it is put', () => {
    const titles = fc.array(fc.constantFrom('a', 'b', 'c', 'd', 'e', 'f'), { minLength: 2, maxLength: 10 });
    const property = fc.property(titles, fc.nat(), fc.nat(), (drawn, model, place) => {
      const old = rowsOf(drawn, 'old');
      const at = place % (old.length + 1);
      const rows = old.toSpliced(at, 0, { ...old[model % old.length], key: undefined });
      for (const [index, key] of keysByPlace(placesOf(rows), remember(old)).entries()) {
        if (key) expect(key).toBe(rows[index].key);
      }
    });
    fc.assert(property, { seed: 15, numRuns: 300 });
  });
});

describe('a session id', () => {
  const linksWith = (write, id) => [1, 2, 3].map((row) => SITE + write(row, id));
  const slotOf = (write, fresh = () => 'zz99yy88') => {
    const urls = [1, 2, 3].map((row) => SITE + write(row, fresh(row)));
    return changedSession(
      linksWith(write, 'aa11bb22').map((old, index) => [old, urls[index]]),
      urls,
      2,
    );
  };

  test.each([
    ['hh=', (row, id) => `/n?id=${row}&hh=${id}`],
    ['v=', (row, id) => `/n/${row}.do;v=${id}`],
    ['/web/', (row, id) => `/web/${id}/n/${row}`],
  ])('is found after %s', (lead, write) => expect(slotOf(write)).toEqual({ lead, id: 'aa11bb22' }));

  test('is not a value that stays, or one that each link has to itself', () => {
    const write = (row, id) => `/n?id=${row}&k=${id}`;
    expect([slotOf(write, () => 'aa11bb22'), slotOf(write, (row) => `token00${row}`)]).toEqual([null, null]);
  });
});

test('notices that are only a picture or a file differ by it', () => {
  const notice = (body) =>
    replyOf(`<h1>青禾县泵站改造工程招标公告</h1><p>发布时间：2026-01-05</p><p>详见下文。</p>${body}`, '/n/1.html');
  for (const bodyOf of [(id) => `<img src="/upload/${id}.png">`, (id) => `<a href="/download?id=${id}">招标文件</a>`]) {
    expect(isSameNotice(notice(bodyOf(1)), notice(`${bodyOf(1)} `))).toBe(true);
    expect(isSameNotice(notice(bodyOf(1)), notice(bodyOf(2)))).toBe(false);
  }
});

test('a fragment is kept only in a link to a tender list', () => {
  const { links } = analysePage(
    replyOf('<a href="/l#zb">招标公告</a><a href="/l#jg">中标公告</a><a href="/about#top">中心简介</a>', '/'),
  );
  expect(links.map(({ url }) => url.slice(SITE.length))).toEqual(['/l#zb', '/l#jg', '/about']);
  expect(new Set(links.map(requestKey)).size).toBe(3);
});

test('titles with no link or date are rows, where a script could open them', () => {
  const rows = [1, 2, 3].map((number) => `<li>青禾县第${number}批泵站改造工程招标公告</li>`).join('');
  const analysis = analysePage(replyOf(`<ul>${rows}</ul><script src="/list.js"></script>`));
  expect(analysis).toMatchObject({ label: 'list', needsBrowser: 'rows', rows: { length: 3 } });
});

describe('addresses that pass to other notices', () => {
  const TITLES = [
    '青禾县泵站改造工程招标公告',
    '第三中学食堂设备询价公告',
    '人民医院物业服务磋商公告',
    '望川镇道路养护成交结果',
  ];
  const LATER = [
    '消防大队器材采购意向公示',
    '职业学院图书馆装修比选',
    '河道清淤监理候选人公示',
    '养老院电梯更新废标通知',
  ];
  const reuses = (titles, day) =>
    reusesAddresses(
      TITLES.map((title, at) => ({ before: { title, day: day && '2026-03-01' }, now: { title: titles[at], day } })),
    );

  test('titles that have moved down show it, even with no dates', () => {
    expect(reuses([LATER[0], ...TITLES], null)).toBe(true);
  });

  test('so does a page of later notices', () => {
    expect(reuses(LATER, '2026-03-04')).toBe(true);
  });

  test('a status, an edit or another way of naming the same rows does not', () => {
    expect(
      reuses(
        TITLES.map((title) => `已截止${title}`),
        '2026-03-04',
      ),
    ).toBe(false);
    expect(reuses([LATER[0], LATER[1], ...TITLES.slice(2)], '2026-03-04')).toBe(false);
    expect(reuses(LATER, '2026-03-01')).toBe(false);
  });
});
