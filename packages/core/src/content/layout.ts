import { isTag, isText, type AnyNode, type Element } from 'domhandler';
import { isKnown } from '../dictionary/match.ts';
import type { Dictionary } from '../dictionary/types.ts';
import { InputError } from '../errors.ts';
import { PAGE_EDGE, SIDE_BAR } from '../page/furniture.ts';
import { descendantsOf, textIn, UNSHOWN_TAGS, wholeRoot, type PageTree } from '../page/parse.ts';
import { downloadsIn, type Downloads } from '../structure/notice-page/downloads.ts';
import { MAX_CELLS, type Allowance } from '../tables/grid.ts';
import { readTable } from '../tables/read.ts';
import { tidy } from '../values/text.ts';
import type { PageLayout } from './blocks.ts';
import { addTable, holdsRecords } from './table-blocks.ts';

const MAX_LINES = 100_000;
const LONGEST_TITLE = 300;
const SMALLEST_PICTURE = 150;

const names = (list: string) => new Set(list.split(' '));
const UNSHOWN = new Set([...UNSHOWN_TAGS, 'template', 'select', 'button', 'xml']);
const BLOCKS = names(
  'address article aside blockquote body br caption center dd div dl dt fieldset figure footer form h1 h2 h3 h4 h5 h6 ' +
    'header hr legend li main nav ol p pre section table tbody td textarea th tr ul',
);
const FURNITURE_TAGS = names('nav footer aside');
const EMBEDDING = names('iframe frame embed object');
const TAG_PROMINENCE = new Map(Object.entries({ h1: 3, h2: 2, h3: 2, h4: 2, h5: 1, b: 1, strong: 1, center: 1 }));
const TITLE_NAME = /tit(?:le)?(?![a-z])|headline|biaoti|\bbt\b/i;
const PROMINENT_STYLE = /align: ?center|weight: ?(?:bold|[6-9]00)/i;
const HIDDEN_STYLE = /display: ?none/i;

interface Walk {
  layout: PageLayout;
  dictionary: Dictionary;
  allowance: Allowance;
  downloads: Downloads;
  /** The line so far. */
  text: string;
  linkLength: number;
  prominence: number;
}

interface Context {
  inLink: boolean;
  keepsLineBreaks: boolean;
  prominence: number;
}

function endLine(walk: Walk): void {
  if (!walk.text) return;
  const { linkLength, prominence } = walk;
  const text = tidy(walk.text);
  if (text) walk.layout.blocks.push({ kind: 'line', text, linkLength, prominence });
  if (walk.layout.blocks.length > MAX_LINES)
    throw new InputError(`it has over ${MAX_LINES} lines of text; split the file`);
  walk.text = '';
  walk.linkLength = 0;
  walk.prominence = Infinity;
}

function addText(text: string, walk: Walk, context: Context): void {
  const { length } = text.trim();
  if (length === 0 && !walk.text) return;
  walk.text += text;
  if (context.inLink) walk.linkLength += length;
  if (length > 0 && context.prominence < walk.prominence) walk.prominence = context.prominence;
}

const namesOf = ({ attribs: { id = '', class: classes = '' } }: Element) => (id || classes) && `${id} ${classes}`;

function prominenceOf(element: Element): number {
  const { name, attribs } = element;
  const byTag = TAG_PROMINENCE.get(name) ?? 0;
  if (byTag < 2 && TITLE_NAME.test(namesOf(element))) return 2;
  return (
    byTag || Number(attribs.align === 'center' || (attribs.style !== undefined && PROMINENT_STYLE.test(attribs.style)))
  );
}

/** Notes what an element says apart from the flow of text. */
function noteElement(element: Element, { layout, downloads }: Walk): void {
  const { name, attribs } = element;
  const block = layout.blocks.length;
  const download = downloads.get(attribs);
  if (download?.address) {
    layout.links.push({ text: download.name, address: download.address, embedded: false, block });
  } else if (name === 'a' && attribs.href) {
    const text = tidy(textIn(element)) || (attribs.title ?? '');
    layout.links.push({ text, address: attribs.href, embedded: false, block });
  } else if (name === 'img') {
    // A picture that loads lazily has a placeholder for its `src`.
    const address = attribs['data-original'] ?? attribs['data-src'] ?? attribs.src ?? '';
    const isSmall = Math.min(Number(attribs.width) || Infinity, Number(attribs.height) || Infinity) < SMALLEST_PICTURE;
    if (!isSmall) layout.pictures.push({ text: attribs.alt ?? '', address, embedded: true, block });
  } else if (name === 'meta') {
    layout.meta.set(
      (attribs.name ?? attribs.property ?? '').toLowerCase(),
      tidy(attribs.content ?? '').slice(0, LONGEST_TITLE),
    );
  } else if (EMBEDDING.has(name)) {
    layout.links.push({ text: attribs.title ?? '', address: attribs.src ?? attribs.data ?? '', embedded: true, block });
  }
}

function visitTable(element: Element, walk: Walk, context: Context): void {
  const { layout, dictionary, allowance } = walk;
  const table = readTable(element, { isAttribute: (text) => isKnown(text, dictionary) }, allowance);
  if (!holdsRecords(table)) return visit(element.children, walk, context);
  for (const child of element.children)
    if (isTag(child) && child.name === 'caption') visitElement(child, walk, context);
  for (const cell of table.cells) {
    if (cell.kind === 'table' || (cell.kind === 'text' && cell.linkLength === 0 && walk.downloads.size === 0)) continue;
    for (const inner of [cell.element, ...descendantsOf(cell.element)]) noteElement(inner, walk);
  }
  addTable(table, layout.blocks, (cell) => {
    visit(cell.children, walk, context);
    endLine(walk);
  });
}

function visitElement(element: Element, walk: Walk, outer: Context): void {
  const { name, attribs } = element;
  const { layout } = walk;
  if (name === 'title') layout.title ||= tidy(textIn(element)).slice(0, LONGEST_TITLE);
  const isDownload = walk.downloads.has(attribs);
  if (UNSHOWN.has(name) && !EMBEDDING.has(name) && !isDownload) return;
  const isBlock = BLOCKS.has(name);
  // A hidden block is often a tab or a summary that a click shows. Hidden words in a line are never meant for reading.
  if (!isBlock && attribs.style !== undefined && HIDDEN_STYLE.test(attribs.style)) return;
  if (isBlock) endLine(walk);
  if (isDownload || (!isBlock && (name !== 'a' || !outer.inLink))) noteElement(element, walk);
  if (element.children.length === 0 || UNSHOWN.has(name)) return;

  const context = {
    inLink: outer.inLink || (name === 'a' && attribs.href !== undefined),
    keepsLineBreaks: outer.keepsLineBreaks || name === 'pre' || name === 'textarea',
    prominence: outer.prominence > 1 ? outer.prominence : Math.max(outer.prominence, prominenceOf(element)),
  };
  const start = layout.blocks.length;
  if (name === 'table') visitTable(element, walk, context);
  else visit(element.children, walk, context);
  if (!isBlock) return;
  endLine(walk);
  if (layout.blocks.length === start) return;
  const named = namesOf(element).toLowerCase();
  const furniture = FURNITURE_TAGS.has(name) || SIDE_BAR.test(named) || PAGE_EDGE.test(named);
  layout.elements.push({ start, end: layout.blocks.length, furniture });
}

function visit(nodes: AnyNode[], walk: Walk, context: Context): void {
  for (const node of nodes) {
    if (isTag(node)) visitElement(node, walk, context);
    else if (!isText(node)) continue;
    else if (!context.keepsLineBreaks) addText(node.data, walk, context);
    else {
      for (const [index, line] of node.data.split('\n').entries()) {
        if (index > 0) endLine(walk);
        addText(line, walk, context);
      }
    }
  }
}

/** Turns a page into lines of text and records of tables, in reading order. */
export function layOut(tree: PageTree, dictionary: Dictionary): PageLayout {
  const layout: PageLayout = { blocks: [], elements: [], title: '', meta: new Map(), links: [], pictures: [] };
  const walk = {
    layout,
    dictionary,
    allowance: { cells: MAX_CELLS },
    downloads: downloadsIn(tree),
    text: '',
    linkLength: 0,
    prominence: Infinity,
  };
  visit(wholeRoot(tree).children, walk, { inLink: false, keepsLineBreaks: false, prominence: 0 });
  endLine(walk);
  layout.elements.push({ start: 0, end: layout.blocks.length, furniture: false });
  return layout;
}
