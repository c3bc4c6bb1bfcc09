import type { Reply } from '../../page/reply.ts';
import { isFileReply } from '../analyse.ts';
import { unwrap } from '../data/unwrap.ts';
import { dateOfRow, hasFullDate } from '../dates.ts';
import { noticeHtmlFromJson } from '../json-notice.ts';
import { articleOf, isByline, piecesLeftOut } from '../markup/article.ts';
import { closest, outlineOf, outlineOfReply, textOfReply, type Box, type Outline } from '../markup/outline.ts';
import { hasOwnCode, shellSigns } from '../markup/shell.ts';
import { hasAddress } from '../markup/targets.ts';
import { joinPieces, piecesOf, textOf } from '../markup/text.ts';
import { countNoticeSigns } from '../subject.ts';
import { bareWords, namerOf } from '../titles.ts';
import { words } from '../vocabulary.ts';
import { DOWNLOAD_ADDRESS, downloadsOf, FILE_NAME } from './downloads.ts';
import { wholeTextControl } from './parts.ts';

/** A file, picture or link that may be all the body that a notice has. */
interface Thing {
  name: string;
  address: string;
  isFile: boolean;
  /** Whether it stands in an element named as the place for the text. */
  isInBody: boolean;
}

/** What a row's page shows, set against the row's title. */
export interface Look {
  /** The row's title. */
  title: string;
  /** The reply is a document or a picture. */
  isFile: boolean;
  /** The line that gives the row's title. */
  heading: string | null;
  /** Whether that line, or `<title>`, gives it. */
  isNamed: boolean;
  pageTitle: string;
  day: string | null;
  /** Its own lines but for the heading, byline, buttons and labels with no value. */
  lines: string[];
  things: Thing[];
  hasPassword: boolean;
  hasScripts: boolean;
  /** The place for the text is empty, and a script seems meant to fill it. */
  awaitsScript: boolean;
}

const PAGE_TOOL = words('page-tool');
const LOADING = words('loading');
const OWN_CASE = words('own-case');
const BODY_NAME = /(?:content|zoom|body|text|txt|detail|article|editor|zhengwen|(?<![a-z])con|(?<![a-z])nr)(?: |$)/;
const DECORATION =
  /templ|skin|theme|logo|icon|qr|ewm|erweima|loading|print|share|banner|beian|blank|spacer|captcha|\.gif/i;
const SENTENCE_MARK = /[。，；：]/g;
const LONGEST_BYLINE = 120;
const LONGEST_LABEL = 12;
const LONGEST_TEASER = 600;
const MOST_LINES_READ = 400;

const marksIn = (text: string): number => text.match(SENTENCE_MARK)?.length ?? 0;
const isBareLabel = (line = '：') => line.length <= LONGEST_LABEL && (/[:：]$/.test(line) || isLabel(line));
const isLabel = (line: string) => !/[:：]./.test(line) && countNoticeSigns(line) > 0;

function isFurniture(line: string): boolean {
  if (line.includes('{{') || !/\p{L}{2}/u.test(line)) return true;
  if (line.length > LONGEST_BYLINE || line.includes('。')) return false;
  const isTool = PAGE_TOOL.occurIn(line) && bareWords(line).length <= LONGEST_LABEL && !OWN_CASE.occurIn(line);
  return (isTool || isByline(line) || (line.length < 20 && LOADING.occurIn(line))) && countNoticeSigns(line) <= 1;
}

function ownLines(lines: string[], isHeading: (line: string) => boolean): string[] {
  const headingAt = lines.findIndex(isHeading);
  const mayBeBody = (line: string, index: number) =>
    index > headingAt || line.includes('。') || countNoticeSigns(line) > 0;
  const own = lines.filter((line, index) => mayBeBody(line, index) && !isHeading(line));
  return own.filter((line, index) => !isFurniture(line) && !(isBareLabel(line) && isBareLabel(own[index + 1])));
}

/** The files, pictures and links among some elements, leaving out those of menus, sidebars and footers. */
function thingsIn(outline: Outline, boxes: Box[], holders: Set<Box>): Thing[] {
  const isLeftOut = piecesLeftOut(outline);
  const downloads = downloadsOf(outline);
  const isThing = (box: Box) =>
    box.tag === 'img' || (box.tag === 'a' && hasAddress(box)) || downloads.has(box.attributes);
  return boxes.filter(isThing).flatMap((box): Thing[] => {
    const { tag, attributes, names } = box;
    const download = downloads.get(attributes);
    const address = download?.address ?? attributes['data-src'] ?? attributes.src ?? (download ? '' : attributes.href);
    const name = download?.name ?? textOf(outline, box);
    const isInBody = closest(box, (around) => holders.has(around), 8) !== null;
    const isFile = Boolean(download) || (tag === 'a' && [name, address ?? ''].some(namesFile));
    const isInChrome = closest(box, ({ length }) => length > 0, 8);
    const isAside =
      isInChrome !== null && isLeftOut.subarray(isInChrome.firstPiece, isInChrome.endPiece).every(Boolean);
    if (!address || (isAside && !isInBody)) return [];
    const isPicture = tag === 'img' && !DECORATION.test(`${names} ${address.slice(0, 200).replace(/;base64.*/, '')}`);
    const isOnlyLink = isInBody && !isAside && /^https?:\/\/[^/]+\/./.test(address) && tag === 'a';
    return isFile || isPicture || isOnlyLink ? [{ name, address, isFile, isInBody }] : [];
  });
}

const namesFile = (text: string): boolean => FILE_NAME.test(text) || DOWNLOAD_ADDRESS.test(text);

function awaitsScript(outline: Outline, holders: Box[], lines: string[]): boolean {
  const isUnfilled = (box: Box) =>
    box.end - box.index <= 3 && (box.length === 0 || (box.length < 20 && LOADING.occurIn(textOf(outline, box))));
  const empty = holders.filter(
    (box) => isUnfilled(box) && box.children.every(({ tag }) => /^(?:p|div|span)$/.test(tag)),
  );
  if (empty.length === 0 || lines.some((line) => line.includes('。') && OWN_CASE.occurIn(line))) return false;
  const isNamedByScript = ({ attributes }: Box) =>
    outline.scripts.some(({ source }) => source.includes(attributes.id ?? attributes.class ?? ''));
  if (shellSigns(outline) !== null && empty.some(isNamedByScript)) return true;
  return hasOwnCode(outline) && holders.every(isUnfilled);
}

function awaitsPress(outline: Outline, lines: string[]): boolean {
  const control = lines.join('').length <= LONGEST_TEASER && wholeTextControl(outline);
  return Boolean(control && !hasAddress(control));
}

function outlineOfNotice(reply: Reply): Outline {
  if (isFileReply(reply)) return outlineOf('');
  const text = textOfReply(reply);
  return unwrap(text) === undefined ? outlineOfReply(reply, text) : outlineOf(noticeHtmlFromJson(text) ?? '');
}

export function lookAt(reply: Reply, title: string, now = new Date()): Look {
  const outline = outlineOfNotice(reply);
  const names = namerOf(title);
  const isHeading = (line: string) =>
    line.length <= title.length + 60 &&
    !line.includes('。') &&
    names(line) &&
    marksIn(line) <= marksIn(title) &&
    line.split(title, 4).length < 4;
  const shown = articleOf(outline).lines.slice(0, MOST_LINES_READ);
  const pieces = outline.pieces.slice(0, 2 * MOST_LINES_READ).filter(({ anchor }) => !anchor?.attributes.href);
  const headingPiece = pieces.find(({ text }) => isHeading(text.trim()));
  const below = outline.boxes.slice(headingPiece ? headingPiece.box.index + 1 : 0);
  const isHolder = ({ tag, names }: Box) => BODY_NAME.test(names) && /^(?:div|td|section|article)$/.test(tag);
  const holders = headingPiece ? below.filter((box) => isHolder(box) && !/foot|head|nav|menu/.test(box.names)) : [];

  let lines = ownLines(shown, isHeading);
  // A short text may sit in an element that is hidden until a click, or that is named like a part of the template.
  if (lines.length === 0 && holders[0])
    lines = ownLines(joinPieces(piecesOf(outline, holders[0]).filter(({ anchor }) => !anchor)).split('\n'), isHeading);
  const dated = shown.find((line) => hasFullDate(line) && (isByline(line) || !/\p{L}{2}/u.test(line)));
  return {
    title,
    isFile: isFileReply(reply),
    heading: shown.find(isHeading) ?? headingPiece?.text.trim() ?? null,
    isNamed: headingPiece !== undefined || [outline.title, shown.slice(0, 3).join(''), ...shown].some(names),
    pageTitle: outline.title.trim(),
    day: (dated && dateOfRow([dated], now)?.slice(0, 10)) || null,
    lines,
    things: thingsIn(outline, below, new Set(holders)),
    hasPassword: outline.boxes.some(({ attributes }) => attributes.type === 'password'),
    hasScripts: outline.scripts.some(({ box }) => box.tag === 'script'),
    awaitsScript: awaitsScript(outline, holders, lines) || awaitsPress(outline, lines),
  };
}
