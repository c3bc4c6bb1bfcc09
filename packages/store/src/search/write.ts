import pg from 'pg';
import type { SearchDocument } from '@bidmine/core/search';
import type { Sql } from '../database.ts';
import { binder } from './bind.ts';
import { AMOUNT_SQL, PERIOD_KEY_SQL } from './conditions.ts';

/** Indexing shares it and learning takes it whole, so that no notice is indexed under an old edition unnoticed. */
export const BOILERPLATE_LOCK = `hashtext('bidmine boilerplate')`;

const COLUMNS = ['listed_at', 'fen', 'subject', 'parties', 'text', 'keys'];
const columnsOf = (table: string) => COLUMNS.map((column) => `${table}.${column}`).join();

/** Postgres's binary form, since spelling out thousands of keys and reading them again costs more than making them. */
function asIntegerArray(keys: Int32Array): Buffer {
  const header = [1, 0, pg.types.builtins.INT4, keys.length, 1];
  const words = new Int32Array(header.length + 2 * keys.length).fill(Int32Array.BYTES_PER_ELEMENT);
  words.set(header);
  keys.forEach((key, at) => (words[header.length + 2 * at + 1] = key));
  return Buffer.from(words.buffer).swap32();
}

/** Call in the transaction that writes the notices, after their rows. A site's key is its id, negated. */
export async function indexNotices(sql: Sql, documents: (SearchDocument & { id: number })[]): Promise<void> {
  if (documents.length === 0) return;
  const values: unknown[] = [];
  const bind = binder(values);
  const tuples = documents.map(
    ({ id, edition, keys, subject, parties, text }) =>
      `(${bind(id)}::bigint, ${bind(edition)}::integer, ${bind(asIntegerArray(keys))}::integer[], ${[subject, parties, text].map(bind).join()})`,
  );
  // Now and then the next statement merges the index's pending list, in as many passes as its memory needs.
  await sql.query(`SET LOCAL work_mem = '32MB'; SELECT pg_advisory_xact_lock_shared(${BOILERPLATE_LOCK})`);
  await sql.query(
    `WITH given AS (
       SELECT id, coalesce(published_at, first_seen_at) AS listed_at, (${AMOUNT_SQL} * 100)::bigint AS fen, subject, parties,
         text, ARRAY[${PERIOD_KEY_SQL}, -site_id] || keys AS keys,
         edition = coalesce((SELECT edition FROM private.boilerplate WHERE site_id = n.site_id), 0) AS is_current
       FROM (VALUES ${tuples.join()}) AS document (id, edition, keys, subject, parties, text) JOIN notices n USING (id)
     ), done AS (
       DELETE FROM private.search_backlog WHERE notice_id = ANY(ARRAY(SELECT id FROM given WHERE is_current))
     ), outdated AS (
       INSERT INTO private.search_backlog SELECT id FROM given WHERE NOT is_current ON CONFLICT DO NOTHING
     )
     INSERT INTO private.notice_search AS known (notice_id, ${COLUMNS.join()}) SELECT id, ${COLUMNS.join()} FROM given
     ON CONFLICT (notice_id) DO UPDATE SET (${COLUMNS.join()}) = (${columnsOf('excluded')})
     WHERE (${columnsOf('known')}) IS DISTINCT FROM (${columnsOf('excluded')})`,
    values,
  );
}
