import { cellAt, endCol } from './grid.ts';
import { pairUp } from './pairs.ts';
import type { Clues } from './syntax.ts';
import type { Cell, Grid } from './types.ts';

const KINDS = ['caption', 'header', 'data', 'pairs'] as const;
export type RowKind = (typeof KINDS)[number];

const sum = (cells: Cell[], term: (cell: Cell) => number) => cells.reduce((total, cell) => total + term(cell), 0);

function fits(row: Cell[], clues: Clues): Record<RowKind, number> {
  const lean = sum(row, (cell) => clues(cell).lean);
  const first = row[0] ? clues(row[0]).lean : 0;
  if (row.length < 2) return { caption: 2, header: -Infinity, data: 1.5, pairs: 0 };
  return {
    caption: -Infinity,
    header: lean - sum(row.slice(1), (cell) => (cell.text ? 0 : 1)),
    data: -lean + first + Math.abs(first),
    pairs: pairUp(row, clues).score,
  };
}

function step(from: RowKind | undefined, to: RowKind, above: Cell[], row: Cell[]): number {
  const aligned = row.every((cell) => cellAt(above, cell.col)?.col === cell.col) && above.length === row.length;
  const nested = row.length > above.length && above.every((cell) => cellAt(row, endCol(cell) - 1));
  if (to === 'caption') return from === 'header' ? -3 : 0;
  if (to === 'header') {
    if (from === 'header') return nested ? 1 : -6;
    return from === undefined || from === 'caption' ? 1.5 : aligned ? -5 : -1;
  }
  if (to === 'data') return from === 'header' || from === 'data' ? (aligned ? 0.3 : -1) : -Infinity;
  if (from === 'header') return nested ? -1 : -8;
  return from === 'data' ? (aligned ? -5 : -1) : 0;
}

/** The likeliest kind of each row, given its cells and the row above (Viterbi's algorithm). */
export function rowKinds({ rows }: Grid, clues: Clues): RowKind[] {
  interface Reading {
    kind?: RowKind;
    score: number;
    before?: Reading;
  }
  const best = (readings: Reading[]) => readings.reduce((a, b) => (b.score > a.score ? b : a));
  let readings: Reading[] = [{ score: 0 }];
  rows.forEach((row, index) => {
    const fit = fits(row, clues);
    const above = rows[index - 1] ?? [];
    readings = KINDS.map((kind) =>
      best(
        readings.map((before) => ({
          kind,
          before,
          score: before.score + step(before.kind, kind, above, row) + fit[kind],
        })),
      ),
    );
  });
  const kinds: RowKind[] = [];
  for (let at: Reading | undefined = best(readings); at?.kind; at = at.before) kinds.push(at.kind);
  return kinds.reverse();
}
