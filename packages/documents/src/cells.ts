import { InputError } from '@bidmine/core/errors';
import type { FilledSheet, SheetCell } from '@bidmine/core/subscription';
import { decodeSheetFile } from '@bidmine/core/text-file';
import { read, SSF, utils, type CellObject, type WorkBook, type WorkSheet } from '@e965/xlsx';
import { decodeXML } from 'entities';
import { repack, unpackParts } from './archives/office.ts';
import { zipEntries } from './archives/zip.ts';
import { damaged, encrypted, oversized } from './errors.ts';
import { documentFormat, LIMITS } from './format.ts';

const MOST_COLUMNS = 200;
const OPTIONS = { cellNF: true, cellText: false, cellHTML: false, sheetStubs: true };

async function openWorkbook(bytes: Buffer): Promise<WorkBook> {
  const format = documentFormat(bytes);
  if (format === 'ole') return read(bytes, OPTIONS);
  if (format === 'zip')
    return read(await repack(await unpackParts(await zipEntries(bytes), /\.(?:xml|rels)$|^mimetype$/i)), OPTIONS);
  if (format) throw new InputError('it is not a spreadsheet; give an Excel or CSV file');
  // CSV, or a page or XML saved under an Excel name. Its values stay as written, or a project number would become a date.
  return read(decodeSheetFile(bytes), { ...OPTIONS, type: 'string', raw: true });
}

function cellOf({ t, v, z, f, l }: CellObject, date1904: boolean): SheetCell | undefined {
  const isDate = t === 'n' && SSF.is_date(String(z ?? ''));
  const shown = isDate ? SSF.format('yyyy-mm-dd', v, { date1904 }) : t === 'e' ? '' : String(v ?? '');
  const [, formulaLink, formulaText] = /^=?HYPERLINK\("([^"]+)"(?:[,;] ?"([^"]*)"\))?/i.exec(f ?? shown) ?? [];
  // CSV keeps a long number from being rounded by writing it ="…".
  const text = (formulaText ?? shown)
    .replace(/^="(.*)"$/, '$1')
    .replace(/[\p{Cc}\s]+/gu, ' ')
    .trim();
  const link = l ? decodeXML(l.Target) : formulaLink;
  return text || link ? { text, link } : undefined;
}

function filledRows(sheet: WorkSheet, date1904: boolean): FilledSheet['rows'] {
  const places = Object.keys(sheet).filter((key) => !key.startsWith('!'));
  const rows = new Map<number, FilledSheet['rows'][number]>();
  let filled = 0;
  for (const place of places) {
    const [{ r, c }, cell] = [utils.decode_cell(place), cellOf(sheet[place] as CellObject, date1904)];
    if (!cell || c >= MOST_COLUMNS) continue;
    if (++filled > LIMITS.sheetCells) throw oversized(`${LIMITS.sheetCells} cells`);
    const row = rows.get(r) ?? { number: r + 1, cells: [] };
    row.cells[c] = cell;
    rows.set(r, row);
  }
  return [...rows.values()].sort((a, b) => a.number - b.number);
}

/** The texts and links of a spreadsheet that a person gives us, in whichever form it was saved. */
export async function readSheets(bytes: Buffer): Promise<FilledSheet[]> {
  const book = await openWorkbook(bytes).catch((error: unknown) => {
    if (error instanceof InputError) throw error;
    throw /password|encrypt/i.test(String(error)) ? encrypted() : damaged(error);
  });
  const date1904 = Boolean(book.Workbook?.WBProps?.date1904);
  return Object.entries(book.Sheets).map(([name, sheet]) => ({ name, rows: filledRows(sheet, date1904) }));
}
