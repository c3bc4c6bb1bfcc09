import type { TenderRecord } from '../record.ts';

/** A page on another subject has no tender facts. Its record keeps only what any page has, so that it can be listed and searched. */
export function recordOfOtherSubject({ title, publishedAt, attachments, attributes }: TenderRecord): TenderRecord {
  return {
    title,
    projectName: null,
    projectNumber: null,
    scope: null,
    qualifications: null,
    submissionPlace: null,
    noticeType: null,
    method: null,
    category: null,
    publishedAt,
    documentsFrom: null,
    documentsUntil: null,
    bidDeadline: null,
    openingAt: null,
    awardDate: null,
    budget: null,
    ceilingPrice: null,
    awardAmount: null,
    bidBond: null,
    region: null,
    buyer: null,
    agency: null,
    projectContacts: [],
    awards: [],
    candidates: [],
    items: [],
    attachments,
    attributes,
    evidence: {},
  };
}
