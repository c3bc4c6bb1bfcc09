import { Parser, type Handler } from 'htmlparser2';

const SLOTS = 1024;
const LONGEST_REMEMBERED = 24;
const spellings = Array.from({ length: SLOTS }, () => '');
const names = Array.from({ length: SLOTS }, () => '');

function isSpelt(html: string, start: number, end: number, spelling: string): boolean {
  if (spelling.length !== end - start) return false;
  for (let index = start; index < end; index++)
    if (html.charCodeAt(index) !== spelling.charCodeAt(index - start)) return false;
  return true;
}

/** As a property's name, a string is hashed once, compares by identity, and does not keep its page in memory. */
const interned = (text: string) => Object.keys({ [text]: true })[0]!;

function lowerCaseNameAt(html: string, start: number, end: number): string {
  if (end - start > LONGEST_REMEMBERED) return html.slice(start, end).toLowerCase();
  let slot = 0;
  for (let index = start; index < end; index++) slot = (slot * 31 + html.charCodeAt(index)) % SLOTS;
  if (!isSpelt(html, start, end, spellings[slot]!)) {
    spellings[slot] = interned(html.slice(start, end));
    names[slot] = interned(spellings[slot]!.toLowerCase());
  }
  return names[slot]!;
}

/**
 * htmlparser2's parser, for one whole page, with a memory of tag and attribute names. In a Chinese page, cutting out
 * each name and putting it in lower case would take over a quarter of the parser's time.
 */
// @ts-expect-error `getSlice` is private, so the library's version is pinned, and a test compares the two parsers.
export class PageParser extends Parser {
  private html = '';
  private expectsName = false;

  constructor(handler: Partial<Handler>) {
    super(handler, { lowerCaseTags: false, lowerCaseAttributeNames: false });
  }

  override end(html: string): void {
    this.html = html;
    super.end(html);
  }

  override onopentagname(start: number, end: number): void {
    this.expectsName = true;
    super.onopentagname(start, end);
  }

  override onclosetag(start: number, end: number): void {
    this.expectsName = true;
    super.onclosetag(start, end);
  }

  override onattribname(start: number, end: number): void {
    this.expectsName = true;
    super.onattribname(start, end);
  }

  override getSlice(start: number, end: number): string {
    if (!this.expectsName) return this.html.slice(start, end);
    this.expectsName = false;
    return lowerCaseNameAt(this.html, start, end);
  }
}
