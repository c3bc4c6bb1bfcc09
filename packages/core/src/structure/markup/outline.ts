import { PageParser } from '../../page/parser.ts';

/** An element, with its contents as ranges of the outline's flat arrays, so that nothing need recurse. */
export interface Box {
  tag: string;
  attributes: Record<string, string>;
  /** Its class and id, in lower case. */
  names: string;
  parent: Box | null;
  children: Box[];
  /** Its place in `boxes`, and that of the first box after its descendants. */
  index: number;
  end: number;
  firstPiece: number;
  endPiece: number;
  /** Characters of text in all, and inside anchors. */
  length: number;
  linkedLength: number;
}

/** A text node that is not blank. */
export interface Piece {
  text: string;
  box: Box;
  anchor: Box | null;
  /** What parts it from the piece before: nothing, the edge of an anchor or styled span, or a new line or cell. */
  gap: 'none' | 'phrase' | 'line';
}

export interface Outline {
  root: Box;
  boxes: Box[];
  pieces: Piece[];
  /** The text of `<title>`. */
  title: string;
  /** Scripts and templates, with their source. */
  scripts: { box: Box; source: string }[];
}

const INLINE = new Set('a b big em font i label mark nobr o:p s small span strong sub sup time u ins wbr'.split(' '));
const UNSEEN = new Set(['script', 'style', 'title', 'textarea', 'noscript', 'svg']);
const ENDS_SIBLING = new Set(['li', 'tr', 'td', 'a']);
const HIGHLIGHT = /high|key|red|\bhl\b/;
/** The parser's cost for each tag grows with the depth. No real page comes near this. */
const MAX_DEPTH = 5000;

export function outlineOf(html: string): Outline {
  const boxes: Box[] = [];
  const pieces: Piece[] = [];
  const scripts: Outline['scripts'] = [];
  const root = addBox('', {}, null);
  const anchors: Box[] = [];
  /** What the parser holds open, which includes what was closed early here. */
  const opened: Box[] = [];
  let current = root;
  let unseen: Box | null = null;
  let gap: Piece['gap'] = 'line';
  /** The inline element that opened the present gap. If it proves empty, it parts nothing. */
  let opener: Box | null = null;
  let pending = '';
  let title = '';

  function addBox(tag: string, attributes: Box['attributes'], parent: Box | null): Box {
    const names =
      attributes.class || attributes.id ? `${attributes.class ?? ''} ${attributes.id ?? ''}`.toLowerCase() : '';
    const [index, at] = [boxes.length, pieces.length];
    const box = {
      tag,
      attributes,
      names,
      parent,
      children: [],
      index,
      end: index,
      firstPiece: at,
      endPiece: at,
      length: 0,
      linkedLength: 0,
    };
    boxes.push(box);
    parent?.children.push(box);
    return box;
  }

  function flushText(): void {
    if (unseen || !pending) return;
    const length = pending.trim().length;
    if (length > 0) {
      const anchor = anchors.at(-1) ?? null;
      pieces.push({ text: pending, box: current, anchor, gap });
      current.length += length;
      if (anchor) current.linkedLength += length;
      gap = 'none';
    }
    pending = '';
  }

  function markEdge(box: Box): void {
    const { tag, names } = box;
    if (!INLINE.has(tag)) gap = 'line';
    else if (box === opener && box.length === 0 && gap === 'phrase') gap = 'none';
    else if (gap === 'none' && (tag === 'a' || tag === 'time' || (names && !HIGHLIGHT.test(names)))) {
      gap = 'phrase';
      opener = box;
    }
  }

  function close(): void {
    flushText();
    const box = current;
    if (box === unseen) {
      if (box.tag === 'title') title ||= pending;
      else if (box.tag !== 'style' && box.tag !== 'svg') scripts.push({ box, source: pending });
      unseen = null;
      pending = '';
    } else markEdge(box);
    if (box.tag === 'a') anchors.pop();
    box.end = boxes.length;
    box.endPiece = pieces.length;
    if (!box.parent) return;
    box.parent.length += box.length;
    box.parent.linkedLength += box.linkedLength;
    current = box.parent;
  }

  const parser = new PageParser({
    onopentag(tag, attributes) {
      flushText();
      const unclosed = unseen ? null : unclosedSibling(current, tag);
      while (unclosed && !isClosed(unclosed)) close();
      current = addBox(tag, attributes, current);
      if (tag === 'a') anchors.push(current);
      if (UNSEEN.has(tag)) unseen ??= current;
      else markEdge(current);
      if (opened.push(current) > MAX_DEPTH) parser.pause();
    },
    ontext(text) {
      pending += text;
    },
    onclosetag() {
      if (opened.pop() === current) close();
    },
  });
  parser.end(html);
  while (current !== root) close();
  close();
  return { root, boxes, pieces, title, scripts };
}

const isClosed = ({ index, end }: Box): boolean => end > index;

/** The row, cell or anchor that a new one ends. The parser misses it behind an unclosed `font` or `span`. */
function unclosedSibling(current: Box, tag: string): Box | null {
  if (!ENDS_SIBLING.has(tag)) return null;
  const passes = (box: Box) => box.tag !== tag && (INLINE.has(box.tag) || (tag === 'tr' && box.tag === 'td'));
  const outer = closest(current, (box) => !passes(box), 6);
  return outer?.tag === tag ? outer : null;
}

export const metaContent = ({ boxes }: Outline, name: string): string | undefined =>
  boxes.find(({ tag, attributes }) => tag === 'meta' && attributes.name?.toLowerCase() === name.toLowerCase())
    ?.attributes.content;

export const contains = (outer: Box, inner: Box): boolean => inner.index >= outer.index && inner.index < outer.end;

/** The nearest of a box and its first few ancestors that passes a test. */
export function closest(box: Box | null, test: (box: Box) => boolean, levels: number): Box | null {
  for (let step = 0; box && step <= levels; box = box.parent, step += 1) if (test(box)) return box;
  return null;
}
