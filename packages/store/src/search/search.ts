import type { Pool } from 'pg';
import { z } from 'zod';
import type { Filter } from '@bidmine/core/search';
import { readSummaries } from '../browse/notices.ts';
import { summarySchema } from '../browse/shapes.ts';
import type { Sql } from '../database.ts';
import { findPage, type ResultPaging } from './find.ts';
import { planFurther, planSearch, type SearchPlan } from './plan.ts';
import { scanAny, scanning } from './scan.ts';
import { readSnippets } from './snippets.ts';
import { readsText } from './word-conditions.ts';

/** A match in the full text costs the reading of that text. */
const MOST_COUNTED = { inRow: 1000, inText: 200 };
/** A word may be in every subject, and no further match be found among any number of rows. */
const MOST_ROWS_FOR_FURTHER = 3000;
/** Since a search began: when it stops counting, and when it stops looking. */
const PATIENCE_MS = { counting: 600, looking: 1200 };

const countSchema = z.object({ count: z.int(), exact: z.boolean().describe('If false, there are at least so many') });
export type MatchCount = z.infer<typeof countSchema>;

export const resultsSchema = z.object({
  notices: z.array(
    summarySchema.extend({
      snippet: z
        .string()
        .nullable()
        .describe('The text round the first match, after the file name if it is in an attachment'),
    }),
  ),
  next: z.string().nullable().describe('Give this as `after` for the next page; null on the last'),
  total: countSchema.nullable().describe('How many notices match; null after the first page'),
  further: countSchema.nullable().describe('How many more have the words in their text or attachments: see in=further'),
  partial: z.boolean().describe('Time ran out before the page was full. `next` goes on from there.'),
  upgrading: z.boolean().describe('Some notices wait to be indexed again, and are matched by their whole text'),
});
export type Results = z.infer<typeof resultsSchema>;

async function countMatches(sql: Sql, plan: SearchPlan, stopAt: number, mostRows?: number) {
  const most = MOST_COUNTED[readsText(plan.filter) ? 'inText' : 'inRow'];
  const stretch = { plan, band: { key: 'date' as const }, after: undefined };
  const { matches, isWhole } = await scanAny(sql, stretch, { count: most + 1, stopAt }, mostRows);
  const ids = matches.map(({ id }) => id);
  return {
    total: { count: isWhole ? ids.length : Math.min(ids.length, most), exact: isWhole },
    among: isWhole ? ids : undefined,
  };
}

async function countFurther(pool: Pool, plan: SearchPlan, stopAt: number): Promise<MatchCount | null> {
  const { q, any, in: reach = 'subject' } = plan.filter;
  if (reach !== 'subject' || !(q ?? any)) return null;
  return (await scanning(pool, (sql) => countMatches(sql, planFurther(plan), stopAt, MOST_ROWS_FOR_FURTHER))).total;
}

/** One page of results, in a bounded time. By default, only the first page counts the matches. */
export async function searchNotices(
  pool: Pool,
  filter: Filter,
  { counts, ...paging }: ResultPaging & { counts?: boolean },
): Promise<Results> {
  const isCounted = counts ?? !paging.after;
  const plan = await planSearch(pool, filter, paging.only);
  const startedAt = performance.now();

  async function readPage() {
    const { ids, next, total } = await scanning(pool, async (sql) => {
      const counted = isCounted ? await countMatches(sql, plan, startedAt + PATIENCE_MS.counting) : undefined;
      const found = await findPage(sql, plan, paging, {
        stopAt: startedAt + PATIENCE_MS.looking,
        among: counted?.among,
      });
      return { ...found, total: counted?.total ?? null };
    });
    const [summaries, snippets] = await Promise.all([readSummaries(pool, ids), readSnippets(pool, ids, filter)]);
    const notices = summaries.map((summary) => ({ ...summary, snippet: snippets.get(summary.id) ?? null }));
    return { notices, next, total, partial: next !== null && ids.length < paging.limit };
  }

  const [page, further] = await Promise.all([
    readPage(),
    isCounted ? countFurther(pool, plan, startedAt + PATIENCE_MS.counting) : null,
  ]);
  return { ...page, further, upgrading: plan.hasOldRows };
}
