import { parsePage, type Attributes, type PageHandler } from '../../page/parser.ts';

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

class Outliner implements PageHandler {
  private readonly boxes: Box[] = [];
  private readonly pieces: Piece[] = [];
  private readonly scripts: Outline['scripts'] = [];
  private readonly namesByClass = new Map<string, string>();
  private readonly root = this.addBox('', {}, null);
  private readonly anchors: Box[] = [];
  /** What the parser holds open, which includes what was closed early here. */
  private readonly opened: Box[] = [];
  private current = this.root;
  private unseen: Box | null = null;
  private gap: Piece['gap'] = 'line';
  /** The inline element that opened the present gap. If it proves empty, it parts nothing. */
  private opener: Box | null = null;
  private pending = '';
  private title = '';

  open(tag: string, attributes: Attributes): void {
    this.flushText();
    const unclosed = this.unseen ? null : unclosedSibling(this.current, tag);
    while (unclosed && !isClosed(unclosed)) this.closeBox();
    const box = (this.current = this.addBox(tag, attributes, this.current));
    if (tag === 'a') this.anchors.push(box);
    if (UNSEEN.has(tag)) this.unseen ??= box;
    else this.markEdge(box);
    this.opened.push(box);
  }

  text(text: string): void {
    this.pending += text;
  }

  close(): void {
    if (this.opened.pop() === this.current) this.closeBox();
  }

  finish(): Outline {
    while (!isClosed(this.root)) this.closeBox();
    const { root, boxes, pieces, title, scripts } = this;
    return { root, boxes, pieces, title, scripts };
  }

  private addBox(tag: string, attributes: Attributes, parent: Box | null): Box {
    const index = this.boxes.length;
    const firstPiece = this.pieces.length;
    const box = {
      tag,
      attributes,
      names: this.namesOf(attributes),
      parent,
      children: [],
      index,
      end: index,
      firstPiece,
      endPiece: firstPiece,
      length: 0,
      linkedLength: 0,
    };
    this.boxes.push(box);
    // Most elements have one child, and a first `push` would make room for seventeen.
    if (parent?.children.length === 0) parent.children = [box];
    else parent?.children.push(box);
    return box;
  }

  private namesOf({ class: classes = '', id }: Attributes): string {
    if (id) return `${classes} ${id}`.toLowerCase();
    if (!classes) return '';
    let names = this.namesByClass.get(classes);
    if (!names) this.namesByClass.set(classes, (names = `${classes} `.toLowerCase()));
    return names;
  }

  private flushText(): void {
    const { pending: text, current: box } = this;
    if (this.unseen || !text) return;
    const { length } = text.trim();
    if (length > 0) {
      const anchor = this.anchors.at(-1) ?? null;
      this.pieces.push({ text, box, anchor, gap: this.gap });
      box.length += length;
      if (anchor) box.linkedLength += length;
      this.gap = 'none';
    }
    this.pending = '';
  }

  private markEdge(box: Box): void {
    const { tag, names } = box;
    if (this.gap === 'line') return;
    if (!INLINE.has(tag)) this.gap = 'line';
    else if (box === this.opener && box.length === 0 && this.gap === 'phrase') this.gap = 'none';
    else if (this.gap === 'none' && (tag === 'a' || tag === 'time' || (names && !HIGHLIGHT.test(names)))) {
      this.gap = 'phrase';
      this.opener = box;
    }
  }

  private closeBox(): void {
    this.flushText();
    const box = this.current;
    if (box === this.unseen) {
      if (box.tag === 'title') this.title ||= this.pending;
      else if (box.tag !== 'style' && box.tag !== 'svg') this.scripts.push({ box, source: this.pending });
      this.unseen = null;
      this.pending = '';
    } else this.markEdge(box);
    if (box.tag === 'a') this.anchors.pop();
    box.end = this.boxes.length;
    box.endPiece = this.pieces.length;
    if (!box.parent) return;
    box.parent.length += box.length;
    box.parent.linkedLength += box.linkedLength;
    this.current = box.parent;
  }
}

export function outlineOf(html: string): Outline {
  const outliner = new Outliner();
  parsePage(html, outliner, MAX_DEPTH);
  return outliner.finish();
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
