import type { Pool } from 'pg';
import { wordGroupsOf, type Filter } from '@bidmine/core/search';
import { daySql, inChinaSql } from '../china-time.ts';
import { binder } from '../search/bind.ts';
import { filterSql } from '../search/conditions.ts';
import { findAllNotices } from '../search/find.ts';
import { ofNotice, runReport, type Report, type ReportPaging } from './report.ts';

export const DIMENSIONS = ['month', 'region', 'city', 'category', 'buyer', 'supplier'] as const;
export type Dimension = (typeof DIMENSIONS)[number];

/** Stands for the null key in an address. */
export const UNKNOWN_KEY = 'unknown';

/** Words are checked notice by notice, so a page counts only this many of the newest matches. An export counts all. */
export const MOST_WORD_MATCHES = 50_000;

const KEYS: Record<Exclude<Dimension, 'supplier'>, string> = {
  month: `to_char(${inChinaSql('n.published_at')}, 'YYYY-MM')`,
  region: 'n.province',
  city: 'n.city',
  category: 'n.category',
  buyer: 'names.organisation_id::text',
};

/** A condition on `notices n` that the originals of the matches meet. */
async function matching(pool: Pool, filter: Filter, values: unknown[], isWhole: boolean) {
  let [condition, partial] = ['', false];
  if (wordGroupsOf(filter).length > 0) {
    let ids: number[] = [];
    for await (const batch of findAllNotices(pool, { ...filter, sort: 'date' }, MOST_WORD_MATCHES + 1)) {
      ids = ids.concat(batch);
      partial = !isWhole && ids.length > MOST_WORD_MATCHES;
      if (partial) break;
    }
    condition = `n.id = ANY(${binder(values)(partial ? ids.slice(0, MOST_WORD_MATCHES) : ids)})`;
  } else {
    condition = filterSql(filter, values);
  }
  // Among chosen sites, a repost stands in for its original, which has the money.
  if (filter.site) condition = `n.id IN (SELECT coalesce(n.duplicate_of, n.id) FROM notices n WHERE ${condition})`;
  // Search lists an undated notice by when it was found, which puts its money in no period.
  if (filter.since ?? filter.until) condition += ' AND n.published_at IS NOT NULL';
  return { condition, partial };
}

/** A row for each notice and key, with the money that counts under both. The view `totals` counts in the same way. */
function countedSql(by: Dimension, condition: string): string {
  if (by === 'supplier') {
    return `SELECT n.id AS notice_id, n.published_at, names.organisation_id::text AS key, NULL::numeric AS budget,
        sum(CASE WHEN names.id IS NULL THEN a.amount ELSE c.amount END) AS amount
      FROM notices n JOIN project_awards a ON a.notice_id = n.id
        LEFT JOIN private.credits c ON c.notice_id = a.notice_id AND c.position = a.position AND c.role = 'supplier'
        LEFT JOIN organisation_names names ON names.id = c.name_id
      WHERE ${condition} GROUP BY 1, 2, 3`;
  }
  return `SELECT n.id AS notice_id, n.published_at, ${KEYS[by]} AS key, step.budget, a.amount
    FROM notices n LEFT JOIN project_steps step ON step.notice_id = n.id
      LEFT JOIN organisation_names names ON names.id = step.buyer_name_id
      LEFT JOIN (SELECT notice_id, sum(amount) AS amount FROM project_awards GROUP BY 1) AS a ON a.notice_id = n.id
    WHERE ${condition}`;
}

const budgetBy = (by: Dimension) => (by === 'supplier' ? {} : { budget: 'r.budget' });

/** The notices that match, and their money, by one dimension: the newest month, or else the most awarded, first. */
export async function totalsOfSearch(
  pool: Pool,
  filter: Filter,
  by: Dimension,
  paging: ReportPaging = {},
): Promise<Report> {
  const values: unknown[] = [];
  const { condition, partial } = await matching(pool, filter, values, paging.limit === undefined);
  const isOrganisation = by === 'buyer' || by === 'supplier';
  const report = await runReport(
    pool,
    {
      from: `SELECT key, count(*) AS notices, sum(budget) AS budget, sum(amount) AS amount
        FROM (${countedSql(by, condition)}) AS each GROUP BY key`,
      values,
      columns: {
        key: 'r.key',
        label: isOrganisation ? '(SELECT name FROM organisations WHERE id = r.key::bigint)' : 'r.key',
        notices: 'r.notices',
        ...budgetBy(by),
        amount: 'r.amount',
      },
      order: by === 'month' ? 'r.key DESC NULLS LAST' : 'r.amount DESC NULLS LAST, r.notices DESC, r.key',
      // A notice with two winners is under both.
      sums: by === 'supplier' ? ['amount'] : ['notices', 'budget', 'amount'],
    },
    paging,
  );
  return { ...report, partial };
}

/** The notices behind one row of `totalsOfSearch` or, with no key, behind its total. Those with money come first. */
export async function noticesBehindTotal(
  pool: Pool,
  filter: Filter,
  { by, key }: { by: Dimension; key?: string | undefined },
  paging: ReportPaging = {},
): Promise<Report> {
  const values: unknown[] = [];
  const { condition, partial } = await matching(pool, filter, values, paging.limit === undefined);
  const chosen = key === undefined ? 'true' : key === UNKNOWN_KEY ? 'key IS NULL' : `key = ${binder(values)(key)}`;
  const report = await runReport(
    pool,
    {
      from: `SELECT notice_id, published_at, sum(budget) AS budget, sum(amount) AS amount
        FROM (${countedSql(by, condition)}) AS each WHERE ${chosen} GROUP BY 1, 2`,
      values,
      columns: {
        publishedAt: daySql('r.published_at'),
        noticeId: 'r.notice_id',
        title: ofNotice('title'),
        buyer: ofNotice('coalesce((SELECT buyer FROM projects WHERE id = project_id), buyer)'),
        ...budgetBy(by),
        amount: 'r.amount',
        correctedBy: '(SELECT max(corrected_by) FROM project_awards WHERE notice_id = r.notice_id)',
        projectId: ofNotice('project_id'),
        url: ofNotice('url'),
      },
      order: 'r.amount IS NULL, r.budget IS NULL, r.published_at DESC NULLS LAST, r.notice_id DESC',
      sums: by === 'supplier' ? ['amount'] : ['budget', 'amount'],
    },
    paging,
  );
  return { ...report, partial };
}
