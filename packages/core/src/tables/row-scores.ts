import { cellAt } from './grid.ts';
import { followsColumns, mean, sum } from './measures.ts';
import { pairUp, readDataRow } from './pairs.ts';
import { announcesLabels, hasColon, isTotal, type Clues, type Syntax } from './syntax.ts';
import type { Cell, Role } from './types.ts';

/** A heading across the table, attributes over values, values under such attributes, or attributes beside values. */
export type RowKind = 'caption' | 'header' | 'data' | 'pairs';

/** One way of reading the rows above. */
export interface Context {
  kind: RowKind | 'start';
  /** The header row that is still in force. */
  header?: Cell[];
}

export type RowScores = Partial<Record<RowKind, (context: Context) => number>>;

// Scores are in the units of a cell's lean.
const REWARD = {
  firstHeader: 1,
  nestedHeader: 3,
  headerOverValues: 1,
  likeAbove: 0.3,
};
const COST = {
  unlikeAbove: 0.8,
  emptyHeader: 1.5,
  alternatingHeader: 4,
  unnamedHeader: 0.3,
  colonInHeader: 3,
  cornerOverAttribute: 4,
  stackedHeader: 5,
  laterHeader: 2,
  headerWithoutData: 6,
  misfitData: 3,
  /** For changing kind where the columns go on unchanged. */
  change: 4,
};

interface Neighbourhood {
  above: Cell[];
  row: Cell[];
  below: Cell[];
  /** The cells that start in this row. */
  own: Cell[];
  clues: Clues;
}

function syntaxAt(row: Cell[], { col }: Cell, clues: Clues): Syntax {
  const cell = cellAt(row, col);
  return cell ? clues(cell).syntax : 'empty';
}

/** Whether every second cell is less like an attribute than the one before it, as in a form. */
function alternates(cells: Cell[], clues: Clues): boolean {
  const falls = (cell: Cell, at: number) => at % 2 === 0 || clues(cell).lean < Math.min(1, clues(cells[at - 1]!).lean);
  return cells.length % 2 === 0 && cells.every(falls);
}

/** Whether the first column goes on with attributes, so that this row's first cell is one more of them. */
function startsLabelColumn({ row: [corner], below: [next], clues }: Neighbourhood): boolean {
  if (!corner || !next || next === corner || next.colspan < corner.colspan || announcesLabels(corner)) return false;
  return clues(next).lean >= 1.5;
}

function headerFit(neighbourhood: Neighbourhood): number {
  const { own, row, below, clues } = neighbourhood;
  const filled = own.filter((cell) => cell.text);
  const overValues = (cell: Cell) =>
    clues(cell).syntax === 'words' && !['words', 'empty'].includes(syntaxAt(below, cell, clues));
  return (
    sum(own, (cell) => clues(cell).lean) +
    REWARD.headerOverValues * mean(filled, (cell) => Number(overValues(cell))) * Math.min(own.length, 4) -
    COST.unnamedHeader * filled.filter((cell) => clues(cell).lean <= 0).length -
    COST.colonInHeader * own.filter((cell) => hasColon(cell.text)).length -
    (startsLabelColumn(neighbourhood) ? COST.cornerOverAttribute : 0) -
    COST.emptyHeader * own.filter((cell) => !cell.text && cell.col > 0).length -
    (own.length === row.length && row[0]!.text && alternates(row, clues) ? COST.alternatingHeader : 0)
  );
}

/** Values down a column are of one type. */
function likenessToAbove({ own, above, clues }: Neighbourhood): number {
  return sum(own.slice(1), (cell) => {
    const [syntax, over] = [clues(cell).syntax, syntaxAt(above, cell, clues)];
    if (syntax === 'empty' || over === 'empty') return 0;
    return syntax === over ? REWARD.likeAbove : -COST.unlikeAbove;
  });
}

/** Data may start with a label. At twice its lean, which undoes the cost of reading it as a value, data ties with pairs. */
function labelReward({ row, above, clues }: Neighbourhood, rolesAsPairs: Role[]): number {
  const lean = Math.max(0, clues(row[0]!).lean);
  // A total, or one label for several values, belongs under the headers that tell the values apart.
  if (isTotal(row[0]!) || (row.length > 2 && rolesAsPairs.lastIndexOf('attribute') === 0)) return lean * 2.1;
  // One value for several columns may be the middle of a transposed table.
  return lean * (row.length === 2 && above.length > 2 ? 1.9 : 1.5);
}

const ONE_CELL_ROW: RowScores = {
  caption: ({ kind }) => (kind === 'header' ? -COST.headerWithoutData : 0),
  data: ({ header }) => (header ? -0.5 : -Infinity),
};

/** How well each kind suits a row, after any reading of the rows above it. */
export function scoreRow(above: Cell[], row: Cell[], below: Cell[], cellClues: Clues): RowScores {
  if (row.length === 1) return ONE_CELL_ROW;
  const own = row.filter((cell) => cellAt(above, cell.col) !== cell);
  // A cell that spans down from above has had its say.
  const clues: Clues =
    own.length === row.length
      ? cellClues
      : (cell) => (cellAt(above, cell.col) === cell ? { ...cellClues(cell), lean: 0 } : cellClues(cell));
  const neighbourhood = { above, row, below, own, clues };
  const sameColumns = row.length === above.length && followsColumns(row, above);
  const subdivides = row.length > above.length && followsColumns(above, row);
  const changeCost = sameColumns ? COST.change : 0;
  const asHeader = below.length > 0 || row.length > 2 ? headerFit(neighbourhood) : -Infinity;
  const { score: asPairs, roles } = pairUp(row, clues);
  const asLabelled = labelReward(neighbourhood, roles);
  return {
    header({ kind }) {
      if (kind === 'start' || kind === 'caption') return asHeader + REWARD.firstHeader;
      if (kind !== 'header') return asHeader - COST.laterHeader - changeCost;
      return asHeader + (subdivides ? REWARD.nestedHeader : own.length < row.length ? 0 : -COST.stackedHeader);
    },
    data({ kind, header }) {
      if (!header) return -Infinity;
      const goesOn = kind === 'data';
      const fits = followsColumns(header, row) || (goesOn && (sameColumns || followsColumns(row, header)));
      const likeness = goesOn ? likenessToAbove(neighbourhood) : 0;
      return readDataRow(row, header, clues).score + asLabelled + likeness - (fits ? 0 : COST.misfitData);
    },
    pairs: ({ kind }) => (kind === 'header' ? -Infinity : asPairs - (kind === 'data' ? changeCost : 0)),
  };
}
