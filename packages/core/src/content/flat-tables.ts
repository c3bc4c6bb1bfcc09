import { patternOf } from '../dictionary/lexicon.ts';
import { isKnown, matchLabel } from '../dictionary/match.ts';
import type { Dictionary } from '../dictionary/types.ts';
import { readValues } from '../dictionary/value.ts';
import type { Block, Row } from './blocks.ts';
import { splitNumbering } from './line-pairs.ts';

const MOST_COLUMNS = 20;
const FEWEST_COLUMNS = 3;

const textAt = (blocks: Block[], index: number) => {
  const block = blocks[index];
  return block?.kind === 'line' && block.role === undefined ? block.text : undefined;
};

function headersAt(blocks: Block[], start: number, dictionary: Dictionary): string[] {
  const headers: string[] = [];
  for (
    let text = textAt(blocks, start);
    text && headers.length < MOST_COLUMNS;
    text = textAt(blocks, start + headers.length)
  ) {
    if (text.length > 24 || /[:：。]$|^\d|^[一二三四五六七八九十]+、/.test(text) || headers.includes(text)) break;
    const known = isKnown(text, dictionary);
    if (headers.length === 0 ? !known : !known && !patternOf(dictionary, 'label.header').test(text)) break;
    headers.push(text);
  }
  return headers;
}

function rowOf(headers: string[], values: (string | undefined)[]): Row {
  const cells = headers.map((header, column) => ({ path: [header], text: values[column] ?? '', repeated: false }));
  const text = cells.map((cell) => `${cell.path[0]} ${cell.text}`).join('\t');
  return { kind: 'row', text, linkLength: 0, caption: '', cells };
}

/**
 * Empty cells leave no line, and cells of several lines leave more, so counting alone goes astray. A record is
 * found by its anchor, a column whose values can be told on sight: a serial number or an organisation.
 */
function anchorOf(
  headers: string[],
  dictionary: Dictionary,
): { column: number; fits: (text: string, row: number) => boolean } | undefined {
  if (patternOf(dictionary, 'row.serial').test(headers[0] ?? ''))
    return { column: 0, fits: (text, row) => text === String(row + 1) };
  for (const [column, header] of headers.entries()) {
    const field = matchLabel(header, dictionary)[0]?.field;
    if (field?.type !== 'organisation' || patternOf(dictionary, 'label.rankHeader').test(header)) continue;
    return { column, fits: (text) => !/\d号/.test(text) && readValues(text, field, dictionary).length > 0 };
  }
  return undefined;
}

function readRows(
  blocks: Block[],
  start: number,
  headers: string[],
  dictionary: Dictionary,
): { rows: Row[]; end: number } {
  const isValue = (index: number) => {
    const text = textAt(blocks, index);
    if (text === undefined || isKnown(text, dictionary)) return false;
    const { level } = splitNumbering(text);
    return (
      level !== 1 && !(text.length < 30 && (/[:：]$/.test(text) || patternOf(dictionary, 'label.heading').test(text)))
    );
  };
  let limit = start;
  while (isValue(limit)) limit++;
  const values = blocks.slice(start, limit).map(({ text }) => text);
  const width = headers.length;
  const anchor = anchorOf(headers, dictionary);
  const rows: Row[] = [];
  if (!anchor) {
    if (values.length % width !== 0) return { rows, end: start };
    for (let at = 0; at < values.length; at += width) rows.push(rowOf(headers, values.slice(at, at + width)));
    return { rows, end: limit };
  }
  let at = 0;
  const anchorFrom = (from: number, row: number) => {
    const window = values.slice(from, from + 2 * width);
    const expected = at + (row > rows.length ? width : 0) + anchor.column;
    if (anchor.fits(values[expected] ?? '', row) && expected >= from) return expected;
    const offset = window.findIndex((text) => anchor.fits(text, row));
    return offset < 0 ? undefined : from + offset;
  };
  for (let found = anchorFrom(0, 0); found !== undefined && (rows.length > 0 || found <= anchor.column + 1);) {
    const first = found - anchor.column;
    const next = anchorFrom(found + 2, rows.length + 1);
    const end = next === undefined ? Math.min(values.length, first + width) : next - anchor.column;
    rows.push(
      rowOf(
        headers,
        headers.map((_, column) =>
          first + column >= at && first + column < Math.max(end, found! + 1) ? values[first + column] : undefined,
        ),
      ),
    );
    [at, found] = [Math.max(end, found + 1), next];
  }
  return { rows, end: start + at };
}

/** Rebuilds the tables that a conversion to text left as one cell a line: a run of headers, then their values. */
export function rebuildTables(blocks: Block[], dictionary: Dictionary): Block[] {
  const rebuilt: Block[] = [];
  for (let index = 0; index < blocks.length;) {
    const headers = headersAt(blocks, index, dictionary);
    const table =
      headers.length >= FEWEST_COLUMNS ? readRows(blocks, index + headers.length, headers, dictionary) : undefined;
    if (!table?.rows.length) {
      rebuilt.push(blocks[index++]!);
      continue;
    }
    const view = [headers, ...table.rows.map(({ cells }) => cells.map(({ text }) => text))].map((texts) =>
      texts.map((text) => ({ text, rowspan: 1, colspan: 1 })),
    );
    for (const row of table.rows) rebuilt.push({ ...row, table: view });
    index = table.end;
  }
  return rebuilt;
}
