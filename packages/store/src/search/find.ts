import type { Pool } from 'pg';
import type { Filter } from '@bidmine/core/search';
import type { Sql } from '../database.ts';
import { bandsOf, cursorOf, readAfter } from './order.ts';
import { planSearch, type Restriction, type SearchPlan } from './plan.ts';
import { scanAmong, scanInOrder, scanning } from './scan.ts';

export interface ResultPaging {
  limit: number;
  /** The `next` of the page before. */
  after?: string | undefined;
  only?: Restriction | undefined;
}

export interface Found {
  /** In the filter's order. */
  ids: number[];
  next: string | null;
}

/**
 * Goes through the bands until the page is full. At `stopAt` it gives what it has, with a `next` that goes on from
 * there. `among` is every match, where a count has found them already.
 */
export async function findPage(
  sql: Sql,
  plan: SearchPlan,
  { limit, after }: ResultPaging,
  { stopAt = Infinity, among }: { stopAt?: number; among?: number[] | undefined } = {},
): Promise<Found> {
  const start = readAfter(after);
  const found: { id: number; cursor: string }[] = [];
  const page = (next: string | null) => ({ ids: found.slice(0, limit).map(({ id }) => id), next });
  for (const [at, band] of bandsOf(plan.filter).entries()) {
    if (at < start.band) continue;
    if (at > start.band && !among && performance.now() > stopAt) return page(cursorOf(at, undefined));
    const stretch = { plan, band, after: at === start.band ? start.place : undefined };
    const count = limit + 1 - found.length;
    const scanned = await (among
      ? scanAmong(sql, stretch, count, among)
      : scanInOrder(sql, stretch, { count, stopAt }));
    for (const { id, place } of scanned.matches) found.push({ id, cursor: cursorOf(at, place) });
    if (found.length > limit) return page(found[limit - 1]?.cursor ?? null);
    if (!scanned.isWhole) return page(cursorOf(at, scanned.place));
  }
  return page(null);
}

/** One full page of matches, however long that takes. */
export async function findNotices(pool: Pool, filter: Filter, paging: ResultPaging): Promise<Found> {
  const plan = await planSearch(pool, filter, paging.only);
  return scanning(pool, (sql) => findPage(sql, plan, paging));
}

/** The ids of all matches, in order. The database is free between batches. */
export async function* findAllNotices(pool: Pool, filter: Filter, batchSize = 500): AsyncGenerator<number[]> {
  let after: string | undefined;
  do {
    const { ids, next } = await findNotices(pool, filter, { limit: batchSize, after });
    if (ids.length > 0) yield ids;
    after = next ?? undefined;
  } while (after);
}
