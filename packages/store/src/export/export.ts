import { Readable } from 'node:stream';
import type { Language } from '@bidmine/core/display';
import type { Pool } from 'pg';
import { DETAIL_COLUMNS, SUMMARY_COLUMNS } from '../browse/notices.ts';
import type { Notice } from '../browse/shapes.ts';
import { rows } from '../database.ts';
import type { Filter } from '../search/filter.ts';
import { findAllNotices } from '../search/find.ts';
import { sheetColumns, sheetRow } from './columns.ts';
import { csvChunks } from './csv.ts';
import type { ExportFormat } from './formats.ts';
import { xlsxChunks } from './xlsx.ts';

/** Small enough that notices with long bodies fit in memory. */
const BATCH_SIZE = 250;
/** A search for a rare word costs about the same however many ids it gives. */
const IDS_PER_SEARCH = 5000;

const readNotices = (pool: Pool, ids: number[], withTexts: boolean): Promise<Notice[]> =>
  rows(
    pool,
    `SELECT ${SUMMARY_COLUMNS}, ${DETAIL_COLUMNS}
     FROM unnest($1::bigint[]) WITH ORDINALITY AS wanted (id, place) JOIN notices n USING (id)
     LEFT JOIN notice_texts t ON $2 AND t.notice_id = n.id
     ORDER BY place`,
    [ids, withTexts],
  );

async function* chunksOf(
  pool: Pool,
  filter: Filter,
  format: ExportFormat,
  language: Language,
  onBatch: (count: number) => void,
): AsyncGenerator<string | Buffer> {
  const searches = findAllNotices(pool, filter, IDS_PER_SEARCH);
  // A filter that is refused must fail before the first byte, while a server can still answer with an error.
  const firstSearch = await searches.next();

  async function* batches<Shape>(shape: (notice: Notice) => Shape): AsyncGenerator<Shape[]> {
    for (let found = firstSearch; !found.done; found = await searches.next()) {
      for (let start = 0; start < found.value.length; start += BATCH_SIZE) {
        const notices = await readNotices(pool, found.value.slice(start, start + BATCH_SIZE), format === 'jsonl');
        onBatch(notices.length);
        yield notices.map(shape);
      }
    }
  }

  if (format === 'jsonl') {
    for await (const lines of batches((notice) => `${JSON.stringify(notice)}\n`)) yield lines.join('');
  } else {
    const write = format === 'csv' ? csvChunks : xlsxChunks;
    yield* write(
      sheetColumns(language),
      batches((notice) => sheetRow(notice, language)),
    );
  }
}

/**
 * The notices that match, newest first, as the bytes of a file. They are read in batches as the stream is consumed,
 * and no connection is held in between. It emits `batch` with the size of each.
 */
export function exportNotices(pool: Pool, filter: Filter, format: ExportFormat, language: Language = 'zh'): Readable {
  const onBatch = (count: number) => stream.emit('batch', count);
  const stream: Readable = Readable.from(chunksOf(pool, filter, format, language, onBatch), { objectMode: false });
  return stream;
}
