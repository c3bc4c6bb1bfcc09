import { z } from 'zod';
import type { Sql } from '../database.ts';

const text = z.string().nullable();
const count = z.int();
const yuan = z.number().nullable().describe('In yuan; null if unknown');

/** Every column that a report may have. Pages, the API, commands and exports all follow from this. */
const REPORT_COLUMNS = {
  key: text.describe('What to give as `key` for the notices behind this row; null for unknown'),
  label: text,
  noticeId: z.int(),
  projectId: z.int().nullable(),
  title: text,
  name: text,
  publishedAt: text.describe('The day; null if the notice is undated'),
  buyer: text,
  suppliers: z.array(z.string()),
  lot: text,
  region: text,
  notices: count,
  budget: yuan,
  amount: yuan,
  lotAmount: yuan,
  correctedBy: z.int().nullable().describe('The notice that corrected it'),
  rank: z.int().nullable(),
  won: z.boolean(),
  contractEnd: text,
  estimated: z.boolean().describe('The end is worked out from the term'),
  month: text,
  brand: text,
  model: text,
  quantity: z.number().nullable(),
  unitPrice: yuan,
  purchases: count,
  lowest: yuan,
  median: yuan,
  highest: yuan,
  url: text,
};
export type ReportColumn = keyof typeof REPORT_COLUMNS;
export type ReportRow = { [Name in ReportColumn]?: z.infer<(typeof REPORT_COLUMNS)[Name]> };

export const MONEY_COLUMNS: ReportColumn[] = [
  'budget',
  'amount',
  'lotAmount',
  'unitPrice',
  'lowest',
  'median',
  'highest',
];

export const reportSchema = z.object({
  columns: z.array(z.enum(Object.keys(REPORT_COLUMNS) as ReportColumn[])),
  rows: z.array(z.object(REPORT_COLUMNS).partial()),
  total: z
    .object({ rows: count, notices: count.optional(), budget: yuan.optional(), amount: yuan.optional() })
    .describe('Over all rows, not only this page'),
  partial: z.boolean().optional().describe('Only the newest matches were counted'),
});
export type Report = z.infer<typeof reportSchema>;

/** With no limit, all rows. */
export interface ReportPaging {
  limit?: number | undefined;
  offset?: number | undefined;
}

export interface ReportQuery {
  /** Selects the rows that are counted, under the names that `columns` and `order` use. */
  from: string;
  values: unknown[];
  /** Each column's expression over `r`, a row of `from`. These are worked out only for the rows that are shown. */
  columns: Partial<Record<ReportColumn, string>>;
  order: string;
  /** Columns of `from` that add up. */
  sums?: ('notices' | 'budget' | 'amount')[];
}

/** One page of a report, with its totals. It is one statement, so the two always agree. */
export async function runReport(
  sql: Sql,
  { from, values, columns, order, sums = [] }: ReportQuery,
  { limit, offset = 0 }: ReportPaging,
): Promise<Report> {
  const selected = Object.entries(columns).map(([name, expression]) => `${expression} AS "${name}"`);
  const totals = [
    'count(*) AS rows',
    ...sums.map((name) => `${name === 'notices' ? 'coalesce(sum(notices), 0)' : `sum(${name})`} AS ${name}`),
  ];
  const { rows } = await sql.query<Pick<Report, 'rows' | 'total'>>(
    `WITH counted AS MATERIALIZED (${from})
     SELECT (SELECT to_json(total) FROM (SELECT ${totals.join()} FROM counted) AS total) AS total,
       (SELECT coalesce(json_agg(shown), '[]') FROM (
          SELECT ${selected.join()}
          FROM (SELECT * FROM counted r ORDER BY ${order} LIMIT $${values.length + 1} OFFSET $${values.length + 2}) AS r) AS shown) AS rows`,
    [...values, limit ?? null, offset],
  );
  return { columns: Object.keys(columns) as ReportColumn[], ...rows[0]! };
}

/** A column of the notice that a row `r` is under. */
export const ofNotice = (column: string): string => `(SELECT ${column} FROM notices WHERE id = r.notice_id)`;
