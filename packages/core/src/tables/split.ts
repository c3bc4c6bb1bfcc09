import { findBands } from './bands.ts';
import { splitForm } from './form.ts';
import { splitList } from './list.ts';
import { hasColon, readClues, type Clues } from './syntax.ts';
import type { Cell, Grid, TableOptions, TableRecord } from './types.ts';

const HEADING_LEAN = -2;

/** Rows of one cell are headings, but for a clear value, such as a passage, which belongs to the heading above it. */
function splitCaptions(cells: Cell[], clues: Clues): TableRecord[] {
  for (const cell of cells) if (clues(cell).lean > HEADING_LEAN) cell.role = 'attribute';
  return cells.flatMap((cell, index): TableRecord[] => {
    const heading = cells[index - 1];
    if (cell.role !== 'value' || heading?.role !== 'attribute') return [];
    return [{ layout: 'form', caption: null, fields: [{ path: [heading], cell }] }];
  });
}

const isFilled = (cell: Cell) => cell.text !== '' || cell.kind === 'table';

/** The rows less what only spaces them out: empty rows, margins round a wide cell, and colons in cells of their own. */
function meaningfulRows({ rows, width }: Grid): Cell[][] {
  return rows.flatMap((all, row) => {
    const cells = all.filter(({ text }) => text.length > 1 || !hasColon(text));
    const filled = cells.filter(isFilled);
    if (!filled.some((cell) => cell.row === row)) return [];
    return [filled.length === 1 && filled[0]!.colspan * 2 > width ? filled : cells];
  });
}

/** Gives each cell its role, and returns the records. */
export function splitTable(grid: Grid, options: TableOptions): TableRecord[] {
  const clues = readClues(grid, options);
  const records: TableRecord[][] = [];
  let caption: Cell | null = null;
  let headers: Cell[][] = [];
  for (const { kind, rows: band } of findBands(meaningfulRows(grid), clues)) {
    if (kind === 'caption') {
      records.push(splitCaptions(band.flat(), clues));
      caption = band.at(-1)![0]!;
    } else if (kind === 'header') {
      headers = band;
      for (const cell of band.flat()) cell.role = 'attribute';
    } else {
      records.push(kind === 'data' ? splitList(headers, band, caption, clues) : splitForm(band, caption, clues));
    }
  }
  return records.flat().filter(({ fields }) => fields.length > 0);
}
