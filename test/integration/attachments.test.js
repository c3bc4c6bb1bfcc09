import { expect, test } from 'vitest';
import { makePdf, pdfText } from '../support/documents.js';
import { openWorkbench, sendHtml, startPlainSite } from '../support/plain-site.js';

const FACTS = [
  '项目编号：QL-2026-777',
  '采购人：青岚市第三中学',
  '预算金额：66万元',
  '投标截止时间：2031年1月5日 9时30分',
];
const FILES = {
  '/files/1001.pdf': makePdf([FACTS.map((line, index) => pdfText(line, 60, 80 + 24 * index))]),
  '/files/1002.pdf': makePdf([[]]),
};

/** Notices 1001 to 1003 only point to a file: one with text, one without, and one that is gone. */
function answerWithFiles({ url }, response, site) {
  if (FILES[url]) return response.writeHead(200, { 'content-type': 'application/pdf' }).end(FILES[url]);
  const notice = site.notices.slice(0, 3).find(({ id }) => url === `/zbgg/${id}.html`);
  if (!notice) return false;
  const main = `<h1>${notice.title}</h1><div class="meta">发布时间：${notice.date}</div><div class="content">
    <p>公告内容详见附件。</p><p>附件：<a href="/files/${notice.id}.pdf">招标公告.pdf</a> <a href="/files/all.zip">图纸.zip</a></p></div>`;
  return sendHtml(response, site.frame(notice.title, main));
}

test('a notice that is only an attachment is read from it, once', async () => {
  const site = await startPlainSite({ count: 5, intercept: answerWithFiles });
  const { crawl, query, run } = await openWorkbench();
  await crawl(site);
  await run('reextract');
  await crawl(site);

  expect(await query('SELECT project_number, budget, scanned FROM notices ORDER BY url LIMIT 3')).toEqual([
    { project_number: 'QL-2026-777', budget: 660_000, scanned: false },
    { project_number: null, budget: null, scanned: true },
    { project_number: null, budget: null, scanned: false },
  ]);
  expect(site.requests.filter(({ path }) => path.startsWith('/files/'))).toHaveLength(3);
});
