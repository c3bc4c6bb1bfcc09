import { posix } from 'node:path';
import { Parser } from 'htmlparser2';
import readWorkbook from 'read-excel-file/node';
import { repack, type Parts } from './archives/office.ts';
import { oversized } from './errors.ts';
import { LIMITS, type ReadDocument } from './format.ts';
import { toHtml } from './html.ts';
import { asPercentage, isPercentFormat, sheetBlocks, type Merge, type CellPlace } from './sheet.ts';

/** What the library leaves out: which cells are merged or percentages, and how far the sheet reaches before it is laid out. */
interface SheetShape {
  merges: Merge[];
  percentages: CellPlace[];
  area: number;
}

function eachTag(xml: Buffer | undefined, visit: (name: string, attributes: Record<string, string>) => void): void {
  const onopentag = (name: string, attributes: Record<string, string>) =>
    visit(name.slice(name.indexOf(':') + 1), attributes);
  new Parser({ onopentag }, { xmlMode: true }).end(xml?.toString() ?? '');
}

function placeOf(reference = ''): CellPlace {
  const [, letters = 'A', digits = '1'] = /^([A-Z]+)(\d+)$/.exec(reference) ?? [];
  const col = Array.from(letters).reduce((sum, letter) => sum * 26 + Number.parseInt(letter, 36) - 9, 0);
  return { row: Number(digits) - 1, col: col - 1 };
}

/** For each style of cell, whether it shows a percentage. */
function percentStyles(xml: Buffer | undefined): boolean[] {
  // Excel's own formats, 0% and 0.00%, are not written out.
  const formats = new Set<string | undefined>(['9', '10']);
  const styles: boolean[] = [];
  let areCellStyles = false;
  eachTag(xml, (name, { numFmtId, formatCode = '' }) => {
    if (name === 'numFmt' && !areCellStyles && isPercentFormat(formatCode)) formats.add(numFmtId);
    areCellStyles ||= name === 'cellXfs';
    if (name === 'xf' && areCellStyles) styles.push(formats.has(numFmtId));
  });
  return styles;
}

function sheetShape(xml: Buffer | undefined, isPercentStyle: boolean[]): SheetShape {
  const merges: Merge[] = [];
  const percentages: CellPlace[] = [];
  let [height, width] = [0, 0];
  let reference: string | undefined;
  eachTag(xml, (name, attributes) => {
    if (name === 'c') reference = attributes.r;
    if (name === 'c' && reference && isPercentStyle[Number(attributes.s)]) percentages.push(placeOf(reference));
    if (name === 'v' || name === 'is') {
      const { row, col } = placeOf(reference);
      [height, width] = [Math.max(height, row + 1), Math.max(width, col + 1)];
    } else if (name === 'mergeCell') {
      const [first, last] = (attributes.ref ?? '').split(':');
      merges.push([placeOf(first), placeOf(last ?? first)]);
    }
  });
  return { merges, percentages, area: height * width };
}

function sheetShapes(parts: Parts): Map<string, SheetShape> {
  const paths = new Map<string | undefined, string>();
  eachTag(parts.get('xl/_rels/workbook.xml.rels'), (_, { Id, Target = '' }) => {
    paths.set(Id, posix.resolve('/xl', Target).slice(1));
  });
  const shapes = new Map<string, SheetShape>();
  const styles = percentStyles(parts.get('xl/styles.xml'));
  eachTag(parts.get('xl/workbook.xml'), (tag, { name = '', 'r:id': id }) => {
    if (tag === 'sheet') shapes.set(name, sheetShape(parts.get(paths.get(id) ?? ''), styles));
  });
  return shapes;
}

function blocksOf(data: unknown[][], shape: SheetShape | undefined) {
  for (const { row, col } of shape?.percentages ?? []) {
    const cells = data[row];
    if (typeof cells?.[col] === 'number') cells[col] = asPercentage(cells[col]);
  }
  return sheetBlocks(data, shape?.merges ?? []);
}

export async function readXlsx(parts: Parts): Promise<ReadDocument> {
  const shapes = sheetShapes(parts);
  const area = [...shapes.values()].reduce((sum, shape) => sum + shape.area, 0);
  if (area > LIMITS.sheetCells) throw oversized(`${LIMITS.sheetCells} cells`);
  const sheets = await readWorkbook(await repack(parts));
  const html = toHtml(sheets.flatMap(({ sheet, data }) => blocksOf(data, shapes.get(sheet))));
  return { format: 'xlsx', html, scanned: html === '' && parts.has('xl/drawings/drawing1.xml') };
}
