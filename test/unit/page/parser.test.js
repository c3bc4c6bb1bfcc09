import { PageParser } from '@bidmine/core/page/parser';
import fc from 'fast-check';
import { Parser } from 'htmlparser2';
import { expect, test } from 'vitest';

function eventsOf(ParserClass, html) {
  const events = [];
  const kinds = ['onopentag', 'onclosetag', 'ontext', 'oncomment'];
  const handler = Object.fromEntries(kinds.map((kind) => [kind, (...values) => events.push([kind, ...values])]));
  new ParserClass(handler).end(html);
  return events;
}

test('names come in lower case, and text and values as they were written', () => {
  expect(eventsOf(PageParser, '<TD Class="Big">PDF 文件</td>')).toEqual([
    ['onopentag', 'td', { class: 'Big' }, false],
    ['ontext', 'PDF 文件'],
    ['onclosetag', 'td', false],
  ]);
});

test("any markup gives the same tags, text and comments as the library's own parser", () => {
  const name = fc.oneof(
    fc.constantFrom(...'p P br TR td Li svg TITLE script o:p __proto__ 0 İ a标'.split(' '), 'Long'.repeat(9)),
    // Enough names to make some share a slot.
    fc.stringMatching(/^[a-zA-Z]{1,4}$/),
  );
  const piece = fc.oneof(
    fc.tuple(name, name, fc.string(), fc.constantFrom('>', '/>', '')).map(([a, b, c, d]) => `<${a} ${b}="${c}"${d}`),
    name.map((tag) => `</${tag}>`),
    fc.constantFrom('招标', 'Text', '&amp;', '&nbsp', '<', '<!--A-->', '<!DOCTYPE Html>', '<![CDATA[A]]>', '<?XML?>'),
  );
  const property = fc.property(fc.array(piece, { maxLength: 30, size: 'max' }), (pieces) => {
    const html = pieces.join('');
    expect(eventsOf(PageParser, html)).toEqual(eventsOf(Parser, html));
  });
  fc.assert(property, { seed: 7, numRuns: 1000 });
});
