import { rowKinds } from './bands.ts';
import { cellAt } from './grid.ts';
import { pairUp } from './pairs.ts';
import { readClues } from './syntax.ts';
import type { Cell, Grid, TableOptions, TableRecord } from './types.ts';

/** Gives each cell its role, and returns the records. */
export function splitTable(grid: Grid, options: TableOptions): TableRecord[] {
  const clues = readClues(grid.cells, options);
  const kinds = rowKinds(grid, clues);
  const records: TableRecord[] = [];
  let caption: Cell | null = null;
  let headers: Cell[][] = [];
  grid.rows.forEach((row, index) => {
    const kind = kinds[index];
    if (kind === 'caption' || kind === 'header') for (const cell of row) cell.role = 'attribute';
    if (kind === 'caption') caption = row[0] ?? null;
    else if (kind === 'header') headers = kinds[index - 1] === 'header' ? [...headers, row] : [row];
    else if (kind === 'data') {
      const pathOf = (cell: Cell) => [...new Set(headers.flatMap((header) => cellAt(header, cell.col) ?? []))];
      records.push({ layout: 'row', caption, fields: row.map((cell) => ({ path: pathOf(cell), cell })) });
    } else {
      if (kinds[index - 1] !== 'pairs') records.push({ layout: 'form', caption, fields: [] });
      const { roles } = pairUp(row, clues);
      let path: Cell[] = [];
      row.forEach((cell, place) => {
        cell.role = roles[place]!;
        if (cell.role === 'value') records.at(-1)!.fields.push({ path, cell });
        else path = roles[place - 1] === 'attribute' ? [...path, cell] : [cell];
      });
    }
  });
  return records;
}
