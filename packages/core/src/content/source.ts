import { InputError } from '../errors.ts';
import { decodeReply } from '../page/decode.ts';
import type { Reply } from '../page/reply.ts';
import { noticeHtmlFromJson } from '../structure/json-notice.ts';
import type { AttachedFile } from './files/add.ts';
import { textToHtml } from './plain-text.ts';

/** A page, a text, a JSON reply or a document, as HTML. */
export interface Source {
  html: string;
  /** A document that is only pictures of pages. */
  scan: boolean;
  /** A file or a plain text, which may be a whole tender document. */
  isDocument?: boolean;
  /** It holds pictures of pages that have yet to be read. */
  wantsOcr?: boolean;
  /** An archive's documents, the likeliest first. `html` is all of them. */
  members?: AttachedFile[];
  warnings: string[];
}

const MAX_PAGE_MEGABYTES = 20;
const SAMPLE = 20_000;
/** JSON, JSONP or XML. */
const DATA_REPLY = /^\s*(?:[{[]|<\?xml|[\w$.]{1,80}\()/;
const MARKUP = /<(?:!doctype|html|head|body|div|p|table|span|br|h[1-6]|meta|ul|tr|td|font|section|pre|a)[\s>/]/i;
/** Bytes that the encoding has no letter for; GBK read as Latin-1; UTF-8 punctuation read as GBK. */
const GARBLED = /\ufffd|[\u00a1-\u00ff]{4}|锟斤拷|[锛銆鐨]/g;
const JSON_START = /^[\s[]{0,80}\{\s*"/;
// oxlint-disable-next-line no-control-regex
const CONTROLS = /[\0-\x08\x0e-\x1a]/g;

const countIn = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;

function textOf(reply: Reply): string {
  if (reply.bytes.length > MAX_PAGE_MEGABYTES * 2 ** 20) {
    throw new InputError(`it is over the limit of ${MAX_PAGE_MEGABYTES} MB for a page`);
  }
  const text = decodeReply(reply);
  if (text.trim() === '') throw new InputError('it is empty');
  const start = text.slice(0, SAMPLE);
  if (countIn(start, CONTROLS) > start.length / 50) {
    throw new InputError('it is binary, not a page, a text or a document; for UTF-16 text, add --encoding utf-16le');
  }
  return text;
}

/** A stray tag or two does not make a text a page. */
function isMarkup(text: string): boolean {
  const start = text.slice(0, SAMPLE);
  return MARKUP.test(text) && (/^\s*</.test(start) || countIn(start, /<[a-z]/gi) >= countIn(start, /\n/g) / 4);
}

function encodingWarning(text: string): string[] {
  const sample = text.slice(-2 * SAMPLE);
  const garbled = sample.match(GARBLED) ?? [];
  if (garbled.length < 5 || garbled.length < countIn(sample, /[^\0-~]/g) / 100) return [];
  const likely = garbled.some((mark) => /\p{Script=Han}/u.test(mark)) ? 'utf-8' : 'gbk';
  return [`the text is garbled, so its encoding was probably misread; try --encoding ${likely}`];
}

function truncationWarning(html: string): string[] {
  const endsInsideTag = /<[a-z/][^<>]*$/i.test(html.slice(-500));
  const neverCloses = /<(?:html|body)[\s>]/i.test(html.slice(0, SAMPLE)) && !/<\/(?:html|body)\s*>/i.test(html);
  return endsInsideTag || neverCloses ? ['the page seems cut short, so fields may be missing; save it again'] : [];
}

/** Throws an InputError for what is empty, binary, damaged or past a limit. */
export function sourceOfText(reply: Reply): Source {
  const text = textOf(reply);
  const warnings = encodingWarning(text);
  const fromJson = DATA_REPLY.test(text) ? noticeHtmlFromJson(text) : null;
  if (fromJson) return { html: fromJson, scan: false, warnings };
  if (JSON_START.test(text)) warnings.push('it is JSON with no notice in it: a list, an error, or a reply cut short');
  if (!isMarkup(text)) return { html: textToHtml(text), scan: false, isDocument: true, warnings };
  return { html: text, scan: false, warnings: [...warnings, ...truncationWarning(text)] };
}
