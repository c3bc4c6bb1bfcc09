import { foldEach, wordKeys } from '@bidmine/core/search';
import type { Sql } from '../database.ts';
import { binder } from './bind.ts';

const MOST_FOUND = 30;

/**
 * The notices, reposts among them, whose subject has any of these phrases: those with the most first, and then those
 * listed nearest to a day. Call it inside `scanning`.
 */
export async function noticesWithPhrases(
  sql: Sql,
  phrases: string[],
  day: string | null,
  hasOldRows: boolean,
): Promise<number[]> {
  const folded = [...new Set(foldEach(phrases))].filter(Boolean);
  if (folded.length === 0) return [];
  const values: unknown[] = [day];
  const bind = binder(values);
  const keyed = folded.map(
    (phrase) => `keys @> ${bind(wordKeys(phrase, hasOldRows ? 'text' : 'subject', { onlyTriples: true }))}`,
  );
  const held = folded.map((phrase) => `(strpos(coalesce(subject, text), ${bind(phrase)}) > 0)::integer`);
  const { rows } = await sql.query<{ id: number }>(
    `SELECT notice_id AS id FROM private.notice_search WHERE ${keyed.join(' OR ')}
     ORDER BY ${held.join(' + ')} DESC, abs(date_part('epoch', listed_at - coalesce($1::timestamptz, now()))) LIMIT ${MOST_FOUND}`,
    values,
  );
  return rows.map(({ id }) => id);
}
