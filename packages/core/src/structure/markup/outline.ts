import { hasChildren, isTag, isText, type AnyNode } from 'domhandler';
import { decodeReply } from '../../page/decode.ts';
import { packTree, type PackedTree } from '../../page/packed.ts';
import { parsePage, UNSHOWN_TAGS, type PageTree } from '../../page/parse.ts';
import type { Reply } from '../../page/reply.ts';
import { markSession } from '../identity.ts';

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

/** An index of a page's tree: its elements and its text, each in document order. */
export interface Outline {
  tree: PageTree;
  root: Box;
  boxes: Box[];
  pieces: Piece[];
  /** The text of `<title>`. */
  title: string;
  /** Scripts and templates, with their source. */
  scripts: { box: Box; source: string }[];
}

const INLINE = new Set('a b big em font i label mark nobr o:p s small span strong sub sup time u ins wbr'.split(' '));
const WITH_SOURCE = new Set(['script', 'textarea', 'noscript']);
const HIGHLIGHT = /high|key|red|\bhl\b/;

class Outliner {
  readonly boxes: Box[] = [];
  readonly pieces: Piece[] = [];
  readonly scripts: Outline['scripts'] = [];
  readonly root = this.addBox('', {}, null);
  title = '';
  private readonly anchors: Box[] = [];
  private current = this.root;
  private unseen: Box | null = null;
  private gap: Piece['gap'] = 'line';
  /** The inline element that opened the present gap. If it proves empty, it parts nothing. */
  private opener: Box | null = null;
  private pending = '';

  /** A stack in place of recursion, since a list's unclosed rows may nest thousands deep. */
  read({ root }: PageTree): void {
    const ahead: (AnyNode | 'end')[] = ['end', root];
    for (let node = ahead.pop(); node; node = ahead.pop()) {
      if (node === 'end') this.close();
      else if (isText(node)) this.pending += node.data;
      else if (hasChildren(node)) {
        if (isTag(node)) {
          this.open(node.name, node.attribs);
          ahead.push('end');
        }
        for (let at = node.children.length - 1; at >= 0; at--) ahead.push(node.children[at]!);
      }
    }
  }

  private open(tag: string, attributes: Box['attributes']): void {
    this.flushText();
    const box = (this.current = this.addBox(tag, attributes, this.current));
    if (tag === 'a') this.anchors.push(box);
    if (UNSHOWN_TAGS.has(tag) || tag === 'textarea') this.unseen ??= box;
    else this.markEdge(box);
  }

  private addBox(tag: string, attributes: Box['attributes'], parent: Box | null): Box {
    const { class: classes = '', id = '' } = attributes;
    const names = classes || id ? `${classes} ${id}`.toLowerCase() : '';
    const [index, firstPiece] = [this.boxes.length, this.pieces.length];
    const box = {
      tag,
      attributes,
      names,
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
    // A push on an empty array would make room for seventeen.
    if (parent?.children.length === 0) parent.children = [box];
    else parent?.children.push(box);
    return box;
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

  private close(): void {
    this.flushText();
    const box = this.current;
    if (box === this.unseen) {
      if (box.tag === 'title') this.title ||= this.pending;
      else if (WITH_SOURCE.has(box.tag)) this.scripts.push({ box, source: this.pending });
      this.unseen = null;
      this.pending = '';
      if (box.tag === 'iframe') this.markEdge(box);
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

/** A page past a limit is outlined as far as it was parsed. */
export const outlineOf = (html: string): Outline => outlineOfTree(parsePage(html));

export function outlineOfTree(tree: PageTree): Outline {
  const outliner = new Outliner();
  outliner.read(tree);
  const { root, boxes, pieces, title, scripts } = outliner;
  return { tree, root, boxes, pieces, title, scripts };
}

const outlines = new WeakMap<Buffer, { reply: Reply; text: string; html: string; outline: Outline }>();

/** A reply is parsed once, however many questions the crawler asks of it. */
export function outlineOfReply(reply: Reply, text = textOfReply(reply)): Outline {
  const known = outlines.get(reply.bytes);
  if (known?.reply === reply) return known.outline;
  const html = markSession(text, reply.url ?? '');
  const outline = known?.html === html ? known.outline : outlineOfTree(parsePage(html, { located: reply.forWrapper }));
  outlines.set(reply.bytes, { reply, text, html, outline });
  return outline;
}

export function textOfReply(reply: Reply): string {
  const known = outlines.get(reply.bytes);
  return known?.reply === reply ? known.text : decodeReply(reply);
}

export function packedTreeOf({ bytes }: Reply): PackedTree | undefined {
  const known = outlines.get(bytes);
  return known && packTree(known.outline.tree);
}

/** For when no question is left. A tree that is kept while the database is waited for costs much to collect. */
export const forgetOutline = ({ bytes }: Reply): void => void outlines.delete(bytes);

export const metaContent = ({ boxes }: Outline, name: string): string | undefined =>
  boxes.find(({ tag, attributes }) => tag === 'meta' && attributes.name?.toLowerCase() === name.toLowerCase())
    ?.attributes.content;

export const contains = (outer: Box, inner: Box): boolean => inner.index >= outer.index && inner.index < outer.end;

/** The nearest of a box and its first few ancestors that passes a test. */
export function closest(box: Box | null, test: (box: Box) => boolean, levels: number): Box | null {
  for (let step = 0; box && step <= levels; box = box.parent, step += 1) if (test(box)) return box;
  return null;
}
