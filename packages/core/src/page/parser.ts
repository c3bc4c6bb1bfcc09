import { Tokenizer, type TokenizerCallbacks } from 'htmlparser2';
import { nameAt, type Name } from './tags.ts';

export type Attributes = Record<string, string>;

/** Receives a page's elements, properly nested, and its text. One run of text may come in several parts. */
export interface PageHandler {
  open(tag: string, attributes: Attributes): void;
  close(): void;
  text(text: string): void;
  /** A comment or a declaration parts two runs of text. */
  endText?(): void;
}

const NAMELESS = nameAt('', 0, 0);

/**
 * Nests the tags that htmlparser2's tokenizer finds, just as that library's own parser does. That one also serves XML
 * and streams, and costs more than the tokenizer.
 */
class Nester implements TokenizerCallbacks {
  readonly tokenizer = new Tokenizer({}, this);
  isTooDeep = false;
  private readonly html: string;
  private readonly handler: PageHandler;
  private readonly maxDepth: number;
  private readonly openTags: string[] = [];
  private readonly foreignness = [false];
  private tag = NAMELESS;
  private attributes: Attributes = {};
  private attribute = '';
  private value = '';

  constructor(html: string, handler: PageHandler, maxDepth: number) {
    this.html = html;
    this.handler = handler;
    this.maxDepth = maxDepth;
  }

  private open({ text, isVoid, ends, isForeign }: Name, attributes: Attributes): void {
    const { openTags, handler } = this;
    while (openTags.length > 0 && isAmong(openTags[openTags.length - 1]!, ends)) this.close();
    if (isForeign !== undefined) this.foreignness.push(isForeign);
    handler.open(text, attributes);
    if (openTags.length >= this.maxDepth) {
      this.isTooDeep = true;
      this.tokenizer.pause();
    }
    if (isVoid) handler.close();
    else openTags.push(text);
  }

  private close(): void {
    this.openTags.pop();
    this.handler.close();
  }

  onopentagname(start: number, end: number): void {
    this.tag = nameAt(this.html, start, end);
    this.attributes = {};
  }

  onattribname(start: number, end: number): void {
    this.attribute = nameAt(this.html, start, end).text;
  }

  onattribdata(start: number, end: number): void {
    this.value += this.html.slice(start, end);
  }

  onattribentity(codePoint: number): void {
    this.value += String.fromCodePoint(codePoint);
  }

  onattribend(): void {
    const { attributes, attribute, value } = this;
    if (attribute === 'class') attributes.class ??= value;
    else if (!Object.hasOwn(attributes, attribute)) attributes[attribute] = value;
    this.value = '';
  }

  onopentagend(): void {
    this.open(this.tag, this.attributes);
  }

  onselfclosingtag(): void {
    this.open(this.tag, this.attributes);
    if (this.foreignness.at(-1) && !this.tag.isVoid) this.close();
  }

  onclosetag(start: number, end: number): void {
    const { openTags } = this;
    const tag = nameAt(this.html, start, end);
    if (tag.isForeign !== undefined) this.foreignness.pop();
    let depth = openTags.length - 1;
    while (depth >= 0 && openTags[depth] !== tag.text) depth--;
    if (depth >= 0) while (openTags.length > depth) this.close();
    // A stray `</p>` or `</br>` stands for an empty element.
    else if (tag.text === 'p' || tag.text === 'br') {
      this.open(tag, {});
      if (!tag.isVoid) this.close();
    }
  }

  ontext(start: number, end: number): void {
    this.handler.text(this.html.slice(start, end));
  }

  ontextentity(codePoint: number): void {
    this.handler.text(String.fromCodePoint(codePoint));
  }

  oncomment(): void {
    this.handler.endText?.();
  }

  oncdata(): void {
    this.oncomment();
  }

  ondeclaration(): void {
    this.oncomment();
  }

  onprocessinginstruction(): void {
    this.oncomment();
  }

  onend(): void {
    while (this.openTags.length > 0) this.close();
  }
}

function isAmong(tag: string, tags: readonly string[]): boolean {
  for (let index = 0; index < tags.length; index++) if (tags[index] === tag) return true;
  return false;
}

/** False if it stopped at an element nested past `maxDepth`, since a stray end tag's cost grows with the depth. */
export function parsePage(html: string, handler: PageHandler, maxDepth: number): boolean {
  const nester = new Nester(html, handler, maxDepth);
  nester.tokenizer.write(html);
  nester.tokenizer.end();
  return !nester.isTooDeep;
}
