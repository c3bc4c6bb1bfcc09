import { extractNotice } from '@bidmine/core/content';
import { loadDictionary, parseDictionary } from '@bidmine/core/dictionary';
import { parsePage } from '@bidmine/core/page';
import { analysePage, outlineOfReply, withDictionary, words } from '@bidmine/core/structure';
import { readTables } from '@bidmine/core/tables';
import { parseDate } from '@bidmine/core/values';
import { tokenize } from '@bidmine/core/wrapper';
import { expect, test } from 'vitest';

const extract = (html) => extractNotice({ page: { bytes: Buffer.from(html) } }, loadDictionary('tender'));
const HEADLINE = '<h1>青岚市第三中学改造项目中标公告</h1>';
const HEADERS = '<tr><td>标段</td><td>中标供应商</td><td>中标金额（元）</td></tr>';

test.each(['form', 'div'])('a stray </%s> in a table leaves each amount in its cell', async (tag) => {
  const { record } = await extract(`${HEADLINE}<${tag}><table>${HEADERS}
    <tr><td>1</td><td>青岚建设有限公司</${tag}></td><td>120000</td></tr>
    <tr><td>2</td><td>远山工程有限公司</td><td>340000</td></tr></table>`);
  expect(record.awards).toMatchObject([
    { suppliers: ['青岚建设有限公司'], amount: 120_000 },
    { suppliers: ['远山工程有限公司'], amount: 340_000 },
  ]);
});

test('143 rows whose cells and fonts are never closed are a table', () => {
  const html = `<table>${`<tr>${'<td><font>甲'.repeat(7)}`.repeat(143)}</table>`;
  expect(readTables(html)[0].rows.map((row) => row.length)).toEqual(Array(143).fill(7));
  expect(tokenize(parsePage(html, { located: true })).filter(({ text }) => text === '甲')).toHaveLength(1001);
});

test('cells outside any table do not run together', async () => {
  const { record } = await extract(`${HEADLINE}<tr><td>项目编号：</td><td>QL-2026-07</td><td>2312</td></tr>`);
  expect(record.projectNumber).toBe('QL-2026-07');
});

test('what follows a table that is never closed stays after it', async () => {
  const { bodyText } = await extract(`${HEADLINE}<table><tr><td>项目编号：QL-7</td></tr><p>采购人：青岚市第三中学</p>`);
  expect(bodyText).toMatch(/QL-7\n采购人/);
});

test('a footer is no part of the notice above it, however long it is', async () => {
  const notice = `<div>${HEADLINE}<p>项目编号：QL-7</p><p>中标供应商：青岚建设有限公司</p><p>中标金额：12万元</p><p>采购人：青岚市第三中学</p></div>`;
  const { bodyText } = await extract(`${notice}<div class="footer">${'<p>便民热线与办事大厅</p>'.repeat(60)}</div>`);
  expect(bodyText).toMatch(/采购人：青岚市第三中学$/);
});

test('a form that starts between rows still sends its pager', () => {
  const rows = [1, 2, 3, 4, 5].map(
    (id) => `<tr><td><a href="/n/${id}000.html">青岚市第${id}中学改造项目招标公告</a></td><td>2026-01-0${id}</td></tr>`,
  );
  const html = `<table><form method="post" action="/list"><input type="hidden" name="kind" value="7">${rows.join('')}
    <tr><td><input type="submit" name="go" value="下一页"></td></tr></form></table>`;
  const { next } = analysePage({ bytes: Buffer.from(html), url: 'http://site.example/list' });
  expect(next).toMatchObject({ method: 'POST', body: expect.stringContaining('kind=7') });
});

test.each([
  ['<div>'.repeat(100_000), /nested past/],
  [`<p ${Array.from({ length: 100_000 }, (_, index) => `a${index}=">"`).join(' ')}>`, /attributes/],
  [`<table>${'<br>'.repeat(100_000)}`, /misplaced/],
])('markup that would take quadratic time is refused (%#)', async (html, message) => {
  await expect(extract(html)).rejects.toThrow(message);
});

test('a reply is parsed once', () => {
  const reply = { bytes: Buffer.from(HEADLINE), url: 'http://site.example/' };
  expect(outlineOfReply({ ...reply })).toBe(outlineOfReply(reply));
});

// Stored wrappers rest on these sequences.
test.each([
  ['<table><tr><td>a</table>', '<table> <tr> <td> a </td> </tr> </table>'],
  [
    '<table><form><tr><td><font>a<td>b</form>',
    '<table> <form> <tr> <td> <font> a <td> b </td> </font> </td> </tr> </form> </table>',
  ],
  ['<b>a<p>b</b>c</p>', '<b> a <p> b </p> </b> c <p> </p>'],
  ['<div><td class=x>a</td><body><param></div>', '<div> <td.x> a </td.x> <body> <param> </param> </body> </div>'],
  ['<table>a<i>b</i><tr><script>x<y</script>', '<table> a <i> b </i> <tr> <script> </script> </tr> </table>'],
])('a wrapper reads %s as it is written', (html, terms) => {
  expect(
    tokenize(parsePage(html, { located: true }))
      .map((token) => token.terms[0])
      .join(' '),
  ).toBe(terms);
});

test('a UTC time in a meta tag comes out as China time', async () => {
  const { record } = await extract(
    `<meta property="article:published_time" content="2026-01-05T18:30:00.000Z">${HEADLINE}`,
  );
  expect(record.publishedAt).toBe('2026-01-06T02:30:00+08:00');
});

test.each([
  ['2026-01-05T18:30:00-05:00', '2026-01-06T07:30:00+08:00'],
  ['2026-01-05 09:30:00 +0800', '2026-01-05T09:30:00+08:00'],
  ['2026年1月5日 09:30 GMT+8', '2026-01-05T09:30:00+08:00'],
  ['Mon, 05 Jan 2026 18:30:00 GMT', '2026-01-06T02:30:00+08:00'],
  ['2026-01-05 09:00:00-11:30', '2026-01-05T09:00:00+08:00'],
])('%s is %s', (text, time) => expect(parseDate(text)).toBe(time));

test('a dictionary adds, removes and replaces structure words, and a mistake names its line', () => {
  const changed = (xml) => parseDictionary(`<dictionary extends="tender">\n${xml}</dictionary>`, 'site.xml');
  const nextWords = (mode, text) =>
    withDictionary(changed(`<structure name="next-page" mode="${mode}">${text}</structure>`), () =>
      ['下一页', '下页', '往后', '再翻', ''].filter(words('next-page').is),
    );
  expect(nextWords('add', '往后，再翻')).toEqual(['下一页', '下页', '往后', '再翻']);
  expect(nextWords('remove', '下页')).toEqual(['下一页']);
  expect(nextWords('replace', '')).toEqual([]);
  expect(() => nextWords('remove', '往后')).toThrow(/site.xml:2: "往后" is not in the list/);
  expect(() => changed('<structure name="next">a</structure>')).toThrow(/site.xml:2: .*next-page/);
});
