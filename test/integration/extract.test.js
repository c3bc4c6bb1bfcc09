import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { jsonLines, runBidmine } from '../support/cli.js';
import { makeDocx, makePdf } from '../support/documents.js';

const folder = mkdtempSync(join(tmpdir(), 'bidmine-extract-'));
afterAll(() => rmSync(folder, { recursive: true }));

const LINES = ['水泵采购项目招标公告', '采购人：示例供水有限公司', '预算金额：12万元'];
/** 水泵采购公告, then 预算：12万元, in GBK. */
const GBK = Buffer.from('cbaeb1c3b2c9b9bab9abb8e60ad4a4cbe3a3ba3132cdf2d4aa', 'hex');

function save(name, content) {
  writeFileSync(join(folder, name), content);
  return name;
}

async function extract(...args) {
  const { status, stdout, stderr } = await runBidmine(['extract', ...args], {}, { cwd: folder });
  return { status, records: jsonLines(stdout), stderr };
}

test('a page, a text and a Word file in a folder give the same fields', async () => {
  mkdirSync(join(folder, 'saved'));
  save('saved/a.html', LINES.map((line) => `<p>${line}</p>`).join(''));
  save('saved/b.txt', `\ufeff${LINES.join('\r\n')}`);
  save('saved/c.docx', await makeDocx(LINES.map((line) => `<w:p><w:r><w:t>${line}</w:t></w:r></w:p>`).join('')));
  const { status, records, stderr } = await extract('saved');
  const fields = { title: LINES[0], budget: 120_000, buyer: { name: '示例供水有限公司' } };
  expect(records).toMatchObject(
    ['a.html', 'b.txt', 'c.docx'].map((name) => ({ source: join('saved', name), ...fields })),
  );
  expect([status, stderr]).toEqual([0, '']);
});

test('bad files are named with their causes, and the others go on', async () => {
  const files = [
    'absent.html',
    save('empty.html', ''),
    save('picture.png', Buffer.alloc(300)),
    save('good.txt', LINES.join('\n')),
  ];
  const { status, records, stderr } = await extract(...files);
  expect(records.map(({ source }) => source)).toEqual(['good.txt']);
  expect(stderr).toMatch(
    /absent\.html: there is no such file\n.*empty\.html: it is empty\n.*picture\.png: it is binary/,
  );
  expect(status).toBe(1);
});

test('a scan is marked as one', async () => {
  const { status, records, stderr } = await extract(save('scan.pdf', makePdf([[]])));
  expect(records).toMatchObject([{ scan: true, title: null }]);
  expect(stderr).toMatch(/warning: it is a scan/);
  expect(status).toBe(0);
});

test('garbled text is warned of, and --encoding mends it', async () => {
  expect((await extract(save('gbk.txt', GBK))).stderr).toMatch(/--encoding gbk/);
  expect((await extract('gbk.txt', '--encoding', 'GBK')).records).toMatchObject([
    { title: '水泵采购公告', budget: 120_000 },
  ]);
  expect((await extract('gbk.txt', '--encoding', 'klingon')).status).toBe(2);
});

test("a user's dictionary adds to the shipped one, and a faulty one names its line", async () => {
  const dictionary = (field) =>
    `<dictionary extends="tender">\n<field name="${field}"><synonyms>盘子</synonyms></field>\n</dictionary>`;
  const notice = save('own.txt', `${LINES[0]}\n盘子：12万元`);
  expect((await extract(notice, '--dictionary', save('own.xml', dictionary('budget')))).records).toMatchObject([
    { budget: 120_000 },
  ]);
  const { status, stderr } = await extract(notice, '--dictionary', save('faulty.xml', dictionary('budgets')));
  expect(stderr).toMatch(/faulty\.xml:2: there is no field "budgets"/);
  expect(status).toBe(1);
});
