import { likenessOf, listedNotices } from '@bidmine/core/subscription';
import { readSheets } from '@bidmine/documents/cells';
import { utils, write } from '@e965/xlsx';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';

const TITLE = '青岚县人民医院电梯更新项目公开招标公告';
const LINK = 'https://bids.example/n?id=7&c=2';
const TABLE = [
  ['序号', '公告标题', '项目编号', '发布时间', '原文链接'],
  ['1', TITLE, '2026-1-5', '2026/1/5 9:30', LINK],
];
const joined = (separator, rows = TABLE) => rows.map((row) => row.join(separator)).join('\r\n');

function workbook(bookType, rows) {
  return write(utils.book_new(utils.aoa_to_sheet(rows)), { bookType, type: 'buffer' });
}
const typed = (link) => [
  ['某某标讯导出'],
  [],
  ['信息标题', '发布日期', '项目信息', '', '原文链接（点击打开）'],
  ['', '', '项目编号', '采购单位', ''],
  [TITLE, { t: 'n', v: 46_027, z: 'm/d/yy' }, '2026-1-5', '-', link],
  [],
];
const linked = typed({ t: 's', v: '查看', l: { Target: LINK } });

test.each([
  ['CSV with a byte order mark', () => Buffer.from(`\ufeff${joined(',')}`)],
  ['CSV in GBK', () => iconv.encode(joined(','), 'gbk')],
  [
    'CSV with semicolons, a title and repeated headings',
    () => Buffer.from(joined(';', [['导出'], [], ...TABLE, TABLE[0]])),
  ],
  ['Unicode text', () => iconv.encode(joined('\t'), 'utf16')],
  [
    'a page named .xls',
    () =>
      Buffer.from(
        `<table><tr><td>${joined('</td><td>').replace('&', '&amp;').replace('\r\n', '</td></tr><tr><td>')}</td></tr></table>`,
      ),
  ],
  ['XLSX with two rows of headings and a link behind a cell', () => workbook('xlsx', linked)],
  [
    'XLSX with a link as a formula',
    () => workbook('xlsx', typed({ t: 's', v: '查看', f: `HYPERLINK("${LINK}","查看")` })),
  ],
  ['XLS', () => workbook('xls', linked)],
  ['ODS', () => workbook('ods', TABLE)],
])('%s gives its one notice', async (_, make) => {
  expect(listedNotices(await readSheets(make())).notices).toMatchObject([
    { title: TITLE, number: '2026-1-5', day: '2026-01-05', buyer: null, links: [{ url: LINK, isOriginal: true }] },
  ]);
});

test.each([
  ['甲,乙\n1,2', /no column is headed/],
  ['标题,日期', /no notices under them/],
  ['%PDF-1.4', /not a spreadsheet/],
  ['PK\x03\x04', /damaged/],
])('%j is refused', (text, cause) => expect(readSheets(Buffer.from(text)).then(listedNotices)).rejects.toThrow(cause));

test.each([
  ['GBK with a row in UTF-8', Buffer.concat([iconv.encode(joined(','), 'gbk'), Buffer.from(`\r\n${TITLE}`)])],
  ['UTF-8 with a row in GBK', Buffer.concat([Buffer.from(joined(',')), iconv.encode(`\r\n${TITLE}`, 'gbk')])],
  ['UTF-8 that ends within a character', Buffer.from(`${joined(',')}\r\n${TITLE}`).subarray(0, -1)],
])('%s is refused for its encoding', (_, bytes) => expect(readSheets(bytes)).rejects.toThrow(/not all UTF-8/));

test("a date may be Excel's count of days, one that is unclear is named, and a total is no notice", async () => {
  expect(
    listedNotices(await readSheets(Buffer.from('标题,日期\n甲,46027\n乙,05/01/2026\n合计,'))).notices,
  ).toMatchObject([
    { day: '2026-01-05', unreadDate: null },
    { day: null, unreadDate: '05/01/2026' },
  ]);
});

const stored = { title: TITLE, number: 'QL-2026-017', day: '2026-01-05', buyer: '青岚县人民医院', type: 'tender' };
const blank = { number: null, day: null, buyer: null, type: null };

test.each([
  [{ title: `【浙江】${TITLE}` }, 'same'],
  [{ title: '远望咨询有限公司关于青岚县人民医院电梯更新项目的招标公告', day: '2026-01-07' }, 'same'],
  [{ title: '青岚县人民医院电梯更新项...', day: '2026-01-05' }, 'same'],
  [{ title: '青岚县人民医院电梯更新项目', type: '招标' }, 'same'],
  [{ title: '人民医院电梯更新招标公告', number: 'QL〔2026〕017' }, 'same'],
  [{ title: '青岚县人民医院电梯更新项目' }, 'similar'],
  [{ title: '青岚县人民医院电梯更新项目监理招标公告' }, 'similar'],
  [{ title: '云岚县人民医院电梯更新项目公开招标公告' }, 'similar'],
  [{ title: '云岚县人民医院电梯更新项目公开招标公告', buyer: '云岚县人民医院' }, 'none'],
  [{ title: '青岚县人民医院电梯更新项目中标（成交）结果公告' }, 'related'],
  [{ title: '青岚县人民医院电梯更新项目（二次）公开招标公告' }, 'related'],
  [{ title: TITLE, day: '2025-01-05' }, 'related'],
  [{ title: '青岚县人民医院保洁服务公开招标公告' }, 'none'],
])('%j is %s', (listed, likeness) => expect(likenessOf({ ...blank, ...listed }, stored)).toBe(likeness));

test('a title that names no stage matches its own notice of any stage', () => {
  const title = '青岚县人民医院病床电梯采购';
  expect(likenessOf({ ...blank, title }, { ...stored, title, type: 'award' })).toBe('same');
});

test('a title that anyone might use is not enough', () => {
  const notice = { ...blank, title: '办公设备采购公告', day: '2026-01-05' };
  expect(likenessOf(notice, notice)).toBe('similar');
});
