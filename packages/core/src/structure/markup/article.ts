import { createHash } from 'node:crypto';
import { DOCUMENT_FILE } from '../identity.ts';
import { bareWords, cleanTitle, MAX_TITLE_LENGTH, tidy, titleScore } from '../titles.ts';
import { words } from '../vocabulary.ts';
import type { Block } from './blocks.ts';
import type { Box, Outline, Piece } from './outline.ts';
import { joinPieces, textOf } from './text.ts';

/** What a page says in its own words: its text without menus, lists of links and footer. */
export interface Article {
  lines: string[];
  /** Characters in lines long enough to be sentences or labelled values. */
  proseLength: number;
  /** Whether it shows when it was published, by whom or how often read, or links to the articles before and after. */
  hasByline: boolean;
  hasSentence: boolean;
  noticeSigns: number;
  /** The names of the documents that it links to. */
  files: string[];
}

const FOOTER = words('footer');
const BREADCRUMB = words('breadcrumb');
const BYLINE = new RegExp(String.raw`${words('byline').source}\s?[:：】\]]`);
const NEIGHBOUR = words('neighbour');
const CLOCK = words('clock');
const COUNTER = new RegExp(String.raw`${words('counter').source}[\s:：(（[]{0,4}\d*`, 'g');
const LABEL = words('notice-label').source;
/** A label before a colon, or alone in its cell. In a law or a news story the same words are parts of sentences. */
const NOTICE_LABEL = new RegExp(
  String.raw`(${LABEL})(?:[^\n:：，。、]{0,5}[:：]|(?<=^.{0,12})[^\n，。；]{0,4}$)`,
  'gm',
);
const NOTICE_PHRASE = words('notice-phrase');
const CHROME_NAME = /foot|bottom|copyright|header|(?<![a-z])(?:nav|top)|menu|sidebar|login|search|crumb/;
const CHROME_TAGS = new Set(['footer', 'nav', 'aside', 'select', 'button', 'marquee']);
const HEADLINE_NAME = /tit|headline|\bbt\b|biaoti/;
const MAX_CHROME_TEXT = 400;
const MIN_PROSE_LINE = 12;

/** `blocks` are lists of links whose summaries should not pass for the page's own text. */
export function readArticle(outline: Outline, blocks: Block[] = []): Article {
  const { pieces, boxes } = outline;
  const isLeftOut = new Uint8Array(pieces.length);
  for (const { firstPiece, endPiece, rows } of blocks) {
    if (rows.some(({ link, row }) => link && !DOCUMENT_FILE.test(row.url ?? '')))
      isLeftOut.fill(1, firstPiece, endPiece);
  }
  for (let index = 1; index < boxes.length; index += 1) {
    const box = boxes[index]!;
    if (!isChrome(box, outline) && !isLinkRow(box, outline)) continue;
    isLeftOut.fill(1, box.firstPiece, box.endPiece);
    index = box.end - 1;
  }

  const own: Piece[] = [];
  let startsLine = false;
  for (const [index, piece] of pieces.entries()) {
    startsLine ||= piece.gap === 'line';
    if (isLeftOut[index] || (piece.anchor && 'href' in piece.anchor.attributes)) continue;
    own.push(startsLine ? { ...piece, gap: 'line' } : piece);
    startsLine = false;
  }
  const lines = joinPieces(own)
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line.length > 200 || !(FOOTER.occurIn(line) || BREADCRUMB.occurIn(line)));
  const text = lines.join('\n');

  return {
    lines,
    proseLength: lines.reduce((sum, line) => sum + (line.length >= MIN_PROSE_LINE ? line.length : 0), 0),
    hasByline: BYLINE.test(text) || NEIGHBOUR.occurIn(text),
    hasSentence: lines.some((line) => line.length >= MIN_PROSE_LINE && /[。；]|，.*，/.test(line)),
    noticeSigns: countNoticeSigns(text),
    files: boxes.filter((box) => isDocumentLink(box) && !isLeftOut[box.firstPiece]).map((box) => textOf(outline, box)),
  };
}

/** A link to another page with no more than its date or tag beside it. */
function isLinkRow(box: Box, { boxes }: Outline): boolean {
  const unlinked = box.length - box.linkedLength;
  if (unlinked === 0 || unlinked > 24 || box.linkedLength < 8 || !/^(?:li|tr|dd)$/.test(box.tag)) return false;
  return !boxes.slice(box.index, Math.min(box.end, box.index + 20)).some(isDocumentLink);
}

const isDocumentLink = ({ tag, attributes }: Box): boolean => tag === 'a' && DOCUMENT_FILE.test(attributes.href ?? '');

/** A name is not enough: templates also call their whole page `top`, or never close their header. */
function isChrome(box: Box, { root }: Outline): boolean {
  if (!CHROME_TAGS.has(box.tag) && !(box.names && CHROME_NAME.test(box.names))) return false;
  if (box.tag === 'select') return true;
  const isArticlePart = /art|news|detail|content|info|tit/.test(box.names) && !/foot|nav|menu/.test(box.names);
  return box.length - box.linkedLength <= MAX_CHROME_TEXT && box.length < root.length && !isArticlePart;
}

export function countNoticeSigns(text: string): number {
  const compact = text.replace(/[^\S\n]+/g, '');
  const labels = new Set([...compact.matchAll(NOTICE_LABEL)].map((match) => match[1]));
  return labels.size + Number(NOTICE_PHRASE.occurIn(compact));
}

export const digestOf = (content: string | Buffer): string =>
  createHash('sha256').update(content).digest('hex').slice(0, 32);

export function fingerprintOf({ lines, files }: Article): string {
  const steady = lines.filter((line) => line.length > 60 || !(CLOCK.occurIn(line) || NEIGHBOUR.occurIn(line)));
  return digestOf([steady.join('\n').replace(COUNTER, ''), ...files].join('').replace(/\s+/g, ''));
}

/** The headline, from headings, names, `<title>` and the link that led here together. */
export function headlineOf(outline: Outline, linkTitle = ''): string | null {
  const pageTitle = bareWords(outline.title);
  const linkStart = bareWords(linkTitle).slice(0, 10);
  let best = { text: '', rank: 0 };
  for (const box of outline.boxes) {
    if (box.tag === 'meta' && /^ArticleTitle$/i.test(box.attributes.name ?? '') && box.attributes.content)
      return tidy(box.attributes.content);
    if (box.length < 4 || box.length > MAX_TITLE_LENGTH || box.linkedLength > box.length / 2) continue;
    const emphasis = emphasisOf(box);
    if (emphasis === 0 || box.children.some((child) => child.length > 3 && /^(?:h\d|div|p)$/.test(child.tag))) continue;
    const text = cleanTitle(textOf(outline, box));
    const bare = bareWords(text);
    if (BREADCRUMB.occurIn(text) || BYLINE.test(text) || /^[^、.]{1,3}[、.．]|[:：]$/.test(text)) continue;
    const echoes =
      Number(bare.length >= 6 && pageTitle.startsWith(bare)) +
      Number(linkStart.length >= 4 && bare.includes(linkStart));
    const rank = (Math.min(titleScore(text), 20) + 1) * (emphasis + 2 * echoes);
    if (rank > best.rank) best = { text, rank };
  }
  const fromTitle = tidy(outline.title.slice(0, MAX_TITLE_LENGTH).split(/[_|]|\s[-–—]\s|-(?=\D)/)[0] ?? '');
  return (best.rank >= titleScore(fromTitle) ? best.text : fromTitle) || null;
}

function emphasisOf({ tag, names, attributes }: Box): number {
  if (tag === 'h1') return 4;
  if (tag === 'h2' || tag === 'h3' || (names && HEADLINE_NAME.test(names))) return 2.5;
  return /^(?:h[4-6]|b|strong|caption)$/.test(tag) || (tag === 'font' && 'size' in attributes) ? 1 : 0;
}
