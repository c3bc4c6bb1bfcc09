import { firstRow, type Sql } from '../database.ts';

export interface StoredRobots {
  rules: string | null;
  fetchedAt: Date;
}

export const readRobots = (sql: Sql, origin: string): Promise<StoredRobots | undefined> =>
  firstRow(sql, 'SELECT rules, fetched_at AS "fetchedAt" FROM private.robots WHERE origin = $1', [origin]);

export async function saveRobots(sql: Sql, origin: string, rules: string | null): Promise<void> {
  await sql.query(
    `INSERT INTO private.robots (origin, rules) VALUES ($1, $2)
     ON CONFLICT (origin) DO UPDATE SET rules = $2, fetched_at = now()`,
    [origin, rules?.replaceAll('\0', '')],
  );
}
