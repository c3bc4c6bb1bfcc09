import { onceEach } from '../../collections.ts';
import { decodeReply } from '../../page/decode.ts';
import type { Reply } from '../../page/reply.ts';
import { analysePage } from '../../structure/analyse.ts';
import { findRowArrays, readRows, type RowArray } from '../../structure/data/row-arrays.ts';
import { unwrap, valueAt, type Data } from '../../structure/data/unwrap.ts';
import { titleScore } from '../../structure/titles.ts';
import type { PageAnalysis, Row, RowContext } from '../../structure/types.ts';
import type { Exchange, Screen } from '../observed.ts';
import type { RowsRule } from '../schema.ts';

/** Rows that a page may be showing, and where they came from. */
export interface RowSet {
  /** Null for rows read off the rendered page, which no reply holds in the clear. */
  exchange: Exchange | null;
  /** Absent for rows in markup. */
  rule?: RowsRule;
  rows: Row[];
  /** Whether the title is a second guess, to be used only if the likelier field is not on screen. */
  isFallback?: boolean;
}

const MOST_SCRIPT_BYTES = 300_000;

export const analysisOf = onceEach((reply: Reply & { url: string }): PageAnalysis => analysePage(reply));

/** Every set of rows in the replies and frames of a screen. `base` is where a script's relative links start from. */
export function rowSetsOf({ exchanges, frames }: Screen, base: string): RowSet[] {
  const now = new Date();
  const inMarkup = (reply: Reply, url: string) => analysePage({ ...reply, url }, { now, expected: 'list' }).rows;
  const fromReplies = exchanges.flatMap((exchange): RowSet[] => {
    const { kind, reply } = exchange;
    if (kind === 'script' && reply.bytes.length > MOST_SCRIPT_BYTES) return [];
    const context = { base: kind === 'document' ? reply.url : base, now };
    const data = unwrap(decodeReply(reply));
    // An array that holds an array of one row reads as a row too, but only until there is a second.
    const arrays =
      data === undefined ? [] : findRowArrays(data, context).filter(({ fields }) => !/^\d+\./.test(fields.title));
    const records = arrays.flatMap((array) =>
      readingsOf(array, data, context).map((rowSet) => ({ ...rowSet, exchange })),
    );
    return [...records, { exchange, rows: inMarkup(reply, context.base) }];
  });
  const rendered = frames.map((frame) => ({ exchange: null, rows: inMarkup(frame, frame.url) }));
  return [...fromReplies, ...rendered].filter(({ rows }) => rows.length > 0);
}

function readingsOf({ path, fields, rows }: RowArray, data: Data | undefined, context: RowContext) {
  const records = [valueAt(data, path) ?? []].flat();
  const rule = { path: path.join('.'), ...fields };
  const otherTitles = Object.entries(rows[0]?.values ?? {})
    .filter(([name, value]) => name !== fields.title && titleScore(value) >= 8)
    .map(([title]) => ({
      rule: { ...rule, title },
      rows: readRows(records, { ...fields, title }, context),
      isFallback: true,
    }));
  const isVaried = (other: Row[]) => new Set(other.map(({ title }) => title)).size >= other.length * 0.9;
  return [{ rule, rows }, ...otherTitles.filter((other) => isVaried(other.rows))];
}
