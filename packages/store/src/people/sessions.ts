import { digestOfSecret, inventSecret } from '@bidmine/runtime';
import { firstRow, rows, type Sql } from '../database.ts';
import type { PersonId, PersonRole } from './person.ts';

const IS_FRESH = `s.last_used_at > now() - interval '30 days'`;

export interface SignIn {
  id: number;
  address: string;
  createdAt: Date;
  lastUsedAt: Date;
}

/**
 * Gives the secret for the browser to keep. The operator's session is bound to the service's password, so that it
 * ends when that changes.
 */
export async function startSession(sql: Sql, personId: PersonId, address: string, servicePassword?: string) {
  const secret = inventSecret();
  await sql.query(
    `WITH lapsed AS (DELETE FROM private.sessions s WHERE NOT ${IS_FRESH})
     INSERT INTO private.sessions (person_id, digest, address) VALUES ($1, $2, $3)`,
    [personId, digestOfSecret(secret, personId === null ? servicePassword : ''), address],
  );
  return secret;
}

/** Its use is noted at most once in ten minutes, since each write waits for the disk. */
export const resumeSession = (sql: Sql, secret: string, servicePassword: string | undefined) =>
  firstRow<{ sessionId: number; id: PersonId; name: string | null; role: PersonRole }>(
    sql,
    `WITH found AS (
       SELECT s.id AS "sessionId", p.id, p.name, coalesce(p.role, 'admin') AS role
       FROM private.sessions s LEFT JOIN private.people p ON p.id = s.person_id
       WHERE digest IN ($1, $2) AND ${IS_FRESH}
     ), noted AS (
       UPDATE private.sessions SET last_used_at = now()
       WHERE id = (SELECT "sessionId" FROM found) AND last_used_at < now() - interval '10 minutes'
     )
     TABLE found`,
    [digestOfSecret(secret), digestOfSecret(secret, servicePassword)],
  );

export const listSessions = (sql: Sql, personId: PersonId): Promise<SignIn[]> =>
  rows(
    sql,
    `SELECT id, address, created_at AS "createdAt", last_used_at AS "lastUsedAt" FROM private.sessions s
     WHERE person_id IS NOT DISTINCT FROM $1 AND ${IS_FRESH} ORDER BY id DESC`,
    [personId],
  );

/** One of a person's sessions, or all. */
export async function endSessions(sql: Sql, personId: PersonId, sessionId?: number): Promise<void> {
  await sql.query(
    'DELETE FROM private.sessions WHERE person_id IS NOT DISTINCT FROM $1 AND id = coalesce($2::bigint, id)',
    [personId, sessionId],
  );
}
