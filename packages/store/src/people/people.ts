import { InputError } from '@bidmine/core/errors';
import type pg from 'pg';
import { hashPassword, matchesHash } from '@bidmine/runtime';
import { firstRow, inTransaction, rows, type Sql } from '../database.ts';
import { forgetStarsOf, passOperatorsMarksTo } from '../leads/marks.ts';
import { releaseWatchesOf } from '../watches/change.ts';
import type { Person, PersonRole } from './person.ts';

const LONGEST_NAME = 40;

export const tidyName = (typed: string): string =>
  typed
    .normalize('NFKC')
    .replace(/[\s\p{C}]+/gu, ' ')
    .trim();

export const listPeople = (sql: Sql): Promise<(Person & { sessions: number; lastSeenAt: Date | null })[]> =>
  rows(
    sql,
    `SELECT p.id, p.name, p.role, count(s.id) AS sessions, max(s.last_used_at) AS "lastSeenAt"
     FROM private.people p LEFT JOIN private.sessions s ON s.person_id = p.id GROUP BY p.id ORDER BY p.id`,
  );

export const hasPeople = async (sql: Sql): Promise<boolean> =>
  (await firstRow(sql, 'SELECT FROM private.people LIMIT 1')) !== undefined;

const named = (sql: Sql, name: string) =>
  firstRow<Person & { hash: string }>(
    sql,
    'SELECT id, name, role, password_hash AS hash FROM private.people WHERE lower(name) = lower($1)',
    [tidyName(name)],
  );

export async function findPerson(sql: Sql, name: string): Promise<Person> {
  const person = await named(sql, name);
  if (!person) throw new InputError(`nobody is named "${name}"; see bidmine people list`);
  return { id: person.id, name: person.name, role: person.role };
}

/** The id of the person with this name and password. */
export async function checkPassword(sql: Sql, name: string, password: string): Promise<number | undefined> {
  const person = await named(sql, name);
  return (await matchesHash(password, person?.hash)) ? person?.id : undefined;
}

/** One change at a time, so that two admins cannot each demote the other. */
function keepingAnAdmin<Result>(pool: pg.Pool, change: (sql: Sql) => Promise<Result>): Promise<Result> {
  return inTransaction(pool, async (sql) => {
    await sql.query('LOCK private.people IN SHARE ROW EXCLUSIVE MODE');
    const result = await change(sql);
    if (await firstRow(sql, `SELECT FROM private.people HAVING NOT bool_or(role = 'admin')`)) {
      throw new InputError('that would leave the accounts with no admin; make someone an admin first');
    }
    return result;
  });
}

/** The first account is an admin, whatever was asked. */
export async function addPerson(pool: pg.Pool, typed: string, role: PersonRole, password: string): Promise<Person> {
  const name = tidyName(typed);
  if (!name || name.length > LONGEST_NAME) throw new InputError(`a name needs 1 to ${LONGEST_NAME} characters`);
  const hash = await hashPassword(password);
  return keepingAnAdmin(pool, async (sql) => {
    const isFirst = !(await hasPeople(sql));
    const person = await firstRow<Person>(
      sql,
      `INSERT INTO private.people (name, role, password_hash) VALUES ($1, $2, $3)
       ON CONFLICT DO NOTHING RETURNING id, name, role`,
      [name, isFirst ? 'admin' : role, hash],
    );
    if (!person) throw new InputError(`"${name}" has an account already`);
    if (isFirst) await passOperatorsMarksTo(sql, person.id);
    return person;
  });
}

export const setRole = (pool: pg.Pool, id: number, role: PersonRole): Promise<unknown> =>
  keepingAnAdmin(pool, (sql) => sql.query('UPDATE private.people SET role = $2 WHERE id = $1', [id, role]));

/** Whoever signed in with the old one is signed out. */
export async function setPassword(sql: Sql, id: number, password: string): Promise<void> {
  await sql.query(
    `WITH ended AS (DELETE FROM private.sessions WHERE person_id = $1)
     UPDATE private.people SET password_hash = $2 WHERE id = $1`,
    [id, await hashPassword(password)],
  );
}

/** Their sessions and tokens go with them. What they did for the team stays. */
export const removePerson = (pool: pg.Pool, id: number): Promise<void> =>
  keepingAnAdmin(pool, async (sql) => {
    await forgetStarsOf(sql, id);
    await releaseWatchesOf(sql, id);
    await sql.query('DELETE FROM private.people WHERE id = $1', [id]);
  });
