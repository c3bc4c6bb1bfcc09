import type { NoticeType, TenderRecord } from '../../record.ts';

type Key = Exclude<keyof TenderRecord, 'evidence'>;

/** The fields that a reader expects of each kind of notice. */
const KEY_FIELDS: Partial<Record<NoticeType, (record: TenderRecord) => unknown[]>> = {
  intent: ({ items }) => [items],
  tender: ({ buyer, bidDeadline, budget, ceilingPrice }) => [buyer?.name, bidDeadline, budget ?? ceilingPrice],
  candidates: ({ candidates }) => [candidates],
  award: ({ awards, awardAmount }) => [awards, awardAmount ?? awards[0]?.rate],
  contract: ({ awards, awardAmount }) => [awards, awardAmount],
};
/** Guesses from the headline alone, which a document's own words improve on. */
const WEAK = 0.6;
/** These describe the page, or hold only for its kind of notice. */
const PAGE_ONLY: Key[] = ['attachments', 'attributes'];
const OUTCOME: Key[] = ['awards', 'candidates', 'awardAmount', 'awardDate'];

const isEmpty = (value: unknown) =>
  value === null || value === undefined || (Array.isArray(value) && value.length === 0);

export const lacksKeyFields = (record: TenderRecord): boolean =>
  (record.noticeType ? (KEY_FIELDS[record.noticeType]?.(record) ?? []) : [null]).some(isEmpty);

/** Fills what a record lacks from the record of one of its attachments. The evidence names that attachment. */
export function fillFrom(record: TenderRecord, attached: TenderRecord, name: string): void {
  const copy = <T extends object>(target: T, source: T, key: keyof T & string, path: string) => {
    const [own, theirs] = [record.evidence[path], attached.evidence[path]];
    const improves = path !== 'title' && own && theirs && own.confidence <= WEAK && theirs.confidence > own.confidence;
    if (isEmpty(source[key]) || !(isEmpty(target[key]) || improves)) return;
    target[key] = source[key];
    for (const [at, evidence] of Object.entries(attached.evidence)) {
      if (at === path || at.startsWith(`${path}.`))
        record.evidence[at] = { ...evidence, rule: `${evidence.rule} in ${name}` };
    }
  };
  const isOtherKind = record.noticeType !== null && record.noticeType !== attached.noticeType;
  for (const key of Object.keys(attached) as (keyof TenderRecord)[]) {
    if (
      key === 'evidence' ||
      PAGE_ONLY.includes(key) ||
      (isOtherKind && (OUTCOME.includes(key) || key === 'noticeType'))
    )
      continue;
    const [own, theirs] = key === 'buyer' || key === 'agency' ? [record[key], attached[key]] : [];
    if (own && theirs)
      for (const part of ['name', 'address', 'contacts'] as const) copy(own, theirs, part, `${key}.${part}`);
    else copy(record, attached, key, key);
  }
  if (record.attributes.length === 0) record.attributes = attached.attributes;
}
