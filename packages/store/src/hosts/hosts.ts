import { firstRow, type Sql } from '../database.ts';

export type Trouble = 'throttled' | 'blocked' | 'restricted' | 'broken';

export interface HostState {
  restingUntil: Date | null;
  /** Why it last rested; null once it has answered properly again. */
  trouble: Trouble | null;
  reason: string | null;
  /** Rests in a row. */
  strikes: number;
}

const STATE = 'resting_until AS "restingUntil", trouble, reason, strikes';

export async function readHost(sql: Sql, host: string): Promise<HostState> {
  const state = await firstRow<HostState>(sql, `SELECT ${STATE} FROM private.hosts WHERE host = $1`, [host]);
  return state ?? { restingUntil: null, trouble: null, reason: null, strikes: 0 };
}

/** Takes the host's next turn, keeping all other processes off it for `holdMs`. Returns 0, or else the time to wait. */
export async function takeTurn(sql: Sql, host: string, holdMs: number): Promise<number> {
  const turn = await firstRow<{ waitMs: number }>(
    sql,
    `WITH taken AS (
       INSERT INTO private.hosts AS old (host, next_request_at) VALUES ($1, clock_timestamp() + $2 * interval '1 ms')
       ON CONFLICT (host) DO UPDATE SET next_request_at = clock_timestamp() + $2 * interval '1 ms'
       WHERE old.next_request_at <= clock_timestamp() RETURNING 1
     )
     SELECT CASE WHEN EXISTS (SELECT FROM taken) THEN 0 ELSE greatest(5, (
       SELECT extract(epoch FROM next_request_at - clock_timestamp()) * 1000 FROM private.hosts WHERE host = $1
     )) END AS "waitMs"`,
    [host, holdMs],
  );
  return turn!.waitMs;
}

export async function endTurn(sql: Sql, host: string, gapMs: number): Promise<void> {
  await sql.query(
    `UPDATE private.hosts SET next_request_at = clock_timestamp() + $2 * interval '1 ms' WHERE host = $1`,
    [host, gapMs],
  );
}

export interface Rest {
  trouble: Trouble;
  reason: string;
  until: Date;
  waitStated: boolean;
}

export async function restHost(sql: Sql, host: string, rest: Rest): Promise<HostState> {
  const state = await firstRow<HostState>(
    sql,
    `INSERT INTO private.hosts AS old (host, trouble, reason, resting_until, wait_stated, strikes)
     VALUES ($1, $2, $3, $4, $5, 1)
     ON CONFLICT (host) DO UPDATE SET trouble = $2, reason = $3, resting_until = greatest(old.resting_until, $4),
       wait_stated = $5 OR (old.wait_stated AND old.resting_until > now()),
       strikes = old.strikes + (old.resting_until IS NULL OR old.resting_until <= now())::int
     RETURNING ${STATE}`,
    [host, rest.trouble, rest.reason.replaceAll('\0', ''), rest.until, rest.waitStated],
  );
  return state!;
}

export async function clearTrouble(sql: Sql, host: string): Promise<void> {
  await sql.query(
    'UPDATE private.hosts SET trouble = NULL, reason = NULL, strikes = 0 WHERE host = $1 AND resting_until <= now()',
    [host],
  );
}
