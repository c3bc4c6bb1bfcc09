import { load, type CheerioAPI } from 'cheerio/slim';

/** Parses with htmlparser2, which is over twice as fast as parse5. It adds no `html`, `body` or `tbody`. */
export const parseHtml = (html: string): CheerioAPI => load(html, { xml: { xmlMode: false } });
