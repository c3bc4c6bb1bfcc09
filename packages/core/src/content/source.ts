import { documentFormat, readDocument } from '../documents/read.ts';
import { InputError } from '../errors.ts';
import { decodeReply } from '../page/decode.ts';
import type { Reply } from '../page/reply.ts';
import { noticeHtmlFromJson } from '../structure/json-notice.ts';
import { textToHtml } from './plain-text.ts';

/** A page, a text, a JSON reply or a document, as HTML. */
export interface Source {
  html: string;
  /** A document that is only pictures of pages. */
  scan: boolean;
  warnings: string[];
}

export const MAX_PAGE_MEGABYTES = 20;
const SAMPLE = 20_000;
/** JSON, JSONP or XML. */
const DATA_REPLY = /^\s*(?:[{[]|<\?xml|[\w$.]{1,80}\()/;
const MARKUP = /<(?:!doctype|html|head|body|div|p|table|span|br|h[1-6]|meta|ul|tr|td|font|section|pre|a)[\s>/]/i;
/** Bytes that the encoding has no letter for; GBK read as Latin-1; UTF-8 punctuation read as GBK. */
const GARBLED = /\ufffd|[\u00a1-\u00ff]{4}|锟斤拷|[锛銆鐨]/g;

function checkBytes({ length }: Buffer): void {
  if (length > MAX_PAGE_MEGABYTES * 2 ** 20)
    throw new InputError(`it is over the limit of ${MAX_PAGE_MEGABYTES} MB for a page`);
}

function checkText(text: string): void {
  if (text.trim() === '') throw new InputError('it is empty');
  // oxlint-disable-next-line no-control-regex
  const controls = text.slice(0, 2000).match(/[\0-\x08\x0e-\x1a]/g)?.length ?? 0;
  if (controls > Math.min(text.length, 2000) / 50) {
    throw new InputError(
      'it is binary, not a page, a text or a PDF, Word or Excel file; if it is UTF-16 text, give the encoding (--encoding utf-16le)',
    );
  }
}

function encodingWarning(text: string): string[] {
  const sample = text.slice(-SAMPLE * 2);
  const garbled = sample.match(GARBLED) ?? [];
  if (garbled.length < 5 || garbled.length < (sample.match(/[^\0-~]/g)?.length ?? 0) / 100) return [];
  const likely = garbled.some((mark) => mark > '\u4e00' && mark !== '\ufffd') ? 'utf-8' : 'gbk';
  return [`the text is garbled, so its encoding was probably misread; try --encoding ${likely}`];
}

function truncationWarning(html: string): string[] {
  const endsInsideTag = /<[a-z/][^<>]*$/i.test(html.slice(-500));
  const neverCloses = /<(?:html|body)[\s>]/i.test(html.slice(0, SAMPLE)) && !/<\/(?:html|body)\s*>/i.test(html);
  return endsInsideTag || neverCloses
    ? ['the page seems cut short, so fields may be missing; save or fetch it again']
    : [];
}

/** Throws an InputError for what is empty, binary, damaged or past a limit. */
export async function readSource(reply: Reply): Promise<Source> {
  if (documentFormat(reply.bytes)) {
    const { html, scanned } = await readDocument(reply.bytes);
    return { html, scan: scanned, warnings: [] };
  }
  checkBytes(reply.bytes);
  const text = decodeReply(reply);
  checkText(text);
  const warnings = encodingWarning(text);
  const fromJson = DATA_REPLY.test(text) ? noticeHtmlFromJson(text) : null;
  if (fromJson) return { html: fromJson, scan: false, warnings };
  if (/^[\s[]{0,80}\{\s*"/.test(text))
    warnings.push('it is JSON with no notice in it; it may be a list, an error or cut short');
  if (!MARKUP.test(text)) return { html: textToHtml(text), scan: false, warnings };
  return { html: text, scan: false, warnings: [...warnings, ...truncationWarning(text)] };
}
