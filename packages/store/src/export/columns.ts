import { shortTime, type Language } from '@bidmine/core/display';
import { CATEGORY_NAMES, METHOD_NAMES, NOTICE_TYPE_NAMES } from '@bidmine/core/names';
import type { Contact } from '@bidmine/core/record';
import type { Notice } from '../browse/shapes.ts';
import headings from './headings.json' with { type: 'json' };

export type Kind = 'text' | 'number' | 'yuan' | 'time';
export type Value = string | number | null | undefined;

export interface SheetColumn {
  heading: string;
  /** A time is written `2026-01-05` or `2026-01-05 09:30`. */
  kind: Kind;
  /** In the width of a digit. */
  width: number;
}

interface Column extends Omit<SheetColumn, 'heading'> {
  read: (notice: Notice, language: Language) => Value;
}

const text = (width: number, read: Column['read']): Column => ({ kind: 'text', width, read });
const yuan = (read: Column['read']): Column => ({ kind: 'yuan', width: 18, read });
const time = (read: (notice: Notice) => string | null): Column => ({
  kind: 'time',
  width: 17,
  read(notice) {
    const written = read(notice);
    return written && shortTime(written);
  },
});

const list = (entries: string[]) => [...new Set(entries)].join('; ');
const contacts = (people: Contact[] = []) =>
  list(people.map(({ name, phones, email }) => [name, ...phones, email].filter(Boolean).join(' ')));
const suppliers = (bids: { suppliers: string[] }[]) => list(bids.map((bid) => bid.suppliers.join(' + ')));

const COLUMNS: Record<keyof typeof headings, Column> = {
  id: { kind: 'number', width: 9, read: (notice) => notice.id },
  title: text(60, (notice) => notice.title),
  noticeType: text(12, ({ noticeType }, language) => noticeType && NOTICE_TYPE_NAMES[noticeType][language]),
  publishedAt: time((notice) => notice.publishedAt),
  projectName: text(40, (notice) => notice.projectName),
  projectNumber: text(24, (notice) => notice.projectNumber),
  category: text(9, ({ category }, language) => category && CATEGORY_NAMES[category][language]),
  method: text(12, ({ method }, language) => method && METHOD_NAMES[method][language]),
  province: text(10, (notice) => notice.region?.province),
  city: text(10, (notice) => notice.region?.city),
  county: text(10, (notice) => notice.region?.county),
  buyer: text(30, (notice) => notice.buyer?.name),
  agency: text(30, (notice) => notice.agency?.name),
  budget: yuan((notice) => notice.budget),
  ceilingPrice: yuan((notice) => notice.ceilingPrice),
  awardAmount: yuan((notice) => notice.awardAmount),
  winners: text(30, (notice) => suppliers(notice.awards)),
  candidates: text(30, (notice) => suppliers(notice.candidates)),
  openUntil: time((notice) => notice.openUntil),
  bidDeadline: time((notice) => notice.bidDeadline),
  documentsFrom: time((notice) => notice.documentsFrom),
  documentsUntil: time((notice) => notice.documentsUntil),
  openingAt: time((notice) => notice.openingAt),
  awardDate: time((notice) => notice.awardDate),
  bidBond: yuan((notice) => notice.bidBond),
  submissionPlace: text(30, (notice) => notice.submissionPlace),
  scope: text(40, (notice) => notice.scope),
  qualifications: text(40, (notice) => notice.qualifications),
  buyerAddress: text(30, (notice) => notice.buyer?.address),
  buyerContacts: text(26, (notice) => contacts(notice.buyer?.contacts)),
  agencyAddress: text(30, (notice) => notice.agency?.address),
  agencyContacts: text(26, (notice) => contacts(notice.agency?.contacts)),
  projectContacts: text(26, (notice) => contacts(notice.projectContacts)),
  fields: text(20, ({ fields }) => fields && JSON.stringify(fields)),
  attachments: text(30, (notice) => notice.attachments.map(({ url }) => url).join(' ')),
  site: text(22, (notice) => notice.site),
  url: text(50, (notice) => notice.url),
};

/** Excel's limit. A longer cell is an error in a workbook, and spills into the next row of a CSV file. */
export const LONGEST_CELL = 32_767;

function fitted(value: Value): Value {
  if (typeof value !== 'string' || value.length < LONGEST_CELL) return value;
  // One place is kept for the apostrophe that CSV puts before a formula.
  return `${value.slice(0, LONGEST_CELL - 2).replace(/[\ud800-\udbff]$/, '')}…`;
}

export const sheetColumns = (language: Language): SheetColumn[] =>
  Object.entries(COLUMNS).map(([name, { kind, width }]) => ({
    heading: headings[name as keyof typeof headings][language],
    kind,
    width,
  }));

export const sheetRow = (notice: Notice, language: Language): Value[] =>
  Object.values(COLUMNS).map(({ read }) => fitted(read(notice, language)));
