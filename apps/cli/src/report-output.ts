import { extname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Language } from '@bidmine/core/display';
import { UsageError } from '@bidmine/core/errors';
import { EXPORT_FORMATS, type ExportFormat } from '@bidmine/export/formats';
import type { Report } from '@bidmine/store/totals';
import { Option, type Command } from 'commander';
import type { Pool } from 'pg';
import { printError, printJson } from './output.ts';
import { replaceFile } from './replace-file.ts';
import { withDeployment } from './with-deployment.ts';

export interface ReportOptions {
  json?: boolean;
  out?: string;
  language: Language;
}

export const addReportOptions = (command: Command): Command =>
  command
    .option('--json', 'one JSON line a row')
    .addOption(new Option('--out <file>', 'write a .csv, .xlsx or .jsonl file').conflicts('json'))
    .addOption(new Option('--language <language>', "of a file's headings").choices(['zh', 'en']).default('zh'));

function formatOfFile(path: string): ExportFormat {
  const format = EXPORT_FORMATS.find((known) => extname(path).toLowerCase() === `.${known}`);
  if (!format) throw new UsageError(`cannot tell the format from "${path}"; end it in .csv, .xlsx or .jsonl`);
  return format;
}

export async function warnIfRelinking(pool: Pool): Promise<void> {
  const { hasOldNotices } = await import('@bidmine/store/projects');
  if (await hasOldNotices(pool))
    printError(
      'notices from before the upgrade are not all linked yet, so this is incomplete; "bidmine projects relink" finishes that',
    );
}

/** Prints a report as a table or as JSON, or writes it to a file. Its totals go to standard error. */
export async function outputReport(
  { json, out, language }: ReportOptions,
  load: (pool: Pool) => Promise<Report>,
): Promise<void> {
  const format = out === undefined ? undefined : formatOfFile(out);
  const report = await withDeployment(async (deployment) => {
    const { readAcrossNotices } = await import('@bidmine/store/long-read');
    await warnIfRelinking(deployment.pool);
    return readAcrossNotices(deployment, 'all', load);
  });
  if (out && format) {
    const { exportReport } = await import('@bidmine/export');
    await replaceFile(out, (output, signal) => pipeline(exportReport(report, format, language), output, { signal }));
  } else if (json) {
    for (const row of report.rows) await printJson(row);
  } else {
    const columns = report.columns.filter((column) => column !== 'url');
    async function* cells() {
      for (const row of report.rows) yield columns.map((column) => JSON.stringify(row[column] ?? null));
    }
    const { printTable } = await import('./print-result.ts');
    await printTable(columns, cells());
  }
  printError(
    `in all: ${Object.entries(report.total)
      .map(([name, value]) => `${name} ${value ?? 'unknown'}`)
      .join(', ')}`,
  );
}
