import { parsePage, unpackTree } from '@bidmine/core/page';
import { outlineOfReply, packedTreeOf } from '@bidmine/core/structure';
import fc from 'fast-check';
import { parse } from 'parse5';
import { adapter } from 'parse5-htmlparser2-tree-adapter';
import { expect, test } from 'vitest';

// prettier-ignore
const PIECES = [
  '<div', '<P', '<o:p', '<b', '</b', '</DIV', '<pre', '<script', '</script', '<style', '</style', '<textarea', '<template',
  '</template', '<svg', '<![CDATA[', '<!--', '-->', '<!doctype html>', '<frameset', ' class', ' Data-x', '=', '="', '"', "='", "'",
  '<a', ' id="1"', ' id=""', ' b="中"', '<span>', '</span>', '<svg>', '<title>', '</title>', '<script>', '</script>', '<pre>', '<1>',
  '>', '>', '>', '/>', '<', ' ', '  ', '\t', '\n', '\r', '\r\n', '\f', '\0', '&amp;', '&#x4e2d', '&', 'a1', 'Z', '招标', '　', '𠮷', '\ud842',
];
const markupOf = (pieces) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 60, size: 'max' }).map((all) => all.join(''));

function describe({ type, name, data, attribs, children, sourceCodeLocation, parent, prev, next }) {
  const { startOffset, endOffset } = sourceCodeLocation?.startTag ?? {};
  const links = [parent, prev, next].map((node) => node?.type);
  const attributes = Object.entries(attribs ?? {});
  return { type, name, data, attributes, startOffset, endOffset, links, children: children?.map(describe) };
}

function packed(html, forWrapper) {
  const reply = { bytes: Buffer.from(html), forWrapper };
  outlineOfReply(reply, html);
  return structuredClone(packedTreeOf(reply));
}

test('outside tables, any markup gives the tree that parse5 builds by itself', () => {
  const property = fc.property(markupOf(PIECES), fc.boolean(), (html, located) => {
    const plain = parse(html, { treeAdapter: adapter, sourceCodeLocationInfo: located });
    expect(describe(parsePage(html, { located }).root)).toEqual(describe(plain));
  });
  fc.assert(property, { seed: 3, numRuns: 3000 });
});

test('a packed tree comes back as it was', () => {
  const property = fc.property(markupOf([...PIECES, '<table>', '<tr>', '<td>']), fc.boolean(), (html, located) => {
    const tree = unpackTree(packed(html, located), html, { located });
    expect(describe(tree.root)).toEqual(describe(parsePage(html, { located }).root));
  });
  fc.assert(property, { seed: 3, numRuns: 500 });
});

test('a packed tree stands in only for its own markup, and for a wrapper only if it knows its places', () => {
  expect(unpackTree(packed('<p>甲', true), '<p>甲')).toBeDefined();
  expect(unpackTree(packed('<p>甲', true), '<p>乙')).toBeUndefined();
  expect(unpackTree(packed('<p>甲', false), '<p>甲', { located: true })).toBeUndefined();
});

test('a page that is past a limit is not packed', () => {
  expect(packed('<div>'.repeat(1001))).toBeUndefined();
});
