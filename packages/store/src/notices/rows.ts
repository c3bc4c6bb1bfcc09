import { doubtfulValues } from '@bidmine/core/checks';
import { columnOf, mapFields, type Declaration, type Declarations } from '@bidmine/core/field-kinds';
import { fieldsReadByOcr } from '@bidmine/core/files';
import { factsOf } from '@bidmine/core/projects';
import {
  declarationOf,
  namesOfKind,
  PLAIN_FIELDS,
  TABLE_LISTS,
  type Attachment,
  type Contact,
  type FieldName,
  type Fields,
  type PlainName,
  type TenderRecord,
} from '@bidmine/core/record';
import { searchDocument } from '@bidmine/core/search';
import { fold, shorten } from '@bidmine/core/text';
import type { WrapperCheck } from '../corrections/checks.ts';
import type { Version } from '../versions/history.ts';
import type { StoredPage } from './source.ts';
import { endOf, isDayOnly, startOf, storableJson, validNumber, validTime } from './storable.ts';

/** What was read from one page. */
export interface NoticeContent {
  record: TenderRecord;
  /** From a wrapper, or a dictionary for another subject. */
  fields: Fields | null;
  body: string;
  scanned: boolean;
  warnings: string[];
  unknownAttributes: { name: string; example: string }[];
  /** How much of `body` is the page's own. A file's text may follow. */
  pageLength: number;
  fileTexts: string[];
  /** The page lacks key fields that its attachments may hold. */
  needsAttachments: boolean;
  wantsOcr: boolean;
  /** The pages that it offers as other stages of its project. */
  stageLinks?: string[];
  /** The project's number before any correction. */
  numberAsRead?: string | null;
  wrapperChecks?: WrapperCheck[];
  extractorVersion: string;
  dictionaryVersion: string;
  /** The dictionary that its unknown attributes are candidates for. */
  dictionary: string;
}

/** Where a reading stands among its notice's versions. */
export interface VersionStanding {
  version: number;
  snapshotId: number | null;
  versions: Version[];
  wasReread: boolean;
  mayBeNews: boolean;
}

const onlyVersion = ({ latestSnapshotId }: StoredPage): VersionStanding => ({
  version: 1,
  snapshotId: latestSnapshotId,
  versions: [],
  wasReread: false,
  mayBeNews: true,
});

export type NoticeRows = ReturnType<typeof toRows>;

/** An index entry holds about 2,700 bytes. */
const LONGEST_NAME = 500;
const LONGEST_UNKNOWN_NAME = 40;
const MOST_UNKNOWN_NAMES = 100;

const short = (text: string | null | undefined) => (text ? shorten(text, LONGEST_NAME) : null);

/** Null in place of a value that its column cannot hold. */
function valid(value: unknown, { kind }: Declaration): unknown {
  if (kind === 'time') return validTime(value as string | null);
  if (kind === 'names') return (value as string[]).flatMap((name) => short(name) ?? []);
  if (kind === 'rank') return Number.isInteger(value) ? validNumber(value as number, 1e6) : null;
  return typeof value === 'number' ? validNumber(value) : (value ?? null);
}

const withValidValues = (record: TenderRecord): TenderRecord => ({
  ...record,
  ...mapFields(PLAIN_FIELDS, (field, name) => valid(record[name as PlainName], field)),
});

const columnsOf = (values: object, fields: Declarations, store: typeof valid) =>
  Object.fromEntries(
    Object.entries(fields).map(([name, field]) => [columnOf(name), store(Reflect.get(values, name), field)]),
  );

function plainColumn(value: unknown, { kind, isDeadline }: Declaration): unknown {
  if (kind === 'time') return (isDeadline ? endOf : startOf)(value as string | null);
  return kind === 'text' ? short(value as string | null) : value;
}

function noticeRow(source: StoredPage, record: TenderRecord, reading: NoticeContent) {
  return {
    page_id: source.pageId,
    site_id: source.siteId,
    url: source.pageUrl,
    ...columnsOf(record, PLAIN_FIELDS, plainColumn),
    buyer: short(record.buyer?.name),
    buyer_address: short(record.buyer?.address),
    agency: short(record.agency?.name),
    agency_address: short(record.agency?.address),
    province: short(record.region?.province),
    city: short(record.region?.city),
    county: short(record.region?.county),
    region_code: short(record.region?.code),
    day_only: namesOfKind('time').flatMap((name) => (isDayOnly(record[name]) ? columnOf(name) : [])),
    fields: reading.fields,
    scanned: reading.scanned,
    doubts: doubtfulValues(record),
    ocr_fields: fieldsReadByOcr(record),
    extractor_version: reading.extractorVersion,
    dictionary_version: reading.dictionaryVersion,
  };
}

function childRows(record: TenderRecord): Record<string, object[]> {
  const contactsOf = (party: string, contacts: Contact[] = []) => contacts.map((contact) => ({ party, ...contact }));
  const rowsOf = (list: FieldName) =>
    ((record[list] ?? []) as object[]).map((row) => columnsOf(row, declarationOf(list)!.parts!, valid));
  return {
    ...Object.fromEntries(TABLE_LISTS.map((list) => [columnOf(list), rowsOf(list)])),
    contacts: [
      ...contactsOf('buyer', record.buyer?.contacts),
      ...contactsOf('agency', record.agency?.contacts),
      ...contactsOf('project', record.projectContacts),
    ],
  };
}

function unknownExamples({ unknownAttributes }: NoticeContent): Map<string, string> {
  const named = unknownAttributes.map(({ name, example }) => [fold(name), shorten(example, 120)] as const);
  return new Map(named.filter(([name]) => name && name.length <= LONGEST_UNKNOWN_NAME).slice(0, MOST_UNKNOWN_NAMES));
}

/** Lays a reading out as the tables hold it. It needs no database, so it runs in the extraction thread. */
export function toRows(
  source: StoredPage,
  reading: NoticeContent,
  { version, snapshotId, ...standing } = onlyVersion(source),
) {
  const { body, warnings, dictionary } = reading;
  const record = withValidValues(reading.record);
  const examples = unknownExamples(reading);
  const { stageLinks: links, numberAsRead } = reading;
  const factSource = {
    siteId: source.siteId,
    url: source.pageUrl,
    body: body.slice(0, reading.pageLength) || body,
    links,
    numberAsRead,
  };
  return {
    pageVersion: source.version,
    ...standing,
    notice: {
      ...noticeRow(source, record, reading),
      version,
      snapshot_id: snapshotId,
      judged_snapshot_id: source.latestSnapshotId,
    },
    text: {
      body,
      attributes: record.attributes,
      evidence: record.evidence,
      unknown_names: [...examples.keys()],
      warnings,
      page_length: reading.pageLength < body.length ? reading.pageLength : null,
    },
    children: childRows(record),
    search: searchDocument(record, body, reading.fileTexts, source.boilerplate),
    facts: dictionary === 'tender' ? factsOf(record, factSource) : null,
    unknown: { dictionary, examples },
    wrapperChecks: reading.wrapperChecks ?? [],
    attachmentsToFetch: JSON.parse(storableJson(record.attachments)) as Attachment[],
    needsAttachments: reading.needsAttachments,
    wantsOcr: reading.wantsOcr,
  };
}

export interface SavedNotice extends NoticeRows {
  id: number;
  /** The unknown attribute names that it had before; null for a new notice. */
  namesBefore: string[] | null;
}
