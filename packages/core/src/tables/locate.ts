import type { Cell, Grid } from './types.ts';

const MIN_RATIO = 0.5;
/** A cell this long, in this many lines, holds an article and not a value. */
const ARTICLE = { length: 300, lines: 8 };

const isArticle = ({ text }: Cell) => text.length >= ARTICLE.length && text.split('\n').length >= ARTICLE.lines;

/** The share of a cell's content that informs: text does; links, pictures, controls and nested tables do not. */
function effectiveShare(cell: Cell): number {
  if (cell.kind === 'table' || !cell.text || isArticle(cell)) return 0;
  return 1 - cell.linkLength / cell.text.length;
}

/**
 * The effective information ratio: how much of the content is on the subject, with each filled cell counting once.
 * A cell with no neighbour in its row relates nothing to anything, so it counts as layout.
 */
export function informationRatio({ rows }: Grid): number {
  let [effective, total] = [0, 0];
  for (const row of rows) {
    const filled = row.filter((cell) => cell.text || cell.kind !== 'text');
    total += filled.length;
    if (row.length > 1) for (const cell of filled) effective += effectiveShare(cell);
  }
  return total === 0 ? 0 : effective / total;
}

export const isTopic = ({ cells }: Grid, ratio: number): boolean =>
  ratio >= MIN_RATIO && cells.filter((cell) => cell.text).length > 1;
