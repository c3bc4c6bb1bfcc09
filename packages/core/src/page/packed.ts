import { createHash } from 'node:crypto';
import { Comment, Document, Element, isComment, isTag, isText, ProcessingInstruction, Text } from 'domhandler';
import type { ChildNode, ParentNode } from 'domhandler';
import { appendChild } from './builder.ts';
import type { PageTree } from './parse.ts';
import { prepareMarkup } from './prepare.ts';

type Location = Element['sourceCodeLocation'];

/** A page's tree in a form that goes to another thread cheaply, and is built there in a fraction of a parse's time. */
export interface PackedTree {
  /** Of the markup that was parsed. */
  digest: string;
  /** For each node in document order, its kind and then what it needs: a name's place in `names`, or a text's length. */
  shape: Int32Array;
  /** Of tags and attributes, each once. */
  names: string[];
  /** All texts and attribute values, end to end. */
  text: string;
  /** For a located tree, one for each element. */
  locations?: Location[];
}

/** The children of an element or a fragment follow it, up to an END. */
const [END, TEXT, ELEMENT, COMMENT, DOCTYPE, FRAGMENT] = [0, 1, 2, 3, 4, 5];

const digestOfMarkup = (html: string): string => createHash('sha256').update(html, 'utf16le').digest('base64');

class Packer {
  readonly shape: number[] = [];
  readonly names = new Map<string, number>();
  readonly locations: Location[] | undefined;
  text = '';

  constructor(located: boolean) {
    this.locations = located ? [] : undefined;
  }

  addChildren({ children }: ParentNode): void {
    for (const node of children) {
      if (isText(node)) this.addText(TEXT, node.data);
      else if (isTag(node)) this.addElement(node);
      else if ('data' in node) this.addText(isComment(node) ? COMMENT : DOCTYPE, node.data);
      else {
        this.shape.push(FRAGMENT);
        this.addChildren(node);
      }
    }
    this.shape.push(END);
  }

  private addElement(element: Element): void {
    this.shape.push(ELEMENT, this.placeOf(element.name));
    this.locations?.push(element.sourceCodeLocation);
    for (const name in element.attribs) this.addText(this.placeOf(name), element.attribs[name]!);
    this.shape.push(END);
    this.addChildren(element);
  }

  private addText(mark: number, text: string): void {
    this.shape.push(mark, text.length);
    this.text += text;
  }

  /** Counted from 1, so that it is never taken for an END. */
  private placeOf(name: string): number {
    return this.names.get(name) ?? this.names.set(name, this.names.size + 1).size;
  }
}

class Unpacker {
  private at = 0;
  private textAt = 0;
  private elements = 0;
  private readonly packed: PackedTree;

  constructor(packed: PackedTree) {
    this.packed = packed;
  }

  fill<Parent extends ParentNode>(parent: Parent): Parent {
    for (let kind = this.next(); kind !== END; kind = this.next()) appendChild(parent, this.nodeOf(kind));
    return parent;
  }

  private nodeOf(kind: number): ChildNode {
    if (kind === TEXT) return new Text(this.nextText());
    if (kind === COMMENT) return new Comment(this.nextText());
    if (kind === DOCTYPE) return new ProcessingInstruction('!doctype', this.nextText());
    if (kind === FRAGMENT) return this.fill(new Document([]));
    const { names, locations } = this.packed;
    const element = new Element(names[this.next() - 1]!, {});
    if (locations) element.sourceCodeLocation = locations[this.elements++];
    for (let name = this.next(); name !== END; name = this.next()) element.attribs[names[name - 1]!] = this.nextText();
    return this.fill(element);
  }

  private next(): number {
    return this.packed.shape[this.at++] ?? END;
  }

  private nextText(): string {
    return this.packed.text.slice(this.textAt, (this.textAt += this.next()));
  }
}

/** Gives nothing for a page that is past a limit. */
export function packTree({ html, root, located, excess }: PageTree): PackedTree | undefined {
  if (excess) return undefined;
  const packer = new Packer(located);
  packer.addChildren(root);
  return {
    digest: digestOfMarkup(html),
    shape: new Int32Array(packer.shape),
    names: [...packer.names.keys()],
    // A copy is in one piece, and lets go of the thousands that it was joined from.
    text: structuredClone(packer.text),
    locations: packer.locations,
  };
}

/** What `parsePage` would give. Nothing, if the tree is of other markup or lacks the places that are asked for. */
export function unpackTree(packed: PackedTree, source: string, { located = false } = {}): PageTree | undefined {
  const { html, excess } = prepareMarkup(source);
  if ((located && !packed.locations) || packed.digest !== digestOfMarkup(html)) return undefined;
  return { html, root: new Unpacker(packed).fill(new Document([])), located, excess };
}
