import { chinaTime } from '@bidmine/core/china-time';
import { projectSchema, summarySchema } from '@bidmine/store/browse';
import { coverageSchema } from '@bidmine/store/ledger';
import { stepSchema } from '@bidmine/store/projects';
import { z } from 'zod';
import { typedText } from '../requests.ts';

const MOST_PER_PAGE = 200;

export const limitSchema = z.coerce.number().int().min(1).max(MOST_PER_PAGE).default(20).describe('The size of a page');
export const AFTER = 'The `next` of the page before';

export const idParams = z.object({ id: z.coerce.number().int() });

export const refusalSchema = z
  .object({ error: z.string(), filter: z.string().optional().describe('The filter or parameter at fault') })
  .describe('What was wrong with the request');

export const projectsQuery = z.strictObject({
  status: projectSchema.shape.status.optional(),
  number: typedText.optional().describe('A project number, exactly'),
  limit: limitSchema,
  after: z.coerce.number().int().optional().describe(AFTER),
});

export const projectsSchema = z.object({ projects: z.array(projectSchema), next: z.string().nullable() });

export const timelineSchema = projectSchema.extend({
  notices: z.array(summarySchema).describe('Oldest first'),
  steps: z.array(stepSchema).describe('One for each notice'),
});

const time = z.iso.datetime({ offset: true }).nullable().describe('China time, such as 2026-01-05T09:30:00+08:00');

type InChinaTime<Row> = { [Key in keyof Row]: Date extends Row[Key] ? string | null : Row[Key] };

export const inChinaTime = <Row extends object>(row: Row) =>
  Object.fromEntries(
    Object.entries(row).map(([key, value]) => [key, value instanceof Date ? chinaTime(value) : value]),
  ) as InChinaTime<Row>;

export const listsSchema = z.object({ lists: z.array(coverageSchema.extend({ readAt: time })) });

export const siteSchema = z.object({
  id: z.int(),
  host: z.string(),
  name: z.string().nullable(),
  startUrls: z.array(z.string()),
  paused: z.boolean(),
  health: z.string().describe('ok, throttled, blocked, restricted, broken, incomplete or silent'),
  healthReason: z.string().nullable(),
  healthSince: time,
  lists: z.int(),
  notices: z.int(),
  lastNewNoticeAt: time,
  nextRefreshAt: time,
  waitingPages: z.int(),
  failedPages: z.int(),
  missingRows: z.int().describe('Rows of its lists that are wanted and not stored'),
  markedPages: z.int().describe('Stored notices that the site has withdrawn, or fails to show whole'),
  warnings: z.int(),
});
