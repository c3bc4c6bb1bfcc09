import type { DocumentBlock, DocumentCell } from './html.ts';

export interface CellPlace {
  row: number;
  col: number;
}

/** The first and the last of the cells that are shown as one. */
export type Merge = [CellPlace, CellPlace];

function textOf(value: unknown): string {
  // A sheet's times have no zone, and the library gives them as UTC.
  if (value instanceof Date) {
    const minute = new Date(Math.round(value.getTime() / 60_000) * 60_000);
    return minute.toISOString().slice(0, 16).replace('T00:00', '').replace('T', ' ');
  }
  // Excel shows 15 digits; the rest is noise from binary fractions.
  if (typeof value === 'number') return String(Number(value.toPrecision(15)));
  return typeof value === 'string' || typeof value === 'boolean' ? String(value) : '';
}

/** Whether a number format shows 0.85 as 85%. A sign in quotes, or escaped, is only written after the number. */
export const isPercentFormat = (format: string): boolean => format.replace(/"[^"]*"|\\./g, '').includes('%');

export const asPercentage = (share: number): string => `${textOf(share * 100)}%`;

export function sheetBlocks(data: unknown[][], merges: Merge[]): DocumentBlock[] {
  const rows = data.map((row) => row.map((value): DocumentCell | null => ({ text: textOf(value) })));
  for (const [first, last] of merges) {
    const cell = rows[first.row]?.[first.col];
    if (!cell) continue;
    const covered = rows.slice(first.row, last.row + 1);
    for (const row of covered) row.fill(null, first.col, last.col + 1);
    const colspan = Math.min(last.col + 1, rows[first.row]!.length) - first.col;
    rows[first.row]![first.col] = { ...cell, rowspan: covered.length, colspan };
  }
  const blocks: DocumentBlock[] = [];
  let table: DocumentCell[][] | undefined;
  for (const row of rows) {
    const cells = row.filter((cell) => cell !== null);
    const filled = cells.filter((cell) => cell.text);
    // Lines above the header are a title or notes.
    if (!table && filled.length < 2 && cells.every(({ rowspan = 1 }) => rowspan === 1)) {
      for (const line of filled[0]?.text.split('\n') ?? []) blocks.push(line);
    } else {
      if (!table) blocks.push((table = []));
      table.push(cells);
    }
  }
  return blocks;
}
