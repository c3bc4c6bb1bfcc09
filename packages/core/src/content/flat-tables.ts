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

function rowOf(headers: string[], values: string[]): Row {
  const cells = headers.map((header, column) => ({ path: [header], text: values[column] ?? '', repeated: false }));
  const text = cells.map((cell) => `${cell.path[0]} ${cell.text}`).join('\t');
  return { kind: 'row', text, linkLength: 0, caption: '', cells };
}

/** A column whose values can be told on sight: a serial number or an organisation. */
interface Anchor {
  column: number;
  fits: (text: string, row: number) => boolean;
}

function anchorOf(headers: string[], dictionary: Dictionary): Anchor | undefined {
  if (patternOf(dictionary, 'row.serial').test(headers[0]!))
    return { column: 0, fits: (text, row) => text === String(row + 1) };
  for (const [column, header] of headers.entries()) {
    const field = matchLabel(header, dictionary)[0]?.field;
    if (field?.type !== 'organisation' || patternOf(dictionary, 'label.rankHeader').test(header)) continue;
    return { column, fits: (text) => !/\d号/.test(text) && readValues(text, field, dictionary).length > 0 };
  }
  return undefined;
}

/** The lines from `start` up to the next label or heading. */
function valuesAt(blocks: Block[], start: number, dictionary: Dictionary): string[] {
  const values: string[] = [];
  for (let text = textAt(blocks, start); text !== undefined; text = textAt(blocks, start + values.length)) {
    const isHeading = text.length < 30 && (/[:：]$/.test(text) || patternOf(dictionary, 'label.heading').test(text));
    if (isHeading || isKnown(text, dictionary) || splitNumbering(text).level === 1) break;
    values.push(text);
  }
  return values;
}

/**
 * Where each record starts among the values. An empty cell leaves no line and a long one leaves several, so counting
 * goes astray, and an anchor is looked for near where the count expects it.
 */
function recordStarts(values: string[], width: number, anchor: Anchor | undefined): number[] {
  if (!anchor)
    return values.length % width === 0 ? Array.from({ length: values.length / width }, (_, row) => row * width) : [];
  const starts: number[] = [];
  for (let [earliest, expected] = [0, 0]; ;) {
    const near = Array.from({ length: starts.length > 0 ? 2 * width : 2 }, (_, step) => earliest + step);
    const start = [expected, ...near].find((at) => anchor.fits(values[at + anchor.column] ?? '', starts.length));
    if (start === undefined) return starts;
    starts.push(start);
    [earliest, expected] = [start + 2, start + width];
  }
}

function recordsOf(values: string[], width: number, anchor: Anchor | undefined): { records: string[][]; used: number } {
  const starts = recordStarts(values, width, anchor);
  const used = starts.length > 0 ? Math.min(values.length, starts.at(-1)! + width) : 0;
  const recordAt = (start: number, row: number) =>
    values.slice(start, Math.max(starts[row + 1] ?? used, start + (anchor?.column ?? 0) + 1));
  return { records: starts.map(recordAt), used };
}

/** Rebuilds the tables that a conversion to text left as one cell a line: a run of headers, then their values. */
export function rebuildTables(blocks: Block[], dictionary: Dictionary): Block[] {
  const rebuilt: Block[] = [];
  for (let index = 0; index < blocks.length;) {
    const headers = headersAt(blocks, index, dictionary);
    const { records, used } =
      headers.length < FEWEST_COLUMNS
        ? { records: [], used: 0 }
        : recordsOf(
            valuesAt(blocks, index + headers.length, dictionary),
            headers.length,
            anchorOf(headers, dictionary),
          );
    if (records.length === 0) {
      rebuilt.push(blocks[index++]!);
      continue;
    }
    const table = [headers, ...records].map((texts) => texts.map((text) => ({ text, rowspan: 1, colspan: 1 })));
    for (const record of records) rebuilt.push({ ...rowOf(headers, record), table });
    index += headers.length + used;
  }
  return rebuilt;
}
