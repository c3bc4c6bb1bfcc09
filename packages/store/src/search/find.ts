import type { Pool } from 'pg';
import { firstRow, inTransaction, rows, type Sql } from '../database.ts';
import { binder, dateConditions, filterSql } from './conditions.ts';
import { FilterError, type Filter } from './filter.ts';
import { narrowedRowsSql, narrowingOf, type Narrowing } from './narrow.ts';

export interface Paging {
  limit: number;
  /** The `next` of the page before. */
  after?: string | undefined;
}

export interface Found {
  /** Newest first. */
  ids: number[];
  next: string | null;
}

/** A position in the order of results: microseconds since 1970, and the notice's id. */
const CURSOR = /^(-?\d{1,17})_(\d{1,15})$/;

/** How many of the newest notices are read for each result wanted, before turning to the index. */
const ROWS_READ_PER_RESULT = 30;

// Left alone, the planner misjudges the cost of reading keys and text, which are stored out of line.
const PLANNER_SETTINGS = `SET LOCAL enable_seqscan = off; SET LOCAL jit = off; SET LOCAL work_mem = '64MB';
  SET LOCAL max_parallel_workers_per_gather = 0`;

async function siteIdsOf(sql: Sql, { site }: Filter): Promise<number[]> {
  if (!site) return [];
  const sites = await rows<{ id: number; host: string }>(sql, 'SELECT id, host FROM sites');
  return site.map((typed) => {
    const named = sites.find(({ id, host }) => typed === host || typed === String(id));
    if (!named) throw new FilterError('site', `there is no site "${typed}"; see bidmine sites list`);
    return named.id;
  });
}

/** No open notice is older than this, so the search for one can stop there. */
async function oldestOpen(sql: Sql): Promise<string> {
  const row = await firstRow<{ at: string | null }>(
    sql,
    'SELECT min(coalesce(published_at, first_seen_at))::text AS at FROM notices WHERE open_until > now()',
  );
  return row?.at ?? 'infinity';
}

interface Scan extends Paging {
  filter: Filter;
  notBefore: string | undefined;
  narrowing?: Narrowing;
  mostRows?: number;
}

/** Takes rows newest first and checks them one by one, stopping at the limit. */
async function scan(sql: Sql, { filter, limit, after, notBefore, narrowing, mostRows }: Scan) {
  const values: unknown[] = [];
  const bind = binder(values);
  const bounds = dateConditions(filter, 'listed_at', bind);
  if (notBefore) bounds.push(`listed_at >= ${bind(notBefore)}`);
  if (after) {
    const [, microseconds, id] = CURSOR.exec(after) ?? [];
    const at = `'epoch'::timestamptz + ${bind(`${microseconds} microseconds`)}::interval`;
    bounds.push(`(listed_at, notice_id) < (${at}, ${bind(id)})`);
  }
  // Not through `rows`, which may prepare the statement: its best plan depends on the values.
  const result = await sql.query<{ id: number; cursor: string }>(
    `SELECT notice_id AS id, (extract(epoch FROM listed_at) * 1000000)::bigint || '_' || notice_id AS cursor
     FROM (
       SELECT notice_id, listed_at
       FROM ${narrowing ? `(${narrowedRowsSql(narrowing, bind)})` : 'private.notice_search'} AS source
       WHERE ${bounds.join(' AND ') || 'true'}
       ORDER BY listed_at DESC, notice_id DESC ${mostRows ? `LIMIT ${bind(mostRows)}` : 'OFFSET 0'}
     ) AS newest,
     LATERAL (SELECT FROM notices n WHERE n.id = newest.notice_id AND ${filterSql(filter, values)} OFFSET 0) AS matched
     ORDER BY listed_at DESC, notice_id DESC
     LIMIT ${bind(limit)}`,
    values,
  );
  return result.rows;
}

/**
 * One page of matches. A common word fills it from the newest few hundred notices. If those fall short, the filter is
 * a rare one, and the index gives few enough rows to sort.
 */
export async function findNotices(pool: Pool, filter: Filter, { limit, after }: Paging): Promise<Found> {
  if (after && !CURSOR.test(after)) throw new FilterError('after', 'give it the "next" of the page before');
  const narrowing = narrowingOf(filter, await siteIdsOf(pool, filter));
  const matches = await inTransaction(pool, async (sql) => {
    await sql.query(PLANNER_SETTINGS);
    const wanted = { filter, after, limit: limit + 1, notBefore: filter.open ? await oldestOpen(sql) : undefined };
    if (!narrowing) return scan(sql, wanted);
    const recent = await scan(sql, { ...wanted, mostRows: wanted.limit * ROWS_READ_PER_RESULT });
    return recent.length > limit ? recent : scan(sql, { ...wanted, narrowing });
  });
  const page = matches.slice(0, limit);
  return { ids: page.map(({ id }) => id), next: matches.length > limit ? (page.at(-1)?.cursor ?? null) : null };
}

/** The ids of all matches, newest first. The database is free between batches. */
export async function* findAllNotices(pool: Pool, filter: Filter, batchSize = 500): AsyncGenerator<number[]> {
  let after: string | undefined;
  do {
    const { ids, next } = await findNotices(pool, filter, { limit: batchSize, after });
    if (ids.length > 0) yield ids;
    after = next ?? undefined;
  } while (after);
}
