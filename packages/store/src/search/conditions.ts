import { columnOf } from '@bidmine/core/field-kinds';
import { AMOUNTS } from '@bidmine/core/record';
import { endBounds, PERIOD_MS, periodBounds, POSTDATED, regionPrefixes, type Filter } from '@bidmine/core/search';
import { binder, type Bind } from './bind.ts';
import { wordConditions } from './word-conditions.ts';

/** The key of the 30 days in which a row of `notices` is listed. */
export const PERIOD_KEY_SQL = `CASE WHEN published_at > first_seen_at + interval '1 day' THEN ${POSTDATED}
  ELSE ${POSTDATED - 1} - floor(greatest(date_part('epoch', coalesce(published_at, first_seen_at)), 0) / ${PERIOD_MS / 1000})::integer END`;

/** The one amount by which a notice `n` is filtered and listed. */
export const AMOUNT_SQL = `coalesce(${AMOUNTS.map((name) => `n.${columnOf(name)}`).join(', ')})`;

/** For so long, a tender whose deadline is unknown is taken to be open. */
export const PRESUMED_OPEN_DAYS = 30;

const IS_OPEN = `(n.open_until > now() OR n.open_until IS NULL AND n.notice_type = 'tender' AND n.bid_deadline IS NULL
  AND coalesce(n.published_at, n.first_seen_at) > now() - interval '${PRESUMED_OPEN_DAYS} days'
  AND coalesce(n.opening_at, now()) > now() - interval '1 day'
  AND coalesce((SELECT status FROM projects WHERE id = n.project_id), 'tendering') = 'tendering')`;

function bidSheetConditions(filter: Filter, bind: Bind): string[] {
  const { evaluation, maxBond, maxDocumentPrice, endsSince, endsUntil } = filter;
  const conditions = (['consortium', 'smeOnly'] as const).flatMap((name) =>
    filter[name] ? `n.${columnOf(name)} IS ${filter[name] === 'yes' ? 'TRUE' : 'NOT TRUE'}` : [],
  );
  if (evaluation) conditions.push(`n.evaluation = ANY(${bind(evaluation)})`);
  if (maxBond !== undefined) conditions.push(`coalesce(n.bid_bond, 0) <= ${bind(maxBond)}`);
  if (maxDocumentPrice !== undefined) conditions.push(`coalesce(n.document_price, 0) <= ${bind(maxDocumentPrice)}`);
  if (endsSince) conditions.push(`n.contract_end >= ${bind(endBounds(endsSince).start)}`);
  if (endsUntil) conditions.push(`n.contract_end < ${bind(endBounds(endsUntil).end)}`);
  return conditions;
}

function columnConditions(filter: Filter, bind: Bind): string[] {
  const { since, until, type, category, method, region, minAmount, maxAmount, open, site } = filter;
  const conditions = bidSheetConditions(filter, bind);
  if (since) conditions.push(`coalesce(n.published_at, n.first_seen_at) >= ${bind(periodBounds(since).start)}`);
  if (until) conditions.push(`coalesce(n.published_at, n.first_seen_at) < ${bind(periodBounds(until).end)}`);
  if (type) conditions.push(`coalesce(n.notice_type, 'other') = ANY(${bind(type)})`);
  if (category) conditions.push(`n.category = ANY(${bind(category)})`);
  if (method) conditions.push(`n.method = ANY(${bind(method)})`);
  if (region) conditions.push(`n.region_code ^@ ANY(${bind(region.flatMap(regionPrefixes))})`);
  if (minAmount !== undefined) conditions.push(`${AMOUNT_SQL} >= ${bind(minAmount)}`);
  if (maxAmount !== undefined) conditions.push(`${AMOUNT_SQL} <= ${bind(maxAmount)}`);
  if (open) conditions.push(IS_OPEN);
  if (!site) return [...conditions, 'n.duplicate_of IS NULL'];

  // A repost stands in for an original that is on none of the chosen sites.
  const siteIds = `ARRAY(SELECT id FROM sites WHERE ARRAY[host, id::text] && ${bind(site)})`;
  return [
    ...conditions,
    `n.site_id = ANY(${siteIds})`,
    `(n.duplicate_of IS NULL OR (SELECT site_id FROM notices WHERE id = n.duplicate_of) <> ALL(${siteIds}))`,
  ];
}

/**
 * The filter as a condition on `notices n`, with its values pushed onto `values`. It defines what matches, and reads
 * each row that it is asked about: to go through the whole table, use find.ts, which narrows by the index first.
 */
export function filterSql(filter: Filter, values: unknown[], { isWatch = false } = {}): string {
  const bind = binder(values);
  return [...columnConditions(filter, bind), ...wordConditions(filter, bind, isWatch)].join(' AND ');
}
