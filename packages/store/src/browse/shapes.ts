import { DOUBT_REASONS, type DoubtReason } from '@bidmine/core/checks';
import { mapFields, type Declaration, type Kind } from '@bidmine/core/field-kinds';
import { FIELDS, IN_DETAIL, IN_SUMMARY, type FieldName, type TenderRecord } from '@bidmine/core/record';
import { z } from 'zod';
import { attachmentStateSchema } from '../files/stored.ts';

// What the pages, `search --json` and the API show. The OpenAPI document is made from these.

const text = z.string().nullable();
const number = z.number().nullable();
const yuan = number.describe('In yuan');
const time = text.describe('China time: 2026-01-05 when only a day is known, else 2026-01-05T09:30:00+08:00');

const OF_KIND: Partial<Record<Kind, z.ZodType>> = {
  text,
  passage: text,
  time,
  yuan,
  flag: z.boolean().nullable(),
  names: z.array(z.string()),
};

function schemaOf({ kind, parts, choices, required }: Declaration): z.ZodType {
  if (choices) return z.enum(Object.keys(choices)).nullable();
  if (!parts) return required ? z.string() : (OF_KIND[kind] ?? number);
  const row = z.object(mapFields(parts, schemaOf));
  return kind === 'list' ? z.array(row) : row.nullable();
}

const doubt = z.object({
  reason: z.enum(Object.keys(DOUBT_REASONS) as DoubtReason[]),
  against: z.string().optional().describe('The text that speaks against the value'),
});

const VALUES = {
  ...(mapFields(FIELDS, schemaOf) as { [Name in FieldName]: z.ZodType<TenderRecord[Name]> }),
  id: z.int(),
  url: z.string().describe('The original page'),
  site: z.string().describe("The site's host"),
  projectId: z.int().nullable(),
  openUntil: time.describe("The project's current deadline, after corrections; null once it is decided or ended"),
  documentsOpenUntil: time.describe("The project's current deadline for getting the documents, while it takes bids"),
  suspended: z.boolean().describe('Its project is put off until further notice'),
  firstSeenAt: z.string(),
  duplicateOf: z.int().nullable().describe('For a repost, the notice shown in its place'),
  ocrFields: z.array(z.string()).describe('The fields whose values were read by OCR'),
  doubts: z.array(doubt.extend({ field: z.string() })).describe('The values that may be wrong, by their paths'),
};

const inOrder = <Name extends keyof typeof VALUES>(names: readonly Name[]) =>
  Object.fromEntries(names.map((name) => [name, VALUES[name]])) as Pick<typeof VALUES, Name>;

export const summarySchema = z.object(inOrder(IN_SUMMARY));
export type NoticeSummary = z.infer<typeof summarySchema>;

export const noticeSchema = summarySchema.extend({
  ...inOrder(IN_DETAIL),
  fields: z.record(z.string(), z.array(z.unknown())).nullable().describe('From a wrapper or another dictionary'),
  evidence: z.record(
    z.string(),
    z.object({
      text: z.string(),
      rule: z.string(),
      confidence: z.number(),
      doubt: doubt.optional(),
      file: z.string().optional().describe('The attachment that gave the value'),
      ocr: z.boolean().optional().describe('The text was read from a picture'),
      conflict: z
        .object({ file: z.string().nullable(), text: z.string() })
        .optional()
        .describe('What an attachment or, with no file, the page said otherwise'),
    }),
  ),
  scanned: z.boolean().describe('The notice is a picture, so any text that it has was read by OCR'),
  warnings: z.array(z.string()).describe('Why the record may be incomplete'),
  body: z.string().describe('A line for each paragraph or table row, with tabs between cells'),
});
export type Notice = z.infer<typeof noticeSchema>;

export const storedNoticeSchema = noticeSchema.extend({
  version: z.int().describe('Which of its versions the record is'),
  files: z.array(attachmentStateSchema).describe('What has become of each attachment'),
  page: z
    .object({ mark: z.enum(['withdrawn', 'failing']), reason: z.string(), since: z.string() })
    .nullable()
    .describe('Set while the original page is worse than the record, which is kept'),
});
export type StoredNotice = z.infer<typeof storedNoticeSchema>;

const PROJECT_STATUSES = [
  'planned',
  'tendering',
  'suspended',
  'evaluated',
  'awarded',
  'contracted',
  'terminated',
  'unknown',
] as const;

export const projectSchema = z.object({
  id: z.int(),
  name: text,
  number: text,
  buyer: text,
  status: z.enum(PROJECT_STATUSES),
  bidDeadline: time,
  budget: yuan,
  awardAmount: yuan,
  noticeCount: z.int(),
  agency: text,
  round: z.int().describe('1, or more once it has been put out again'),
  documentsUntil: time,
  openingAt: time,
  submissionPlace: text,
  winners: z.array(z.string()).describe('Those whose awards still stand'),
  contractEnd: time,
  contractEndEstimated: z.boolean().describe('It is worked out from the term and the day of the award'),
});
export type ProjectSummary = z.infer<typeof projectSchema>;
