import { Readable } from 'node:stream';
import type { Language } from '@bidmine/core/display';
import { YES_OR_NO } from '@bidmine/core/field-kinds';
import { labelOfRow, TEXTS } from '@bidmine/core/language';
import { MONEY_COLUMNS, type Report, type ReportColumn, type ReportRow } from '@bidmine/store/totals';
import type { CellValue, Sheet, SheetKind } from './columns.ts';
import { csvChunks } from './csv.ts';
import type { ExportFormat } from './formats.ts';
import { xlsxChunks } from './xlsx.ts';

const WIDE_COLUMNS: ReportColumn[] = ['title', 'label', 'name', 'buyer', 'suppliers', 'url'];
const TIME_COLUMNS: ReportColumn[] = ['publishedAt', 'contractEnd'];

function kindOf(column: ReportColumn, rows: ReportRow[]): SheetKind {
  if (MONEY_COLUMNS.includes(column)) return 'yuan';
  if (TIME_COLUMNS.includes(column)) return 'time';
  if (column === 'url') return 'link';
  return rows.some((row) => typeof row[column] === 'number') ? 'number' : 'text';
}

/** A report as a file. It has no row of totals, so a column's sum is the total. */
export function exportReport({ columns, rows }: Report, format: ExportFormat, language: Language = 'zh'): Readable {
  const { analysis } = TEXTS[language];

  function cellOf(value: ReportRow[ReportColumn]): CellValue {
    if (typeof value === 'boolean') return YES_OR_NO[value ? 'yes' : 'no'][language];
    return Array.isArray(value) ? value.join(' + ') : value;
  }

  if (format === 'jsonl')
    return Readable.from(
      rows.map((row) => `${JSON.stringify(row)}\n`),
      { objectMode: false },
    );
  const sheet: Sheet = {
    name: analysis.titles.totals,
    columns: columns.map((column) => ({
      heading: analysis.columns[column] + (MONEY_COLUMNS.includes(column) ? analysis.inYuan : ''),
      kind: kindOf(column, rows),
      width: WIDE_COLUMNS.includes(column) ? 40 : 18,
    })),
    batches: [
      rows.map((row) => columns.map((column) => cellOf(column === 'label' ? labelOfRow(row, language) : row[column]))),
    ],
  };
  return Readable.from(format === 'csv' ? csvChunks(sheet) : xlsxChunks([sheet]), { objectMode: false });
}
