import { InputError } from '../errors.ts';
import { parsePage, type Attributes, type PageHandler } from './parser.ts';

export interface Element {
  name: string;
  attribs: Attributes;
  children: Node[];
}

export type Node = Element | string;

/** Keeps recursive walks within the call stack. Real pages stay under 100. */
export const MAX_DEPTH = 1000;

const tooDeep = () => new InputError(`elements are nested past the limit of ${MAX_DEPTH}`);

export function checkDepth(depth: number): void {
  if (depth > MAX_DEPTH) throw tooDeep();
}

class TreeBuilder implements PageHandler {
  readonly root: Element = { name: '', attribs: {}, children: [] };
  private readonly ancestors: Element[] = [];
  private current = this.root;
  private pending = '';

  open(name: string, attribs: Attributes): void {
    this.endText();
    const element = { name, attribs, children: [] };
    this.add(element);
    this.ancestors.push(this.current);
    this.current = element;
  }

  close(): void {
    this.endText();
    this.current = this.ancestors.pop()!;
  }

  text(text: string): void {
    this.pending += text;
  }

  endText(): void {
    if (this.pending) this.add(this.pending);
    this.pending = '';
  }

  private add(node: Node): void {
    // Most elements have one child, and a first `push` would make room for seventeen.
    if (this.current.children.length === 0) this.current.children = [node];
    else this.current.children.push(node);
  }
}

/** The page's elements and text, under a nameless root. It adds no `html`, `body` or `tbody`. */
export function parseTree(html: string): Element {
  const builder = new TreeBuilder();
  if (!parsePage(html, builder, MAX_DEPTH)) throw tooDeep();
  builder.endText();
  return builder.root;
}

export const textIn = (node: Node): string => (typeof node === 'string' ? node : node.children.map(textIn).join(''));

/** The elements inside one, in document order. */
export function descendantsOf({ children }: Element, found: Element[] = []): Element[] {
  for (const child of children) {
    if (typeof child === 'string') continue;
    found.push(child);
    descendantsOf(child, found);
  }
  return found;
}
