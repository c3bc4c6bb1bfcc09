import { periodBounds, periodKeys, type Key } from '@bidmine/core/search';
import { binder, type Bind } from './bind.ts';
import { filterSql } from './conditions.ts';
import { narrowingSql, usesIndex } from './narrow.ts';
import type { ResultBand, BandPlace } from './order.ts';
import type { SearchPlan } from './plan.ts';
import { quickConditions } from './word-conditions.ts';

// The queries that give a band's rows, each with whether it matches. OFFSET 0 keeps the planner to the steps as written.

export interface BandStretch {
  plan: SearchPlan;
  band: ResultBand;
  after: BandPlace | undefined;
}

export interface ScannedRow {
  id: number;
  place: BandPlace;
  matches: boolean | null;
}

export interface CandidateQuery {
  text: string;
  values: unknown[];
  /** No index can narrow it, and reading the table in its own order is quickest. */
  readsTable?: boolean;
}

/** More periods than this narrow too little to pay for themselves. */
const MOST_PERIODS = 14;

const KEYS = {
  date: { column: 's.listed_at', id: 's.notice_id', direction: 'DESC', join: '' },
  amount: { column: 's.fen', id: 's.notice_id', direction: 'DESC', join: '' },
  deadline: { column: 'o.open_until', id: 'o.id', direction: 'ASC', join: 'JOIN notices o ON o.id = s.notice_id' },
};

const openOf = ({ plan, band }: BandStretch) => (plan.filter.open || band.key === 'deadline' ? plan.open : undefined);

function datesOf(stretch: BandStretch): { since: number; until: number } {
  const { since, until } = stretch.plan.filter;
  const { band } = stretch;
  return {
    since: Math.max(
      since ? +periodBounds(since).start : -Infinity,
      band.since ?? -Infinity,
      openOf(stretch)?.since ?? -Infinity,
    ),
    until: Math.min(until ? +periodBounds(until).end : Infinity, band.until ?? Infinity),
  };
}

export function isEmpty(stretch: BandStretch): boolean {
  const { since, until } = datesOf(stretch);
  return since >= until;
}

function periodsOf(stretch: BandStretch): Key[][] {
  if (stretch.plan.hasOldRows) return [];
  const { since, until } = datesOf(stretch);
  const sets = [since > -Infinity ? periodKeys(since, until) : undefined, openOf(stretch)?.periods];
  return sets.flatMap((keys) => (keys && keys.length <= MOST_PERIODS ? [keys] : []));
}

function dateBounds(stretch: BandStretch, bind: Bind): string[] {
  const { since, until } = datesOf(stretch);
  return [
    ...(since > -Infinity ? [`s.listed_at >= ${bind(new Date(since))}`] : []),
    ...(until < Infinity ? [`s.listed_at < ${bind(new Date(until))}`] : []),
  ];
}

function keyBounds({ band: { key }, after }: BandStretch, bind: Bind): string[] {
  const { column, id, direction } = KEYS[key];
  const bounds = { date: [], amount: ['s.fen IS NOT NULL'], deadline: ['o.open_until > now()'] }[key];
  if (!after) return bounds;
  const [number, lastId] = after.split('_');
  const last =
    key === 'amount' ? `${bind(number)}::bigint` : `'epoch'::timestamptz + ${bind(`${number} microseconds`)}::interval`;
  return [...bounds, `(${column}, ${id}) ${direction === 'ASC' ? '>' : '<'} (${last}, ${bind(lastId)})`];
}

const all = (conditions: string[]) => conditions.join(' AND ') || 'true';

const rowConditions = ({ plan, band }: BandStretch, bind: Bind): string[] => [
  ...quickConditions(plan.filter, bind),
  ...(band.ofRow ? [band.ofRow(bind)] : []),
];

const orderOf = ({ key }: ResultBand) =>
  `ORDER BY ${KEYS[key].column} ${KEYS[key].direction}, ${KEYS[key].id} ${KEYS[key].direction}`;

function noticeCheck(conditions: string[]): string {
  return conditions.length > 0 ? `(SELECT ${all(conditions)} FROM notices n WHERE n.id = c.id)` : 'true';
}

function fullCheck({ plan: { filter, only }, band }: BandStretch, values: unknown[]): string {
  const others = [band.ofNotice ?? [], only ? `(${only(binder(values))})` : []].flat();
  return noticeCheck([...others, filterSql(filter, values)]);
}

/** Rows are checked only as they are fetched, in the order that `rows` gives them. */
function checked({ key }: ResultBand, passes: string, rows: string, check: string): string {
  const number = key === 'amount' ? 'c.key' : '(extract(epoch FROM c.key) * 1000000)::bigint';
  return `SELECT c.id, ${number} || '_' || c.id AS place, CASE WHEN c.passes THEN ${check} END AS matches
    FROM (SELECT s.notice_id AS id, ${KEYS[key].column} AS key, ${passes} AS passes FROM ${rows}) AS c`;
}

/** Every row, in order. It suits a filter that many rows pass. */
export function walkQuery(stretch: BandStretch): CandidateQuery {
  const { band } = stretch;
  const values: unknown[] = [];
  const bind = binder(values);
  // By another key than the date, a row outside the dates must count as one that was walked.
  const [bounds, passes] = [keyBounds(stretch, bind), rowConditions(stretch, bind)];
  (band.key === 'date' ? bounds : passes).push(...dateBounds(stretch, bind));
  const rows = `private.notice_search s ${KEYS[band.key].join} WHERE ${all(bounds)} ${orderOf(band)} OFFSET 0`;
  return { text: checked(band, all(passes), rows, fullCheck(stretch, values)), values };
}

/**
 * The rows that the index gives. With `first`, so many of them are put in order. With `showsAll`, those that the row
 * itself rules out come too, so that the caller can give up on them.
 */
export function indexQuery(
  stretch: BandStretch,
  { first, showsAll }: { first?: number; showsAll?: boolean },
): CandidateQuery {
  const { plan, band } = stretch;
  const values: unknown[] = [];
  const bind = binder(values);
  const [readsTable, dates] = [!usesIndex(plan.narrowing), dateBounds(stretch, bind)];
  const source = `(SELECT notice_id, listed_at, fen, subject, parties FROM private.notice_search s
    WHERE ${readsTable ? all(dates) : narrowingSql(plan.narrowing, periodsOf(stretch), bind)} OFFSET 0) AS s`;
  const passes = rowConditions(stretch, bind);
  const bounds = [...dates, ...keyBounds(stretch, bind), ...(showsAll ? [] : passes)];
  const rows = `${source} ${KEYS[band.key].join} WHERE ${all(bounds)} ${first ? `${orderOf(band)} LIMIT ${first}` : 'OFFSET 0'}`;
  return { text: checked(band, showsAll ? all(passes) : 'true', rows, fullCheck(stretch, values)), values, readsTable };
}

/** Those of these matches that are in the band, in order. */
export function amongQuery(stretch: BandStretch, ids: number[]): CandidateQuery {
  const { band } = stretch;
  const values: unknown[] = [ids];
  const bind = binder(values);
  const bounds = [...dateBounds(stretch, bind), ...keyBounds(stretch, bind), ...(band.ofRow ? [band.ofRow(bind)] : [])];
  const source = `(SELECT notice_id, listed_at, fen, subject, parties FROM private.notice_search WHERE notice_id = ANY($1) OFFSET 0) AS s`;
  const rows = `${source} ${KEYS[band.key].join} WHERE ${all(bounds)} ${orderOf(band)} OFFSET 0`;
  return { text: checked(band, 'true', rows, noticeCheck(band.ofNotice ? [band.ofNotice] : [])), values };
}
