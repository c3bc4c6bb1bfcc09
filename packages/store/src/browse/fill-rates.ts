import { firstRow, type Sql } from '../database.ts';

const CALLS = `notice_type = 'tender'`;
const AWARDS = `notice_type = 'award'`;

/** For each field: its value, and the notices that could be expected to have one. */
const FIELDS = {
  title: ['title', 'true'],
  publishedAt: ['published_at', 'true'],
  projectName: ['project_name', 'true'],
  projectNumber: ['project_number', 'true'],
  'buyer.name': ['buyer', 'true'],
  'agency.name': ['agency', 'true'],
  region: ['province', 'true'],
  contacts: ['(SELECT 1 FROM contacts WHERE notice_id = n.id LIMIT 1)', 'true'],
  budget: ['coalesce(budget, ceiling_price)', CALLS],
  bidDeadline: ['bid_deadline', CALLS],
  qualifications: ['qualifications', CALLS],
  winner: ['(SELECT 1 FROM awards WHERE notice_id = n.id LIMIT 1)', AWARDS],
  awardAmount: ['award_amount', AWARDS],
} as const;

export interface FillRate {
  field: keyof typeof FIELDS;
  filled: number;
  expected: number;
}

/** Recent notices alone, so that a change in the site's layout shows. */
export const FILL_RATE_SAMPLE = 500;

export async function fillRatesOf(sql: Sql, siteId: number): Promise<FillRate[]> {
  const rates = Object.entries(FIELDS).map(
    ([field, [value, expected]]) =>
      `json_build_object('field', '${field}', 'filled', count(${value}) FILTER (WHERE ${expected}),
         'expected', count(*) FILTER (WHERE ${expected}))`,
  );
  const row = await firstRow<{ rates: FillRate[] }>(
    sql,
    `SELECT json_build_array(${rates.join()}) AS rates
     FROM (SELECT * FROM notices WHERE site_id = $1 ORDER BY first_seen_at DESC LIMIT ${FILL_RATE_SAMPLE}) AS n`,
    [siteId],
  );
  return row?.rates.filter(({ expected }) => expected > 0) ?? [];
}
