import { InputError } from '@bidmine/core/errors';
import { digestOfSecret, inventSecret } from '@bidmine/runtime';
import { firstRow, rows, type Sql } from '../database.ts';
import { tidyName } from './people.ts';
import type { PersonId } from './person.ts';

/** A calendar's address is handed to other companies' servers, so its token opens nothing else. */
export const TOKEN_KINDS = ['api', 'calendar'] as const;
export type TokenKind = (typeof TOKEN_KINDS)[number];

const LONGEST_NAME = 60;

export interface AccessToken {
  id: number;
  kind: TokenKind;
  name: string;
  personId: PersonId;
  person: string | null;
  createdAt: Date;
  lastUsedAt: Date | null;
}

/** The secret cannot be had again. */
export async function addToken(sql: Sql, personId: PersonId, kind: TokenKind, typed: string) {
  const name = tidyName(typed);
  if (!name || name.length > LONGEST_NAME) throw new InputError(`a name needs 1 to ${LONGEST_NAME} characters`);
  const secret = inventSecret();
  const added = await firstRow<{ id: number }>(
    sql,
    'INSERT INTO private.tokens (person_id, kind, name, digest) VALUES ($1, $2, $3, $4) RETURNING id',
    [personId, kind, name, digestOfSecret(secret)],
  );
  return { id: added!.id, kind, secret };
}

export const listTokens = (sql: Sql): Promise<AccessToken[]> =>
  rows(
    sql,
    `SELECT t.id, kind, t.name, person_id AS "personId", p.name AS person, t.created_at AS "createdAt",
       last_used_at AS "lastUsedAt"
     FROM private.tokens t LEFT JOIN private.people p ON p.id = person_id ORDER BY t.id`,
  );

export const tokenHolder = (sql: Sql, kind: TokenKind, secret: string) =>
  firstRow<{ personId: PersonId }>(
    sql,
    `WITH noted AS (
       UPDATE private.tokens SET last_used_at = now()
       WHERE kind = $1 AND digest = $2 AND coalesce(last_used_at < now() - interval '10 minutes', true)
     )
     SELECT person_id AS "personId" FROM private.tokens WHERE kind = $1 AND digest = $2`,
    [kind, digestOfSecret(secret)],
  );

/** Says whether there was such a token. */
export const withdrawToken = async (sql: Sql, id: number): Promise<boolean> =>
  (await firstRow(sql, 'DELETE FROM private.tokens WHERE id = $1::bigint RETURNING id', [id])) !== undefined;
