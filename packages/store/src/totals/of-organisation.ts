import type { PartyRole } from '@bidmine/core/organisations';
import { z } from 'zod';
import { daySql } from '../china-time.ts';
import type { Sql } from '../database.ts';
import { counterpartRole, YEAR_SQL } from '../organisations/profile.ts';
import { binder } from '../search/bind.ts';
import { ofNotice, runReport, type Report, type ReportPaging } from './report.ts';

/** Narrows an organisation's awards to those behind one figure of its page. */
export const awardChoiceSchema = z.object({
  year: z
    .union([z.literal('unknown'), z.coerce.number().int().min(1).max(9999)])
    .optional()
    .describe('A year, or unknown'),
  with: z.coerce.number().int().optional().describe("A counterpart's id"),
  only: z.enum(['budgeted', 'unpriced']).optional().describe('Those with an amount and a budget, or with no amount'),
});
export type AwardChoice = z.infer<typeof awardChoiceSchema>;

const NEWEST_FIRST = 'r.published_at DESC NULLS LAST, r.notice_id DESC';
const OF_NOTICE = { publishedAt: daySql('r.published_at'), noticeId: 'r.notice_id', title: ofNotice('title') };
const BUYER = '(SELECT buyer FROM projects WHERE id = r.project_id)';
const ofAward = (column: string) =>
  `(SELECT ${column} FROM project_awards WHERE notice_id = r.notice_id AND position = r.position)`;

/** The awards that an organisation's total is the sum of, newest first. */
export function awardsOfOrganisation(
  sql: Sql,
  id: number,
  role: PartyRole,
  choice: AwardChoice = {},
  paging: ReportPaging = {},
): Promise<Report> {
  const values: unknown[] = [];
  const bind = binder(values);
  const conditions = [`organisation_id = ${bind(id)}`, `role = ${bind(role)}`];
  if (choice.year)
    conditions.push(choice.year === 'unknown' ? 'published_at IS NULL' : `${YEAR_SQL} = ${bind(choice.year)}`);
  if (choice.only) conditions.push(choice.only === 'budgeted' ? 'amount > 0 AND budget > 0' : 'amount IS NULL');
  let from = `SELECT notice_id, position, project_id, amount, budget, published_at FROM organisation_awards WHERE ${conditions.join(' AND ')}`;
  if (choice.with !== undefined) {
    // What a buyer gave one member of a consortium is that member's part.
    const part = role === 'buyer' ? 'other' : 'own';
    from = `SELECT notice_id, position, own.project_id, ${part}.amount, ${part}.budget, own.published_at
      FROM (${from}) AS own JOIN organisation_awards other USING (notice_id, position)
      WHERE other.organisation_id = ${bind(choice.with)} AND other.role = ${bind(counterpartRole(role))}`;
  }
  const columns = {
    ...OF_NOTICE,
    buyer: BUYER,
    lot: ofAward('lot'),
    suppliers: ofAward('suppliers'),
    budget: 'r.budget',
    amount: 'r.amount',
    lotAmount: ofAward('amount'),
    correctedBy: ofAward('corrected_by'),
    projectId: 'r.project_id',
    url: ofNotice('url'),
  };
  const sums = choice.only === 'budgeted' ? (['budget', 'amount'] as const) : (['amount'] as const);
  return runReport(sql, { from, values, columns, order: `${NEWEST_FIRST}, r.position`, sums: [...sums] }, paging);
}

/** The projects in which an organisation was a candidate, newest first. */
export function candidaciesOf(
  sql: Sql,
  id: number,
  { won }: { won?: boolean | undefined } = {},
  paging: ReportPaging = {},
): Promise<Report> {
  return runReport(
    sql,
    {
      from: `SELECT * FROM organisation_candidacies WHERE organisation_id = $1 ${won ? 'AND won' : ''}`,
      values: [id],
      columns: {
        ...OF_NOTICE,
        buyer: BUYER,
        rank: 'r.rank',
        won: 'r.won',
        projectId: 'r.project_id',
        url: ofNotice('url'),
      },
      order: NEWEST_FIRST,
    },
    paging,
  );
}
