import { cellAt } from './grid.ts';
import type { Cell } from './types.ts';

export const sum = <Item>(items: Item[], term: (item: Item) => number): number =>
  items.reduce((total, item) => total + term(item), 0);

export const mean = <Item>(items: Item[], term: (item: Item) => number): number =>
  sum(items, term) / (items.length || 1);

/** Splits items into runs of neighbours with the same key. */
export function runsOf<Item>(items: Item[], keyOf: (item: Item) => unknown): Item[][] {
  const runs: Item[][] = [];
  let key: unknown;
  for (const item of items) {
    const next = keyOf(item);
    if (runs.length > 0 && next === key) runs.at(-1)!.push(item);
    else runs.push([item]);
    key = next;
  }
  return runs;
}

/** Whether each cell of a row starts where one of another row does, so that it divides the table no more finely. */
export const followsColumns = (row: Cell[], other: Cell[]): boolean =>
  row.every((cell) => cellAt(other, cell.col)?.col === cell.col);
