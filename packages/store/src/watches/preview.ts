import type pg from 'pg';
import { periodBounds, type Filter } from '@bidmine/core/search';
import { readSummaries } from '../browse/notices.ts';
import type { NoticeSummary } from '../browse/shapes.ts';
import { binder } from '../search/bind.ts';
import { filterSql } from '../search/conditions.ts';
import { findAllNotices } from '../search/find.ts';

export const PREVIEW_DAYS = 30;
const MOST_COUNTED = 1000;
const MOST_SHOWN = 10;

export interface WatchPreview {
  count: number;
  /** There are more than were counted. */
  isCut: boolean;
  latest: NoticeSummary[];
}

/** What a watch with this filter would have told of in the last days. */
export async function previewWatch(pool: pg.Pool, filter: Filter): Promise<WatchPreview> {
  const period = `${PREVIEW_DAYS}d`;
  // Each notice was within "the last 7 days" when it arrived, so only a fixed date shortens the period.
  const isLater =
    filter.since && !filter.since.endsWith('d') && periodBounds(filter.since).start > periodBounds(period).start;
  const recent: Filter = { ...filter, sort: 'date', since: isLater ? filter.since : period };

  const matches: number[] = [];
  // A search has the index, and finds all that a watch does and a little more.
  for await (const ids of findAllNotices(pool, recent)) {
    const values: unknown[] = [];
    const { rows } = await pool.query<{ id: number }>(
      `SELECT id FROM notices n WHERE id = ANY(${binder(values)(ids)}) AND ${filterSql(recent, values, { isWatch: true })}`,
      values,
    );
    const kept = new Set(rows.map(({ id }) => id));
    matches.push(...ids.filter((id) => kept.has(id)));
    if (matches.length > MOST_COUNTED) break;
  }
  return {
    count: Math.min(matches.length, MOST_COUNTED),
    isCut: matches.length > MOST_COUNTED,
    latest: await readSummaries(pool, matches.slice(0, MOST_SHOWN)),
  };
}
