import { Readable } from 'node:stream';
import type { Language } from '@bidmine/core/display';
import type { Pool } from 'pg';
import { FilterError, type Filter } from '@bidmine/core/search';
import { DETAIL_COLUMNS, selectList, SUMMARY_COLUMNS, type Notice } from '@bidmine/store/browse';
import { rows } from '@bidmine/store/database';
import { findAllNotices } from '@bidmine/store/search';
import type { Connection } from '@bidmine/store/connection';
import { readAcrossNotices } from '@bidmine/store/long-read';
import { sheetColumn, sheetRow, type CellValue, type ColumnSource, type Sheet } from './columns.ts';
import { csvChunks } from './csv.ts';
import type { ExportFormat } from './formats.ts';
import {
  chosenColumns,
  chosenSheets,
  listColumns,
  OF_ITS_NOTICE,
  SHEET_NAMES,
  type ListName,
  type SheetName,
  type TypedNames,
} from './sheets.ts';
import { xlsxChunks } from './xlsx.ts';

/** Small enough that notices with long bodies fit in memory. */
const BATCH_SIZE = 250;
/** A search for a rare word costs about the same however many ids it gives. */
const IDS_PER_SEARCH = 50_000;

const readNotices = (pool: Pool, ids: number[], withTexts: boolean): Promise<Notice[]> =>
  rows(
    pool,
    `SELECT ${SUMMARY_COLUMNS}, ${DETAIL_COLUMNS}
     FROM unnest($1::bigint[]) WITH ORDINALITY AS wanted (id, place) JOIN notices n USING (id)
     LEFT JOIN notice_texts t ON $2 AND t.notice_id = n.id
     ORDER BY place`,
    [ids, withTexts],
  );

/** Those that have rows in a list, with only what its sheet shows. */
const readLists = (pool: Pool, ids: number[], list: ListName): Promise<Notice[]> =>
  rows(
    pool,
    `SELECT ${selectList([...OF_ITS_NOTICE, list])}
     FROM unnest($1::bigint[]) WITH ORDINALITY AS wanted (id, place) JOIN notices n USING (id)
     WHERE EXISTS (SELECT FROM ${list} WHERE notice_id = wanted.id OFFSET 0) ORDER BY place`,
    [ids],
  );

function findIds(connection: Connection, filter: Filter): Promise<number[]> {
  return readAcrossNotices(connection, 'all', async (pool) => {
    const found: number[][] = [];
    for await (const ids of findAllNotices(pool, filter, IDS_PER_SEARCH)) found.push(ids);
    return found.flat();
  });
}

export interface ExportChoices {
  language?: Language;
  columns?: TypedNames;
  sheets?: TypedNames;
}

function sheetsFor(format: ExportFormat, { columns, sheets }: ExportChoices): SheetName[] {
  const chosen = chosenSheets(sheets);
  if (format === 'jsonl' && (columns ?? sheets)) {
    throw new FilterError(columns ? 'columns' : 'sheets', 'JSON Lines holds whole records; use XLSX or CSV');
  }
  if (format === 'csv' && chosen.length > 1) throw new FilterError('sheets', 'a CSV file holds one sheet');
  if (chosen.length > 0) return chosen;
  return format === 'xlsx' ? (Object.keys(SHEET_NAMES) as SheetName[]) : ['notices'];
}

/**
 * The notices that match, in the search's order, as the bytes of a file. They are read in batches as the stream is
 * consumed, and no connection is held in between. It emits `found` with their number.
 */
export function exportNotices(
  connection: Connection,
  filter: Filter,
  format: ExportFormat,
  choices: ExportChoices = {},
): Readable {
  const { pool } = connection;
  const { language = 'zh' } = choices;
  const [noticeColumns, sheetNames] = [chosenColumns(choices.columns), sheetsFor(format, choices)];

  async function* inBatches<Row>(ids: number[], read: (batch: number[]) => Promise<Row[]>): AsyncGenerator<Row[]> {
    for (let start = 0; start < ids.length; start += BATCH_SIZE) yield await read(ids.slice(start, start + BATCH_SIZE));
  }

  function sheetOf(name: SheetName, ids: number[]): Sheet {
    const laidOut = <Row>(sources: ColumnSource<Row>[], read: (batch: number[]) => Promise<Row[]>): Sheet => ({
      name: SHEET_NAMES[name][language],
      columns: sources.map((source) => sheetColumn(source, language)),
      batches: inBatches<CellValue[]>(ids, async (batch) =>
        (await read(batch)).map((row) => sheetRow(sources, row, language)),
      ),
    });
    if (name === 'notices') return laidOut(noticeColumns, (batch) => readNotices(pool, batch, false));
    return laidOut(listColumns(name), async (batch) =>
      (await readLists(pool, batch, name)).flatMap((notice) => notice[name].map((entry) => ({ notice, entry }))),
    );
  }

  async function* chunks(): AsyncGenerator<string | Buffer> {
    // A filter that is refused must fail before the first byte, while a server can still answer with an error.
    const ids = await findIds(connection, filter);
    stream.emit('found', ids.length);
    const sheets = sheetNames.map((name) => sheetOf(name, ids));
    if (format === 'xlsx') yield* xlsxChunks(sheets);
    else if (format === 'csv') yield* csvChunks(sheets[0]!);
    else {
      for await (const notices of inBatches(ids, (batch) => readNotices(pool, batch, true))) {
        yield notices.map((notice) => `${JSON.stringify(notice)}\n`).join('');
      }
    }
  }

  const stream: Readable = Readable.from(chunks(), { objectMode: false });
  return stream;
}
