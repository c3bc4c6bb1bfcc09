import type { Sql } from './database.ts';

const FIRST_BATCH_ROWS = 8;
const MOST_BATCH_ROWS = 500;
const BATCH_CHARACTERS = 2 ** 21;

/** Reads an open cursor over one text column, in batches of about two megabytes whatever the rows' size. */
export async function* readCursor(sql: Sql, cursor: string): AsyncGenerator<string[]> {
  let count = FIRST_BATCH_ROWS;
  for (;;) {
    const { rows } = await sql.query<[string]>({ text: `FETCH ${count} FROM ${cursor}`, rowMode: 'array' });
    const batch = rows.map(([text]) => text);
    if (batch.length > 0) yield batch;
    if (batch.length < count) return;
    const characters = batch.reduce((sum, text) => sum + text.length, 1);
    count = Math.min(count * 4, MOST_BATCH_ROWS, Math.ceil((count * BATCH_CHARACTERS) / characters));
  }
}
