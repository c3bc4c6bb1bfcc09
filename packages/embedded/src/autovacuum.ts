import { setTimeout as sleep } from 'node:timers/promises';
import type { Multiplexer } from './multiplexer.ts';

const INTERVAL_MS = 5000;
/** A chore holds the one session, so a table that is costly to tidy then rests, for at most PostgreSQL's own minute. */
const REST = { timesItsCost: 200, longestMs: 60_000 };
const CHECKPOINT_BYTES = 64 * 2 ** 20;

/** The statements that are due, by PostgreSQL's own thresholds. */
const CHORES = `
  SELECT CASE WHEN needs_vacuum THEN 'VACUUM (ANALYZE) ' ELSE 'ANALYZE ' END || oid::regclass
  FROM pg_class, greatest(reltuples, 0) AS size,
    LATERAL (
      SELECT pg_stat_get_dead_tuples(oid) > 50 + 0.2 * size
        OR pg_stat_get_ins_since_vacuum(oid) > 1000 + 0.2 * size
        OR age(relfrozenxid) > 200000000 AS needs_vacuum
    ) AS verdict
  WHERE relkind = 'r' AND relpersistence = 'p'
    AND (needs_vacuum OR relname <> 'pg_statistic' AND pg_stat_get_mod_since_analyze(oid) > 50 + 0.1 * size)
  UNION ALL
  SELECT 'CHECKPOINT' FROM pg_control_checkpoint() WHERE pg_current_wal_lsn() - redo_lsn > ${CHECKPOINT_BYTES}`;

/**
 * PGlite has no background processes, so nothing else would reclaim dead rows, refresh the planner's statistics or
 * recycle the write-ahead log.
 */
export async function runAutovacuum({ query }: Multiplexer): Promise<never> {
  const restsUntil = new Map<string, number>();
  for (;;) {
    await sleep(INTERVAL_MS);
    await query('SELECT pg_stat_force_next_flush()');
    for (const statement of await query(CHORES)) {
      const startedAt = performance.now();
      if (startedAt < (restsUntil.get(statement) ?? 0)) continue;
      await query(statement);
      const restMs = Math.min((performance.now() - startedAt) * REST.timesItsCost, REST.longestMs);
      if (statement !== 'CHECKPOINT') restsUntil.set(statement, startedAt + restMs);
    }
  }
}
