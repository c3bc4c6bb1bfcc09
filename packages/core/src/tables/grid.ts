import { isTag, type Element } from 'domhandler';
import { firstAtLeast } from '../collections.ts';
import { InputError } from '../errors.ts';
import { readContent } from './cell.ts';
import type { Cell, Grid } from './types.ts';

const MAX_SPAN = 10_000;
/** For all the tables of a page together. A cell counts once for each place in the grid that it covers. */
export const MAX_CELLS = 1_000_000;

/** How many more cells the page may have. */
export interface Allowance {
  cells: number;
}

function spend(allowance: Allowance, cells: number): void {
  allowance.cells -= cells;
  if (allowance.cells < 0)
    throw new InputError(`the tables have over ${MAX_CELLS} cells, counting spans; split the file`);
}

function readSpan(element: Element, name: 'rowspan' | 'colspan'): number {
  const written = element.attribs[name];
  if (written === undefined) return 1;
  const span = Number.parseInt(written, 10);
  if (span > MAX_SPAN) throw new InputError(`a table cell has a ${name} over the limit of ${MAX_SPAN}`);
  // As in browsers, rowspan="0" reaches the last row.
  if (span === 0 && name === 'rowspan') return Infinity;
  return span >= 1 ? span : 1;
}

const childrenNamed = ({ children }: Element, name: RegExp) =>
  children.filter(isTag).filter((child) => name.test(child.name));

/** The cells as they are written, row by row. */
function writtenRows(table: Element, allowance: Allowance): Cell[][] {
  const rows = childrenNamed(table, /^t(?:head|body|foot)$/).flatMap((group) => childrenNamed(group, /^tr$/));
  return rows.map((tr, row) =>
    childrenNamed(tr, /^t[dh]$/).map((element) => {
      spend(allowance, 1);
      const [rowspan, colspan] = [readSpan(element, 'rowspan'), readSpan(element, 'colspan')];
      const { kind, text, linkLength, emphasised } = readContent(element);
      return { element, row, col: 0, rowspan, colspan, kind, text, linkLength, emphasised, role: 'value' };
    }),
  );
}

/** Gives each cell of a row the first free column, between the cells that span down from above. */
function placeRow(written: Cell[], carried: Cell[]): Cell[] {
  const placed: Cell[] = [];
  let col = 0;
  let next = 0;
  for (const cell of written) {
    for (let above = carried[next]; above && above.col <= col; above = carried[++next]) {
      placed.push(above);
      col = endCol(above);
    }
    cell.col = col;
    cell.colspan = Math.min(cell.colspan, (carried[next]?.col ?? Infinity) - col);
    placed.push(cell);
    col = endCol(cell);
  }
  return placed.concat(carried.slice(next));
}

/** Lays a table out as a browser would, except that spans are cut short where cells would overlap. */
export function readGrid(table: Element, allowance: Allowance = { cells: MAX_CELLS }): Grid {
  const written = writtenRows(table, allowance);
  const cells = written.flat();
  for (const cell of cells) {
    cell.rowspan = Math.min(cell.rowspan, written.length - cell.row);
    spend(allowance, cell.rowspan * cell.colspan - 1);
  }
  let above: Cell[] = [];
  const rows = written.map((own, row) => {
    const carried = above.filter((cell) => cell.row + cell.rowspan > row);
    return (above = placeRow(own, carried));
  });
  return { cells, rows, width: cells.reduce((width, cell) => Math.max(width, endCol(cell)), 0) };
}

/** The first column after a cell. */
export const endCol = (cell: Cell): number => cell.col + cell.colspan;

/** The cell of a row that covers a column. */
export function cellAt(row: Cell[], col: number): Cell | undefined {
  const cell = row[firstAtLeast(row, col + 1, endCol)];
  return cell && cell.col <= col ? cell : undefined;
}

/** Whether each cell of a row starts where one of another row does, so that it divides the table no more finely. */
export const followsColumns = (row: Cell[], other: Cell[]): boolean =>
  row.every((cell) => cellAt(other, cell.col)?.col === cell.col);
