import { DAY_MS } from '@bidmine/core/china-time';
import { FilterError, periodKeys, wordGroupsOf, type Filter, type Key } from '@bidmine/core/search';
import { firstRow, rows, type Sql } from '../database.ts';
import type { Bind } from './bind.ts';
import { PERIOD_KEY_SQL, PRESUMED_OPEN_DAYS } from './conditions.ts';
import { mayMatchBoilerplate, narrowingOf, type IndexState, type Narrowing } from './narrow.ts';

/** A further condition on `notices n`, such as that a person has not read it. */
export type Restriction = (bind: Bind) => string;

/** A filter, with what the database knows that helps to find its matches. */
export interface SearchPlan extends IndexState {
  filter: Filter;
  only: Restriction | undefined;
  narrowing: Narrowing;
  /** Where the open notices lie, if the search is about them. */
  open: { since: number; periods: Key[] } | undefined;
}

async function siteIdsOf(sql: Sql, { site }: Filter): Promise<number[]> {
  if (!site) return [];
  const sites = await rows<{ id: number; host: string }>(sql, 'SELECT id, host FROM sites');
  return site.map((typed) => {
    const named = sites.find(({ id, host }) => typed === host || typed === String(id));
    if (!named) throw new FilterError('site', `there is no site "${typed}"; see bidmine sites list`);
    return named.id;
  });
}

async function boilerplateSitesOf(sql: Sql, filter: Filter): Promise<Map<string, number[]>> {
  const words = wordGroupsOf(filter).flatMap((group) => (mayMatchBoilerplate(group) ? group.words : []));
  if (words.length === 0) return new Map();
  // A phrase with punctuation may run from a site's clause into the notice's own, so any part of it counts.
  const found = await rows<{ word: string; sites: number[] }>(
    sql,
    `SELECT word, array_agg(DISTINCT site_id) AS sites
     FROM (SELECT site_id, all_clauses || '' AS clauses FROM private.boilerplate OFFSET 0) AS known,
       unnest($1::text[]) AS word, string_to_table(trim(word), ' ') AS part
     WHERE strpos(clauses, CASE WHEN part ~ '^[a-z0-9]' THEN ' ' || part || ' ' ELSE part END) > 0 GROUP BY word`,
    [words],
  );
  return new Map(found.map(({ word, sites }) => [word, sites]));
}

async function findOpen(sql: Sql): Promise<SearchPlan['open']> {
  const presumedSince = Date.now() - (PRESUMED_OPEN_DAYS + 1) * DAY_MS;
  const periods = await rows<{ key: Key; since: Date }>(
    sql,
    `SELECT ${PERIOD_KEY_SQL} AS key, min(coalesce(published_at, first_seen_at)) AS since
     FROM notices WHERE open_until > now() GROUP BY 1`,
  );
  return {
    since: Math.min(presumedSince, ...periods.map(({ since }) => +since)),
    periods: [...new Set([...periodKeys(presumedSince), ...periods.map(({ key }) => key)])],
  };
}

export const hasOldRows = async (sql: Sql): Promise<boolean> =>
  Boolean(await firstRow(sql, 'SELECT FROM private.notice_search WHERE subject IS NULL ORDER BY notice_id LIMIT 1'));

export async function planSearch(sql: Sql, filter: Filter, only?: Restriction): Promise<SearchPlan> {
  const state: IndexState = {
    hasOldRows: await hasOldRows(sql),
    siteIds: await siteIdsOf(sql, filter),
    boilerplateSites: await boilerplateSitesOf(sql, filter),
  };
  const open = filter.open || filter.sort === 'deadline' ? await findOpen(sql) : undefined;
  return { ...state, filter, only, narrowing: narrowingOf(filter, state), open };
}

/** The plan for the matches that lie beyond the subject. */
export function planFurther(plan: SearchPlan): SearchPlan {
  const filter: Filter = { ...plan.filter, in: 'further' };
  return { ...plan, filter, narrowing: narrowingOf(filter, plan) };
}
