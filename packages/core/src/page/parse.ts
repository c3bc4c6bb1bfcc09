import { load, type CheerioAPI } from 'cheerio/slim';
import { DomHandler } from 'domhandler';
import { Parser } from 'htmlparser2';
import { InputError } from '../errors.ts';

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

/** Cheerio on htmlparser2, which is over twice as fast as on parse5. It adds no `html`, `body` or `tbody`. */
export function parseHtml(html: string): CheerioAPI {
  const handler = new DepthLimitedHandler();
  new Parser(handler).end(html);
  return load(handler.root, { xml: { xmlMode: false } });
}
