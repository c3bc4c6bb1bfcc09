import { AT_ONCE, inBatches } from '@bidmine/store/batches';
import { preparedQuery } from '@bidmine/store/database';
import type { QueryConfig } from 'pg';

type Query = (config: QueryConfig) => Promise<{ rows: { place?: number }[] }>;

/** The functions that BullMQ calls once for each job, and the types of their arguments. */
const SIGNATURES = {
  move_to_active: 'text text bigint bigint text integer bigint',
  move_to_completed_fetch: 'text text text jsonb bigint boolean bigint integer bigint bigint text integer bigint',
  next_signal: 'text integer bigint',
};

function batchesOf(query: Query, name: string, types: string[]) {
  const text = `SELECT place, result.* FROM jsonb_array_elements($1) WITH ORDINALITY AS calls (given, place),
    ${name}(${types.map((type, at) => `(given->>${at})::${type}`).join()}) AS result`;
  return inBatches(AT_ONCE, async (calls: readonly unknown[][]) => {
    const { rows } = await query(preparedQuery(text, [JSON.stringify(calls)]));
    return calls.map((_, at) => ({ rows: rows.filter(({ place }) => place === at + 1) }));
  });
}

/**
 * Lets the jobs that start or end at once share a statement, and so a turn at the embedded database's one session.
 * On a server, two such statements could wait for each other's locks.
 */
export function sharingCalls(query: Query): Query {
  const functions = Object.entries(SIGNATURES).map(([name, types]) => ({
    mention: `FROM ${name}(`,
    call: batchesOf(query, name, types.split(' ')),
  }));
  return (config) => {
    const shared = functions.find(({ mention }) => config.text.includes(mention));
    // A statement that fails has changed nothing. Made alone, each call gets its own result or error.
    return shared ? shared.call(config.values ?? []).catch(() => query(config)) : query(config);
  };
}
