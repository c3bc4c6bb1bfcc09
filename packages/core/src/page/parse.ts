import { load, type CheerioAPI } from 'cheerio/slim';
import { DomHandler, type Document } from 'domhandler';
import { InputError } from '../errors.ts';
import { PageParser } from './parser.ts';

/** Keeps recursive walks within the call stack. Real pages stay under 100. */
export const MAX_DEPTH = 1000;

export function checkDepth(depth: number): void {
  if (depth > MAX_DEPTH) throw new InputError(`elements are nested past the limit of ${MAX_DEPTH}`);
}

class DepthLimitedHandler extends DomHandler {
  override onopentag(name: string, attributes: Record<string, string>): void {
    checkDepth(this.tagStack.length);
    super.onopentag(name, attributes);
  }
}

/** By htmlparser2, which is over twice as fast as parse5. It adds no `html`, `body` or `tbody`. */
export function parseTree(html: string): Document {
  const handler = new DepthLimitedHandler();
  new PageParser(handler).end(html);
  return handler.root;
}

/** Not for every page of a crawl: `load` makes a class that holds the tree, which then outlives quick garbage collections. */
export const parseHtml = (html: string): CheerioAPI => load(parseTree(html), { xml: { xmlMode: false } });
