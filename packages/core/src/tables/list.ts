import { columnRecords, fieldsOfRow, withColumnLean } from './form.ts';
import { cellAt, endCol } from './grid.ts';
import { mean, runsOf } from './measures.ts';
import { readDataRow } from './pairs.ts';
import { announcesLabels, squeezed, type Clues } from './syntax.ts';
import type { Cell, TableField, TableRecord } from './types.ts';
import { vocabulary } from './vocabulary.ts';

/** The mean lean at which a column holds labels: by itself, and where its header or its figures suggest so. */
export const LABEL_LEAN = { alone: 1, suggested: -0.8, transposed: 1 };
const DEEPEST_HEADER = 8;

interface List {
  headers: Cell[][];
  body: Cell[][];
  clues: Clues;
}

const filled = (cells: Cell[]) => cells.filter((cell) => cell.text);

const headersOver = ({ headers }: List, { col }: Cell): Cell[] =>
  filled([...new Set(headers.slice(-DEEPEST_HEADER).flatMap((row) => cellAt(row, col) ?? []))]);

const isTotal = (cell: Cell) => vocabulary().totals.has(squeezed(cell).slice(0, 2));

function columnsOf({ body }: List): Cell[][] {
  const cells = filled([...new Set(body.flat())]).sort((a, b) => a.col - b.col);
  return runsOf(cells, ({ col }) => col);
}

/** The cells that name their rows: in a cross table, a list of terms, or a row of totals. */
function rowLabels(list: List): Set<Cell> {
  const { headers, body, clues } = list;
  const columns = columnsOf(list);
  const isFigure = (cell: Cell) => clues(cell).syntax === 'number';
  const figures = mean(columns.slice(1).flat(), (cell) => Number(!isFigure(cell))) < 0.5;
  const labels = new Set<Cell>();
  columns.forEach((column, index) => {
    const header = cellAt(headers.at(-1)!, column[0]!.col);
    const leading = header === headers.at(-1)![0];
    const afterSerial = index === 1 && columns[0]!.every(isFigure);
    const announced = announcesLabels(header) && (leading || index < columns.length - 1);
    const lean = mean(column, (cell) => clues(cell).lean);
    const suggested = leading ? figures || announced : announced && !afterSerial && lean > 0;
    if (suggested ? lean > LABEL_LEAN.suggested : (leading || (afterSerial && announced)) && lean > LABEL_LEAN.alone) {
      for (const cell of column) if (!isFigure(cell)) labels.add(cell);
    }
  });
  for (const row of body) {
    const [first] = filled(row);
    if (first && (isTotal(first) || (first.col === 0 && clues(first).lean > 1.5))) labels.add(first);
  }
  return labels;
}

/** How often neighbours have the same syntax, or nothing if there are none to compare. */
function likeness(lines: Cell[][], clues: Clues): number | undefined {
  const alike = lines.flatMap((line) =>
    line.slice(1).map((cell, at) => clues(cell).syntax === clues(line[at]!).syntax),
  );
  return alike.length > 0 ? mean(alike, Number) : undefined;
}

/** Whether the labels on the left are the attributes. Values of one attribute are alike, so that shows which way they run. */
function isTransposed(list: List, labels: Set<Cell>): boolean {
  const { headers, body, clues } = list;
  const leads = body.flatMap((row) => row.find((cell) => labels.has(cell)) ?? []);
  if (leads.length * 2 <= body.length || mean(leads, (cell) => clues(cell).lean) < LABEL_LEAN.transposed) return false;
  const isValue = (cell: Cell) => cell.col > leads[0]!.col && !labels.has(cell) && clues(cell).syntax !== 'empty';
  const across = likeness(
    body.map((row) => row.filter(isValue)),
    clues,
  );
  const down =
    likeness(
      columnsOf(list).map((column) => column.filter(isValue)),
      clues,
    ) ?? 1;
  if (across === undefined) return down < 1 || announcesLabels(cellAt(headers.at(-1)!, leads[0]!.col));
  return across > down;
}

function transposedRecords(list: List, caption: Cell | null): TableRecord[] {
  const rows = list.body.map((cells) => fieldsOfRow(cells).filter(({ path }) => path.length > 0));
  const records = columnRecords(rows, caption);
  if (records.length === 1) return [{ ...records[0]!, layout: 'form' }];
  // The header over a column says which record it is, such as 第一中标候选人.
  const corner = headersOver(list, list.body[0]![0]!);
  for (const { fields } of records) {
    const narrowest = fields.reduce((a, b) => (b.cell.col > a.cell.col ? b : a));
    fields.unshift(...headersOver(list, narrowest.cell).map((cell) => ({ path: corner, cell })));
  }
  return records;
}

function rowRecords(list: List, labels: Set<Cell>, caption: Cell | null): TableRecord[] {
  const records: TableRecord[] = [];
  const paths = new Map<number, Cell[]>();
  const pathOf = (cell: Cell) => paths.get(cell.col) ?? paths.set(cell.col, headersOver(list, cell)).get(cell.col)!;
  let heading = caption;
  for (const row of list.body) {
    if (isAcross(row, list)) {
      heading = row[0]!;
      continue;
    }
    if (isFormRow(row, labels, list)) {
      records.push({ layout: 'form', caption: null, fields: fieldsOfRow(row) });
      continue;
    }
    const fields: TableField[] = [];
    let name: Cell | undefined;
    for (const cell of row) {
      const path = pathOf(cell);
      if (cell.role === 'attribute' && !labels.has(cell)) name = cell;
      else fields.push({ path: name && pathOf(name).at(-1) === path.at(-1) ? [...path, name] : path, cell });
    }
    records.push({ layout: 'row', caption: heading, fields });
  }
  return records;
}

/** A label whose one value runs under several headers has nothing to do with them. */
function isFormRow(row: Cell[], labels: Set<Cell>, { headers }: List): boolean {
  const [label, value] = row;
  if (row.length !== 2 || !labels.has(label!) || isTotal(label!)) return false;
  return cellAt(headers.at(-1)!, value!.col) !== cellAt(headers.at(-1)!, endCol(value!) - 1);
}

const isAcross = (row: Cell[], { headers }: List) => row.length === 1 && row[0]!.colspan > headers.at(-1)![0]!.colspan;

/** Splits rows that stand under headers. */
export function splitList(headers: Cell[][], body: Cell[][], caption: Cell | null, clues: Clues): TableRecord[] {
  const list = { headers, body, clues };
  const columnClues = withColumnLean(body, clues);
  for (const cells of body) {
    readDataRow(cells, headers.at(-1)!, columnClues).roles.forEach((role, index) => (cells[index]!.role = role));
  }
  const labels = rowLabels(list);
  for (const cell of labels) cell.role = 'attribute';
  // A header that spans down into the rows stays one, unless it reads as a value.
  for (const cell of headers.at(-1)!) if (clues(cell).lean >= 0) cell.role = 'attribute';
  return isTransposed(list, labels) ? transposedRecords(list, caption) : rowRecords(list, labels, caption);
}
