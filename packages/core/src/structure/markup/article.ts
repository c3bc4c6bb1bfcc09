import { createHash } from 'node:crypto';
import { onceEach, sumOf } from '../../collections.ts';
import { PAGE_EDGE, SIDE_BAR } from '../../page/furniture.ts';
import { DOCUMENT_FILE } from '../identity.ts';
import { countNoticeSigns } from '../subject.ts';
import { fromWords, words } from '../vocabulary.ts';
import type { RowBlock } from './blocks.ts';
import type { Box, Outline, Piece } from './outline.ts';
import { joinPieces, textOf } from './text.ts';

/** What a page says in its own words: its text without menus, lists of links, dialogs and footer. */
export interface Article {
  lines: string[];
  /** Characters in lines long enough to be sentences or labelled values. */
  proseLength: number;
  hasSentence: boolean;
  /** Whether it shows when it was published, by whom or how often read, or links to the articles before and after. */
  hasByline: boolean;
  noticeSigns: number;
  /** The names of the documents that it links to. */
  files: string[];
}

const FOOTER = words('footer');
const BREADCRUMB = words('breadcrumb');
const NEIGHBOUR = words('neighbour');
const CLOCK = words('clock');
const bylinePattern = fromWords(() => new RegExp(String.raw`${words('byline').source()}\s?[:：】\]]`));
const counterPattern = fromWords(() => new RegExp(String.raw`${words('counter').source()}[\s:：(（[]{0,4}\d*`, 'g'));
/** Headers, forms and dialogs, whose text changes while the article does not. */
const WIDGET = /bottom|header|(?<![a-z])top|login|search|modal|dialog|popup|\bmask|\bhid(?:e|den)\b/;
const CHROME_NAME = new RegExp([SIDE_BAR, PAGE_EDGE, WIDGET].map(({ source }) => source).join('|'));
const ARTICLE_NAME = /art|news|detail|content|info|tit/;
const CHROME_TAGS = new Set(['footer', 'nav', 'aside', 'button', 'marquee', 'dialog', 'template']);
const MAX_CHROME_TEXT = 400;
const MIN_PROSE_LINE = 12;
const OWN_TEXT_LENGTH = 200;

/** `blocks` are lists of links, whose summaries should not pass for the page's own text. */
export function readArticle(outline: Outline, blocks: RowBlock[]): Article {
  const isLeftOut = piecesLeftOut(outline, blocks);
  const own: Piece[] = [];
  let startsLine = false;
  for (const [index, piece] of outline.pieces.entries()) {
    startsLine ||= piece.gap === 'line';
    if (isLeftOut[index] || piece.anchor?.attributes.href !== undefined) continue;
    own.push(startsLine && piece.gap !== 'line' ? { ...piece, gap: 'line' } : piece);
    startsLine = false;
  }

  const isOwnLine = (line: string) => line.length > 200 || !(FOOTER.occurIn(line) || BREADCRUMB.occurIn(line));
  const lines = joinPieces(own)
    .split('\n')
    .map((line) => line.trim())
    .filter(isOwnLine);
  const prose = lines.filter((line) => line.length >= MIN_PROSE_LINE);
  const text = lines.join('\n');
  const documents = outline.boxes.filter((box) => isDocumentLink(box) && !isLeftOut[box.firstPiece]);
  return {
    lines,
    proseLength: sumOf(prose, (line) => line.length),
    hasSentence: lines.some((line) => line.includes('。')) || prose.some((line) => line.split(/[，；]/, 3).length > 2),
    hasByline: bylinePattern().test(text) || NEIGHBOUR.occurIn(text),
    noticeSigns: countNoticeSigns(text),
    files: documents.map((box) => textOf(outline, box)),
  };
}

/** The same, before any list of links has been looked for. */
export const articleOf = onceEach((outline: Outline) => readArticle(outline, []));

/** A few of a notice's labels make up for half of the length. */
export const hasOwnText = ({ proseLength, noticeSigns }: Article): boolean =>
  proseLength >= OWN_TEXT_LENGTH / (noticeSigns >= 3 ? 2 : 1);

export const contentDigest = (content: string | Buffer): string =>
  createHash('sha256').update(content).digest('hex').slice(0, 32);

/** Whether a line tells when the page was published or how often read, or leads to the next article. */
export const isByline = (line: string): boolean =>
  bylinePattern().test(line) || line.search(counterPattern()) === 0 || CLOCK.occurIn(line) || NEIGHBOUR.occurIn(line);

export function fingerprintOf({ lines, files }: Article): string {
  const steady = lines.filter((line) => line.length > 60 || !(CLOCK.occurIn(line) || NEIGHBOUR.occurIn(line)));
  return contentDigest([steady.join('\n').replace(counterPattern(), ''), ...files].join('').replace(/\s+/g, ''));
}

export function piecesLeftOut(outline: Outline, blocks: RowBlock[] = []): Uint8Array {
  const isLeftOut = piecesOfChrome(outline).slice();
  for (const { firstPiece, endPiece, leadsToPages } of blocks)
    if (leadsToPages) isLeftOut.fill(1, firstPiece, endPiece);
  return isLeftOut;
}

const piecesOfChrome = onceEach((outline: Outline): Uint8Array => {
  const isLeftOut = new Uint8Array(outline.pieces.length);
  for (let index = 1; index < outline.boxes.length; index += 1) {
    const box = outline.boxes[index]!;
    if (box.length > 0 && !isChrome(box, outline) && !isLinkRow(box, outline)) continue;
    isLeftOut.fill(1, box.firstPiece, box.endPiece);
    index = box.end - 1;
  }
  return isLeftOut;
});

/** A name is not enough: templates also call their whole page `top`, or never close their header. */
function isChrome({ tag, names, attributes, length, linkedLength }: Box, { root }: Outline): boolean {
  if (tag === 'select') return true;
  if (length - linkedLength > MAX_CHROME_TEXT || length === root.length) return false;
  if (CHROME_TAGS.has(tag) || 'hidden' in attributes || (attributes.style && /display:\s?none/i.test(attributes.style)))
    return true;
  return CHROME_NAME.test(names) && (!ARTICLE_NAME.test(names) || /foot|nav|menu/.test(names));
}

/** A link to another page with no more than its date or tag beside it. */
function isLinkRow({ tag, index, end, length, linkedLength }: Box, { boxes }: Outline): boolean {
  const unlinked = length - linkedLength;
  if (unlinked === 0 || unlinked > 24 || linkedLength < 8 || !/^(?:li|tr|dd)$/.test(tag)) return false;
  return !boxes.slice(index, Math.min(end, index + 20)).some(isDocumentLink);
}

const isDocumentLink = ({ tag, attributes }: Box): boolean => tag === 'a' && DOCUMENT_FILE.test(attributes.href ?? '');
