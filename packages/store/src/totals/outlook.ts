import { z } from 'zod';
import { filterSchema, regionPrefixes } from '@bidmine/core/search';
import { daySql } from '../china-time.ts';
import type { Sql } from '../database.ts';
import { binder, type Bind } from '../search/bind.ts';
import { ofNotice, runReport, type Report, type ReportPaging } from './report.ts';

const typed = z
  .string()
  .trim()
  .max(500)
  .regex(/^[^\0]*$/);

export const outlookSchema = z.object({
  q: typed
    .optional()
    .describe('Words that must all be in its name or its buyer; for prices, in its name, brand or model'),
  region: filterSchema.shape.region,
  days: z.coerce
    .number()
    .int()
    .min(1)
    .max(3660)
    .default(90)
    .describe('For contracts and intentions: how far ahead to look'),
  item: typed.optional().describe('For prices: list each purchase of exactly this item, and of `brand`'),
  brand: typed.optional(),
});
export type OutlookChoice = z.infer<typeof outlookSchema>;

const MOST_WORDS = 10;
const REGION = `nullif(concat_ws(' ', r.province, nullif(r.city, r.province)), '')`;

function chosenSql({ q = '', region }: OutlookChoice, searched: string, bind: Bind): string {
  const words = q
    .normalize('NFKC')
    .toLowerCase()
    .split(/[\s,、]+/)
    .filter(Boolean)
    .slice(0, MOST_WORDS);
  const conditions = words.map((word) => `strpos(lower(concat_ws(' ', ${searched})), ${bind(word)}) > 0`);
  if (region) conditions.push(`region_code ^@ ANY(${bind(region.flatMap(regionPrefixes))})`);
  return conditions.join(' AND ') || 'true';
}

function endingContracts(sql: Sql, choice: OutlookChoice, paging: ReportPaging): Promise<Report> {
  const values: unknown[] = [choice.days];
  const from = `SELECT *, award_amount AS amount FROM ending_contracts
    WHERE contract_end < now() + make_interval(days => $1) AND ${chosenSql(choice, 'name, buyer', binder(values))}`;
  const columns = {
    contractEnd: daySql('r.contract_end'),
    estimated: 'r.estimated',
    noticeId: 'r.notice_id',
    title: 'r.name',
    buyer: 'r.buyer',
    region: REGION,
    suppliers: 'r.winners',
    amount: 'r.amount',
    projectId: 'r.project_id',
    url: ofNotice('url'),
  };
  return runReport(sql, { from, values, columns, order: 'r.contract_end, r.project_id', sums: ['amount'] }, paging);
}

function dueIntentions(sql: Sql, choice: OutlookChoice, paging: ReportPaging): Promise<Report> {
  const values: unknown[] = [choice.days];
  const from = `SELECT * FROM due_intentions
    WHERE month < now() + make_interval(days => $1) AND ${chosenSql(choice, 'name, buyer', binder(values))}`;
  const columns = {
    month: `to_char(r.month, 'YYYY-MM')`,
    noticeId: 'r.notice_id',
    title: 'r.name',
    buyer: 'r.buyer',
    region: REGION,
    budget: 'r.budget',
    url: ofNotice('url'),
  };
  return runReport(sql, { from, values, columns, order: 'r.month, r.notice_id, r.position', sums: ['budget'] }, paging);
}

/** By item and brand or, for one of those, purchase by purchase. */
function unitPrices(sql: Sql, choice: OutlookChoice, paging: ReportPaging): Promise<Report> {
  const values: unknown[] = [];
  const bind = binder(values);
  const chosen = `FROM unit_prices WHERE ${chosenSql(choice, 'name, brand, model', bind)}`;
  const item = { name: 'r.name', brand: 'r.brand' };
  if (!choice.item) {
    const from = `SELECT name, brand, count(*) AS purchases, min(unit_price) AS lowest, max(unit_price) AS highest,
        round(percentile_cont(0.5) WITHIN GROUP (ORDER BY unit_price)::numeric, 2) AS median ${chosen} GROUP BY 1, 2`;
    const columns = { ...item, purchases: 'r.purchases', lowest: 'r.lowest', median: 'r.median', highest: 'r.highest' };
    return runReport(sql, { from, values, columns, order: 'r.purchases DESC, r.name, r.brand' }, paging);
  }
  const from = `SELECT * ${chosen} AND name = ${bind(choice.item)} AND coalesce(brand, '') = ${bind(choice.brand ?? '')}`;
  const columns = {
    publishedAt: daySql('r.published_at'),
    noticeId: 'r.notice_id',
    title: ofNotice('title'),
    buyer: 'r.buyer',
    region: REGION,
    ...item,
    model: 'r.model',
    quantity: 'r.quantity',
    unitPrice: 'r.unit_price',
    url: ofNotice('url'),
  };
  return runReport(
    sql,
    { from, values, columns, order: 'r.published_at DESC NULLS LAST, r.notice_id, r.position' },
    paging,
  );
}

export const OUTLOOKS = { contracts: endingContracts, intentions: dueIntentions, prices: unitPrices };
export type OutlookName = keyof typeof OUTLOOKS;
export const OUTLOOK_NAMES = Object.keys(OUTLOOKS) as OutlookName[];
