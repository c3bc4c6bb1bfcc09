import type { Pool } from 'pg';
import { inTransaction, type Sql } from '../database.ts';
import {
  amongQuery,
  indexQuery,
  isEmpty,
  walkQuery,
  type ScannedRow,
  type CandidateQuery,
  type BandStretch,
} from './candidates.ts';
import { usesIndex } from './narrow.ts';
import type { BandPlace } from './order.ts';
import { readsText } from './word-conditions.ts';

export interface Wanted {
  count: number;
  /** By `performance.now()`. The scan stops soon after, but never before it has got somewhere. */
  stopAt: number;
}

export interface Scanned {
  matches: ScannedRow[];
  /** Of the last row that was checked. */
  place: BandPlace | undefined;
  checked: number;
  /** No row is left. */
  isWhole: boolean;
}

const FIRST_FETCH = 48;
const LARGEST_FETCH = 1000;
/** How many rows a walk may need before the index is the quicker way. */
const WORTH_WALKING = { text: 500, row: 5000, withNoIndex: 30_000 };
/** Rows that are put in order beyond those wanted, since some will fail their check. */
const SPARE_ROWS = 20_000;

// Left alone, the planner misjudges the cost of reading keys and text, which are stored out of line.
const PLANNER_SETTINGS = `SET LOCAL enable_seqscan = off; SET LOCAL jit = off; SET LOCAL work_mem = '64MB';
  SET LOCAL cursor_tuple_fraction = 0.0001; SET LOCAL max_parallel_workers_per_gather = 0`;

/** Scans run inside this. */
export const scanning = <Result>(pool: Pool, work: (sql: Sql) => Promise<Result>): Promise<Result> =>
  inTransaction(pool, async (sql) => {
    await sql.query(PLANNER_SETTINGS);
    return work(sql);
  });

/** Fetches rows a few at a time, until enough match or `givesUp`. */
async function collect(
  sql: Sql,
  query: CandidateQuery,
  { count, stopAt }: Wanted,
  givesUp?: (so: Scanned) => boolean,
): Promise<Scanned> {
  if (query.readsTable) await sql.query('SET LOCAL enable_seqscan = on');
  await sql.query(`DECLARE candidates NO SCROLL CURSOR FOR ${query.text}`, query.values);
  const so: Scanned = { matches: [], place: undefined, checked: 0, isWhole: false };
  let size = Math.min(count, FIRST_FETCH);
  do {
    const { rows } = await sql.query<ScannedRow>(`FETCH ${size} FROM candidates`);
    so.matches.push(...rows.filter(({ matches }) => matches));
    so.place = rows.at(-1)?.place ?? so.place;
    so.checked += rows.length;
    so.isWhole = rows.length < size;
    const likelyNeeded = Math.ceil(((count - so.matches.length) * so.checked) / (so.matches.length || 1));
    size = Math.max(Math.min(likelyNeeded, 2 * so.checked, LARGEST_FETCH), FIRST_FETCH / 2);
  } while (!so.isWhole && so.matches.length < count && performance.now() < stopAt && !givesUp?.(so));
  await sql.query('CLOSE candidates; SET LOCAL enable_seqscan = off');
  return so;
}

const NOTHING: Scanned = { matches: [], place: undefined, checked: 0, isWhole: true };

/** A common word is soon found among the first rows, where the index would give most of the table. */
function walk(sql: Sql, stretch: BandStretch, wanted: Wanted): Promise<Scanned> {
  if (isEmpty(stretch)) return Promise.resolve(NOTHING);
  const { filter, narrowing } = stretch.plan;
  const kind = !usesIndex(narrowing) ? 'withNoIndex' : readsText(filter) ? 'text' : 'row';
  const most = Math.max(WORTH_WALKING[kind], 2 * wanted.count);
  return collect(
    sql,
    walkQuery(stretch),
    wanted,
    ({ matches, checked }) => (checked * wanted.count) / (matches.length + 2) > most,
  );
}

const isDone = ({ matches, isWhole }: Scanned, { count }: Wanted) => isWhole || matches.length >= count;

const joined = (first: Scanned, second: Scanned): Scanned => ({
  matches: [...first.matches, ...second.matches],
  place: second.place ?? first.place,
  checked: first.checked + second.checked,
  isWhole: second.isWhole,
});

/** The first matches of a stretch, in order. */
export async function scanInOrder(sql: Sql, stretch: BandStretch, wanted: Wanted): Promise<Scanned> {
  let so = await walk(sql, stretch, wanted);
  while (!isDone(so, wanted)) {
    const count = wanted.count - so.matches.length;
    const first = count + SPARE_ROWS;
    const more = await collect(sql, indexQuery({ ...stretch, after: so.place }, { first }), { ...wanted, count });
    so = joined(so, { ...more, isWhole: more.isWhole && more.checked < first });
    if (performance.now() > wanted.stopAt) break;
  }
  return so;
}

/** Some matches of a stretch, in no order, from at most `mostRows` of what the index gives. */
export async function scanAny(sql: Sql, stretch: BandStretch, wanted: Wanted, mostRows = Infinity): Promise<Scanned> {
  const walked = await walk(sql, stretch, wanted);
  if (isDone(walked, wanted)) return walked;
  const query = indexQuery({ ...stretch, after: walked.place }, { showsAll: mostRows < Infinity });
  const rest = { ...wanted, count: wanted.count - walked.matches.length };
  return joined(walked, await collect(sql, query, rest, ({ checked }) => checked >= mostRows));
}

/** The first of a stretch's matches, where all the filter's matches are known. */
export const scanAmong = (sql: Sql, stretch: BandStretch, count: number, ids: number[]): Promise<Scanned> =>
  ids.length === 0 || isEmpty(stretch)
    ? Promise.resolve(NOTHING)
    : collect(sql, amongQuery(stretch, ids), { count, stopAt: Infinity });
