import fc from 'fast-check';
import { expect, test } from 'vitest';
import { analyse, framed, NOTICE_BODY, plainList, titleAt } from './pages.js';

const SAMPLES = [
  framed(`${plainList(4)}<form method="post"><input name="page"></form><a href="javascript:go(2)">下一页</a>
    <script>function go(p) { location.href = "?p=" + p; } createPageHTML(3, 0, "index", "html");</script>`),
  framed(`<h1>${titleAt(0)}</h1><iframe src="/viewer.html?file=/a.pdf"></iframe>${NOTICE_BODY}`),
  JSON.stringify({ total: 1, rows: [{ t: `<a href="/1.html">${titleAt(0)}</a>`, d: 1768752000000, c: NOTICE_BODY }] }),
  `<?xml version="1.0"?><list><record><![CDATA[${plainList(2)}]]></record></list>`,
];

test('a damaged page gets a label, and only web addresses', () => {
  const cut = fc.record({ at: fc.nat(), length: fc.nat(40), text: fc.string({ maxLength: 4 }) });
  const damage = (page, { at, length, text }) =>
    page.slice(0, at % page.length) + text + page.slice((at % page.length) + length);
  const property = fc.property(
    fc.constantFrom(...SAMPLES),
    fc.array(cut, { maxLength: 5 }),
    fc.constantFrom(undefined, 'detail', 'list'),
    (sample, cuts, expected) => {
      const { label, rows, links, next } = analyse(cuts.reduce(damage, sample), { expected });
      expect(label).toMatch(/^(home|list|detail|shell|blocked|other)$/);
      for (const { url } of [...rows, ...links, next ?? {}]) expect(url ?? 'http:').toMatch(/^https?:/);
    },
  );
  fc.assert(property, { seed: 7, numRuns: 300 });
});

test('rows are found 3,000 elements deep', () => {
  expect(analyse('<div>'.repeat(3000) + plainList(3)).rows).toHaveLength(3);
});

test.each([
  ['markup', '<div>'.repeat(50_000)],
  ['JSON', '['.repeat(50_000) + ']'.repeat(50_000)],
  ['XML', `<?xml version="1.0"?>${'<a>'.repeat(50_000)}`],
])('%s nested without end is no list', (_, text) => {
  expect(analyse(text)).toMatchObject({ label: 'other', rows: [] });
});
