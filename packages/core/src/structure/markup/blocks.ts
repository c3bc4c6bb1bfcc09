import { groupBy, shareOf } from '../collections.ts';
import { dateOfRow, mayHoldDate } from '../dates.ts';
import { DOCUMENT_FILE } from '../identity.ts';
import type { Row, RowContext } from '../types.ts';
import { looksLikeColumn, looksLikeEntry } from '../url-pattern.ts';
import { words } from '../vocabulary.ts';
import { closest, outlineOf, type Box, type Outline } from './outline.ts';
import { readRow, type MarkupRow } from './row.ts';
import { callsIn, handlerOf, isClickable } from './targets.ts';
import { phrasesOf, textOf } from './text.ts';

/** A run of like rows: a list, a sidebar, or one panel of a home page. */
export interface Block {
  rows: MarkupRow[];
  container: Box;
  firstPiece: number;
  endPiece: number;
  isDated: boolean;
  /** Whether its heading or markup calls it a sidebar, a ranking or related reading. */
  isAside: boolean;
  /** Its claim to be the page's main list. */
  weight: number;
}

const ASIDE_HEADING = words('aside-heading');
const NEIGHBOUR = words('neighbour');
const FOOTER = words('footer');
const ASIDE_NAME =
  /sidebar|aside|(?<![a-z_-])side(?![a-z])|\bhot|rank|recommend|related|tuijian|xiangguan|marquee|friend|footer|(?<![a-z])nav|menu/;
const NEVER_ROWS = new Set(['option', 'select', 'html', 'body', 'head', '']);
const MAX_ROW_LENGTH = 700;
const MAX_LONE_ROW_EXTRAS = 80;
/** Below this, a text is more likely a menu entry than a title. */
const ENTRY_SCORE = 8;

/** Finds every run of rows, from the leaves up: an element that holds a list is not itself a row. */
export function findBlocks(outline: Outline, context: RowContext): Block[] {
  const holdsList = new Set<Box>();
  const holdsTitleLink = new Set<Box>();
  const datePieces = outline.pieces.filter(({ text }) => mayHoldDate(text));
  const holdsDate = new Set(datePieces.map(({ box }) => box));
  const blocks: Block[] = [];
  const mayBeRow = (box: Box) =>
    box.length >= 2 && box.length <= MAX_ROW_LENGTH && !holdsList.has(box) && !NEVER_ROWS.has(box.tag);

  for (const box of outline.boxes.toReversed()) {
    for (const siblings of box.children.length > 1 ? groupBy(box.children.filter(mayBeRow), ({ tag }) => tag) : []) {
      const likely = siblings.filter(
        (row) => holdsTitleLink.has(row) || (holdsDate.has(row) && row.endPiece - row.firstPiece > 1),
      );
      const rows = likely.length > 1 ? readRows(outline, box, siblings, context) : [];
      if (rows.length > 1 && isList(rows)) {
        blocks.push(blockOf(outline, box, rows));
        holdsList.add(box);
      }
    }
    if (isClickable(box) && Math.max(box.length, box.attributes.title?.length ?? 0) >= ENTRY_SCORE)
      holdsTitleLink.add(box);
    for (const marked of [holdsList, holdsTitleLink, holdsDate])
      if (box.parent && marked.has(box)) marked.add(box.parent);
  }

  const isTaken = new Uint8Array(outline.boxes.length);
  for (const { box } of blocks.flatMap(({ rows }) => rows)) isTaken.fill(1, box.index, box.end);
  for (const piece of datePieces) {
    const box = closest(piece.box, (each) => each.linkedLength >= 4 || isClickable(each), 3);
    const row =
      box && !isTaken[box.index] && !isTaken[piece.box.index] && !holdsList.has(box)
        ? loneRow(outline, box, context)
        : null;
    if (box) isTaken[box.index] = 1;
    if (row) blocks.push(blockOf(outline, row.box.parent ?? row.box, [row]));
  }
  return joinNeighbours(
    outline,
    blocks.sort((a, b) => a.firstPiece - b.firstPiece),
  );
}

export const heaviest = (blocks: Block[]): Block | undefined => blocks.toSorted((a, b) => b.weight - a.weight)[0];

/** The main rows of a piece of markup. */
export function rowsOfMarkup(html: string, context: RowContext): Row[] {
  return heaviest(findBlocks(outlineOf(html), context))?.rows.map(({ row }) => row) ?? [];
}

function readRows(outline: Outline, parent: Box, siblings: Box[], context: RowContext): MarkupRow[] {
  let rows = siblings.map((box) => readRow(outline, box, context)).filter((row) => row !== null);
  rows = rows.filter(({ box }) => !NEIGHBOUR.occurIn(outline.pieces[box.firstPiece]?.text ?? ''));
  // Headers, pagers and column links share the rows' tag, but lack what the rows have.
  if (shareOf(rows, ({ link }) => link) >= 0.5) rows = rows.filter(({ link }) => link);
  if (shareOf(rows, ({ row }) => row.url) >= 0.5) rows = rows.filter(({ row }) => row.url ?? row.date);
  if (shareOf(rows, ({ row }) => row.date) < 0.5) addDatesBetween(outline, parent, rows, context.now);
  const isEntry = ({ row, score }: MarkupRow) =>
    row.date ?? (row.url && (score >= 2 * ENTRY_SCORE || looksLikeEntry(row.url)));
  if (shareOf(rows, ({ row }) => row.date) >= 0.5) rows = rows.filter(isEntry);
  return rows;
}

/** For rows with no element of their own, such as anchors parted by `<br>`, or `dt` and `dd`. */
function addDatesBetween({ pieces }: Outline, parent: Box, rows: MarkupRow[], now: Date): void {
  const dateIn = (from: number, to: number) =>
    to - from > 12
      ? null
      : dateOfRow(
          phrasesOf(pieces.slice(from, to)).map(({ text }) => text),
          now,
        );
  const after = rows.map(({ box }, index) =>
    dateIn(box.endPiece, rows[index + 1]?.box.firstPiece ?? Math.min(parent.endPiece, box.endPiece + 3)),
  );
  const first = rows[0]?.box.firstPiece ?? 0;
  const leading = dateIn(Math.max(parent.firstPiece, first - 2), first);
  const dates = leading && !after.at(-1) ? [leading, ...after] : after;
  if (shareOf(dates, Boolean) < 0.6) return;
  for (const [index, { row }] of rows.entries()) row.date ??= dates[index] ?? null;
}

function isList(rows: MarkupRow[]): boolean {
  const isDated = shareOf(rows, ({ row }) => row.date) >= 0.6;
  const titled = shareOf(rows, ({ score }) => score >= ENTRY_SCORE);
  if (shareOf(rows, ({ link }) => link) < 0.5) {
    const isAlike = new Set(rows.map(({ box }) => box.children.length)).size <= 2;
    return (
      rows.length >= 3 &&
      isDated &&
      isAlike &&
      titled >= 0.8 &&
      shareOf(rows, ({ box }) => box.endPiece - box.firstPiece > 1) === 1
    );
  }
  const urls = rows.flatMap(({ row }) => row.url ?? []);
  if (urls.length > 0 && new Set(urls).size < Math.max(2, urls.length / 2)) return false;
  if (rows.some(({ row }) => FOOTER.occurIn(row.title)) && !isDated) return false;
  // The cells of one row are not a list, though several be links.
  const isOneKind = new Set(urls.map((url) => url.replace(/=[^&]*|[\da-f-]{8,}|\d+/gi, ''))).size < urls.length;
  if (rows.length <= 3 && urls.length > 0 && !isOneKind && !rows.every(({ row }) => row.date)) return false;
  if (isDated) return true;
  if (shareOf(rows, ({ row }) => row.url && row.title.length <= 16 && looksLikeColumn(row.url)) >= 0.5) return false;
  const entries = shareOf(rows, ({ row }) => row.url && (looksLikeEntry(row.url) || DOCUMENT_FILE.test(row.url)));
  return shareOf(rows, ({ score }) => score >= 2.5 * ENTRY_SCORE) >= 0.5 || (titled >= 0.5 && entries >= 0.6);
}

/** A dated link with no like sibling: a list's only row, or a pinned one. */
function loneRow(outline: Outline, box: Box, context: RowContext): MarkupRow | null {
  if (box.length > MAX_ROW_LENGTH) return null;
  const lone = readRow(outline, box, context);
  if (!lone?.row.date || !lone.link || NEIGHBOUR.occurIn(textOf(outline, box))) return null;
  const { title, url } = lone.row;
  const isMostlyTitle = box.length - title.length < MAX_LONE_ROW_EXTRAS || box.tag === 'li';
  const isLinked =
    lone.link.tag === 'a' || url !== null || callsIn(handlerOf(lone.link)).some(({ values }) => values.length > 0);
  const isOwnTitle = lone.link.length >= Math.min(title.length, 8) || (box.tag === 'tr' && url !== null);
  return isMostlyTitle && isLinked && isOwnTitle && (lone.score >= 2 * ENTRY_SCORE || (url && looksLikeEntry(url)))
    ? lone
    : null;
}

function blockOf(outline: Outline, container: Box, rows: MarkupRow[]): Block {
  const firstPiece = rows[0]?.box.firstPiece ?? 0;
  const heading = outline.pieces
    .slice(Math.max(0, firstPiece - 2), firstPiece)
    .filter(({ text }) => text.trim().length <= 8);
  const isNamedAside = (box: Box) =>
    box.length < outline.root.length * 0.7 &&
    (box.tag === 'aside' || box.tag === 'marquee' || ASIDE_NAME.test(box.names));
  const isAside =
    heading.some(({ text }) => ASIDE_HEADING.occurIn(text)) || closest(container, isNamedAside, 4) !== null;
  const isDated = shareOf(rows, ({ row }) => row.date) >= 0.5;
  const score = rows.reduce((sum, row) => sum + Math.min(row.score, 25) + 5, 0);
  const weight = score * (isDated ? 2.5 : 1) * (isAside ? 0.2 : 1);
  return { rows, container, firstPiece, endPiece: rows.at(-1)?.box.endPiece ?? 0, isDated, isAside, weight };
}

/** Joins a list that the template breaks up, every five rows or after its pinned ones. */
function joinNeighbours(outline: Outline, blocks: Block[]): Block[] {
  const runs: Block[][] = [];
  for (const block of blocks) {
    const last = runs.at(-1)?.at(-1);
    if (last && continues(last, block)) runs.at(-1)?.push(block);
    else runs.push([block]);
  }
  return runs.map((run) =>
    run.length === 1
      ? run[0]!
      : blockOf(
          outline,
          run[0]!.container,
          run.flatMap(({ rows }) => rows),
        ),
  );
}

function continues(before: Block, after: Block): boolean {
  const [a, b] = [before.container, after.container];
  const areCousins = a.parent?.parent === b.parent?.parent && a.parent?.attributes.class === b.parent?.attributes.class;
  const areNear = a === b || a.parent === b.parent || a.parent === b || b.parent === a || areCousins;
  return (
    areNear &&
    after.firstPiece === before.endPiece &&
    before.isDated === after.isDated &&
    (a.tag === b.tag || before.isDated)
  );
}
