import type { ResultReader } from '@bidmine/store/read-only';
import { stringify } from 'csv-stringify/sync';
import stringWidth from 'string-width';
import { printable, printJsonText, printLine } from './output.ts';

/** A table's columns are measured over this much of it at a time. */
const BLOCK_CHARACTERS = 2 ** 21;
const WIDEST_ON_TERMINAL = 60;

const isNumber = (json: string) => /^[-\d]/.test(json);
const isString = (json: string) => json.startsWith('"');

function textOf(json: string): string {
  if (json === 'null') return '';
  return isString(json) ? (JSON.parse(json) as string).replace(/\r\n?/g, '\n') : json;
}

/** A join may give two columns one name, and an object would keep only one of them. */
function distinctNames(columns: string[]): string[] {
  const names = new Set<string>();
  for (const column of columns) {
    let name = column;
    for (let count = 2; names.has(name) || (name !== column && columns.includes(name)); count++)
      name = `${column}_${count}`;
    names.add(name);
  }
  return [...names];
}

export const printJsonLines: ResultReader = async (columns, rows) => {
  const keys = distinctNames(columns).map((name) => JSON.stringify(name));
  for await (const row of rows)
    await printJsonText(`{${row.map((json, index) => `${keys[index]}:${json}`).join(',')}}`);
};

function csvLine(row: string[]): string {
  const cast = { string: (json: string) => ({ value: textOf(json), escape_formulas: isString(json) }) };
  return stringify([row], { cast, eof: false, quoted_match: /\n/ });
}

export const printCsv: ResultReader = async (columns, rows) => {
  await printLine(csvLine(columns.map((name) => JSON.stringify(name))));
  for await (const row of rows) await printLine(csvLine(row));
};

interface Cell {
  text: string;
  width: number;
  alignRight: boolean;
}

function shorten(text: string): string {
  const characters = Array.from(text.slice(0, 2 * WIDEST_ON_TERMINAL + 1));
  if (stringWidth(characters.join('')) <= WIDEST_ON_TERMINAL && text.length <= 2 * WIDEST_ON_TERMINAL) return text;
  let width = 0;
  return `${characters.filter((character) => (width += stringWidth(character)) < WIDEST_ON_TERMINAL).join('')}…`;
}

function cellOf(json: string, shortened: boolean): Cell {
  const whole = printable(textOf(json).replace(/[\n\t]/g, ' '));
  const text = shortened ? shorten(whole) : whole;
  return { text, width: stringWidth(text), alignRight: isNumber(json) };
}

function tableLine(cells: Cell[], widths: number[]): string {
  const padded = cells.map(({ text, width, alignRight }, index) => {
    const padding = ' '.repeat((widths[index] ?? width) - width);
    return alignRight ? padding + text : text + padding;
  });
  return padded.join('  ').trimEnd();
}

export const printTable: ResultReader = async (columns, rows) => {
  const shortened = process.stdout.isTTY && columns.length > 1;
  const header = columns.map((name) => cellOf(JSON.stringify(name), shortened));
  let widths = header.map(({ width }) => width);
  let block: Cell[][] = [];
  let characters = 0;
  let count = 0;

  async function printBlock(): Promise<void> {
    if (count === block.length) {
      await printLine(tableLine(header, widths));
      await printLine(widths.map((width) => '-'.repeat(width)).join('  '));
    }
    for (const cells of block) await printLine(tableLine(cells, widths));
    block = [];
    characters = 0;
  }

  for await (const row of rows) {
    const cells = row.map((json) => cellOf(json, shortened));
    widths = cells.map(({ width }, index) => Math.max(width, widths[index] ?? 0));
    block.push(cells);
    count++;
    characters += row.reduce((sum, json) => sum + json.length, 0);
    if (characters > BLOCK_CHARACTERS) await printBlock();
  }
  await printBlock();
  await printLine(`(${count} ${count === 1 ? 'row' : 'rows'})`);
};
