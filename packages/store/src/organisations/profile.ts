import type { PartyRole } from '@bidmine/core/organisations';
import { z } from 'zod';
import { daySql, inChinaSql } from '../china-time.ts';
import { firstRow, rows, type Sql } from '../database.ts';

const yuan = z.number().nullable().describe('In yuan; null if no amount is known');
const tally = { awards: z.int(), unpriced: z.int().describe('How many of the awards have no amount'), amount: yuan };

export const profileSchema = z.object({
  total: z.object(tally),
  years: z.array(z.object({ year: z.int().nullable(), ...tally })).describe('Newest first, and then the undated'),
  counterparts: z
    .array(z.object({ id: z.int(), name: z.string(), ...tally }))
    .describe("A buyer's usual winners, or else its usual buyers"),
  againstBudget: z
    .object({ awards: z.int(), amount: yuan, budget: yuan })
    .describe('The awards for which both are known'),
  candidacies: z
    .object({ projects: z.int(), won: z.int() })
    .describe('Where it was a candidate, and in how many it won'),
  contacts: z.array(
    z.object({
      name: z.string().nullable(),
      phones: z.array(z.string()),
      email: z.string().nullable(),
      noticeId: z.int().describe('The latest notice to give it'),
      publishedAt: z.string().nullable(),
    }),
  ),
});
export type OrganisationProfile = z.infer<typeof profileSchema>;

const TOP_COUNTERPARTS = 10;
const NOTICES_FOR_CONTACTS = 200;
const MOST_CONTACTS = 20;

export const YEAR_SQL = `extract(year FROM ${inChinaSql('published_at')})::integer`;
const TALLY_SQL = 'count(*) AS awards, count(*) - count(amount) AS unpriced, sum(amount) AS amount';

export const counterpartRole = (role: PartyRole): PartyRole => (role === 'buyer' ? 'supplier' : 'buyer');

/** The notices that name an organisation `$1` in a role `$2`, newest first. */
const latestNaming = (count: number) =>
  `SELECT DISTINCT named.* FROM organisation_names names, LATERAL (
     SELECT notice_id, published_at FROM notice_parties WHERE name_id = names.id AND role = $2
     ORDER BY published_at DESC NULLS LAST LIMIT ${count}) AS named
   WHERE organisation_id = $1 ORDER BY published_at DESC NULLS LAST, notice_id DESC LIMIT ${count}`;

/** The ids of its newest notices, reposts left out. */
export async function latestNoticesOf(sql: Sql, id: number, role: PartyRole, count: number): Promise<number[]> {
  const found = await rows<{ id: number }>(
    sql,
    `SELECT notice_id AS id FROM (${latestNaming(NOTICES_FOR_CONTACTS)}) AS latest
     WHERE (SELECT duplicate_of IS NULL FROM notices WHERE id = notice_id) LIMIT $3`,
    [id, role, count],
  );
  return found.map((notice) => notice.id);
}

/** What an organisation has done in one role. */
export async function profileOf(sql: Sql, id: number, role: PartyRole): Promise<OrganisationProfile> {
  const own = 'FROM organisation_awards WHERE organisation_id = $1 AND role = $2';
  // One statement, so that the figures agree while notices arrive. Its best plan depends on the organisation's size.
  const { rows: found } = await sql.query<Omit<OrganisationProfile, 'candidacies' | 'contacts'>>(
    `WITH own AS MATERIALIZED (SELECT notice_id, position, amount, budget, ${YEAR_SQL} AS year ${own}),
     shared AS MATERIALIZED (
       SELECT notice_id, position, other.name_id, ${role === 'buyer' ? 'other' : 'own'}.amount FROM own, LATERAL (
         SELECT name_id, amount FROM private.credits
         WHERE notice_id = own.notice_id AND position = own.position AND role = $3 OFFSET 0) AS other
     )
     SELECT (SELECT to_json(total) FROM (SELECT ${TALLY_SQL} FROM own) AS total) AS total,
       (SELECT coalesce(json_agg(years), '[]') FROM (SELECT year, ${TALLY_SQL} FROM own GROUP BY 1 ORDER BY 1 DESC NULLS LAST) AS years) AS years,
       (SELECT to_json(known) FROM (
          SELECT count(*) AS awards, sum(amount) AS amount, sum(budget) AS budget FROM own WHERE amount > 0 AND budget > 0) AS known) AS "againstBudget",
       (SELECT coalesce(json_agg(top), '[]') FROM (
          SELECT *, (SELECT name FROM organisations WHERE id = counted.id) FROM (
            SELECT (SELECT organisation_id FROM organisation_names WHERE id = name_id) AS id,
              sum(awards) AS awards, sum(unpriced) AS unpriced, sum(amount) AS amount
            FROM (SELECT name_id, ${TALLY_SQL} FROM shared GROUP BY 1) AS by_name
            GROUP BY 1 ORDER BY 2 DESC, 4 DESC NULLS LAST, 1 LIMIT ${TOP_COUNTERPARTS}) AS counted
          WHERE id IS NOT NULL) AS top) AS counterparts`,
    [id, role, counterpartRole(role)],
  );
  const candidacies = await firstRow<OrganisationProfile['candidacies']>(
    sql,
    `SELECT count(*) AS projects, count(*) FILTER (WHERE won) AS won FROM organisation_candidacies
     WHERE organisation_id = $1 AND $2 = 'supplier'`,
    [id, role],
  );
  const contacts = await rows<OrganisationProfile['contacts'][number]>(
    sql,
    `SELECT name, phones, email, notice_id AS "noticeId", ${daySql('published_at')} AS "publishedAt" FROM (
       SELECT DISTINCT ON (name, phones) contact.*, latest.* FROM (${latestNaming(NOTICES_FOR_CONTACTS)}) AS latest,
         LATERAL (SELECT name, phones, email FROM contacts WHERE notice_id = latest.notice_id AND party = $2 OFFSET 0) AS contact
       ORDER BY name, phones, published_at DESC NULLS LAST) AS each
     ORDER BY published_at DESC NULLS LAST, name LIMIT ${MOST_CONTACTS}`,
    [id, role],
  );
  return { ...found[0]!, candidacies: candidacies!, contacts };
}
