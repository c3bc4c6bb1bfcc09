import type { Dictionary } from '../dictionary/types.ts';
import { readValues } from '../dictionary/value.ts';
import { decodeReply } from '../page/decode.ts';
import { parseHtml } from '../page/parse.ts';
import type { Reply } from '../page/reply.ts';
import type { TenderRecord } from '../record.ts';

/** Raised whenever a change to the code can change a record. */
export const EXTRACTOR_VERSION = '1';

export interface NoticeInput {
  page: Reply;
  attachments?: (Reply & { name: string })[];
  /** What the notice's row in a list said. */
  hints?: { title?: string | null; date?: string | null };
}

/** The notice's own text and tables, with no markup. */
export type BodyBlock =
  | { kind: 'heading' | 'paragraph'; text: string }
  | { kind: 'table'; rows: { text: string; rowspan: number; colspan: number }[][] };

export interface Extraction {
  record: TenderRecord;
  bodyText: string;
  body: BodyBlock[];
  /** Labels that the dictionary lacks, found by the separators that its known labels use. */
  unknownAttributes: { name: string; example: string }[];
  warnings: string[];
  /** The notice is only pictures, so it has no text to read. */
  scan: boolean;
  /** The page lacks key fields that one of `record.attachments` may hold. */
  wantsAttachments: boolean;
}

/** Throws an InputError for a page that is empty, binary or past a limit. */
export async function extractNotice({ page, hints }: NoticeInput, dictionary: Dictionary): Promise<Extraction> {
  const $ = parseHtml(decodeReply(page).replace(/<(?:p|br|div|tr|li|h\d)\b/gi, '\n$&'));
  const lines = $.root()
    .text()
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
  const read = (name: string) => {
    const field = dictionary.fields.find((known) => known.name === name);
    const line = lines.find((text) => field?.keywords.some((word) => text.includes(`${word}：`)));
    return field && line ? (readValues(line.slice(line.indexOf('：') + 1), field, dictionary)[0] ?? null) : null;
  };
  const buyer = read('buyer') as string | null;
  const record: TenderRecord = {
    title: $('h1').first().text().trim() || hints?.title || $('title').text() || null,
    projectName: read('projectName') as string | null,
    projectNumber: read('projectNumber') as string | null,
    scope: null,
    qualifications: null,
    submissionPlace: null,
    noticeType: null,
    method: null,
    category: null,
    publishedAt: hints?.date ?? null,
    documentsFrom: null,
    documentsUntil: null,
    bidDeadline: null,
    openingAt: null,
    awardDate: null,
    budget: read('budget') as number | null,
    ceilingPrice: null,
    awardAmount: null,
    bidBond: null,
    region: null,
    buyer: buyer ? { name: buyer, address: null, contacts: [] } : null,
    agency: null,
    projectContacts: [],
    awards: [],
    candidates: [],
    items: [],
    attachments: [],
    attributes: [],
    evidence: {},
  };
  const body = lines.map((text) => ({ kind: 'paragraph' as const, text }));
  return structuredClone({
    record,
    bodyText: lines.join('\n'),
    body,
    unknownAttributes: [],
    warnings: [],
    scan: false,
    wantsAttachments: false,
  });
}
