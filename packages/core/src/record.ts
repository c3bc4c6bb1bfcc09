export const NOTICE_TYPES = [
  'intent',
  'tender',
  'change',
  'candidates',
  'award',
  'termination',
  'contract',
  'other',
] as const;
export const METHODS = ['open', 'invited', 'negotiation', 'consultation', 'inquiry', 'single_source', 'other'] as const;
export const CATEGORIES = ['goods', 'works', 'services'] as const;

export type NoticeType = (typeof NOTICE_TYPES)[number];
export type Method = (typeof METHODS)[number];
export type Category = (typeof CATEGORIES)[number];

/** China time: `2026-01-05` when only a day is given, else `2026-01-05T09:30:00+08:00`. */
export type ChinaTime = string;
export type Yuan = number;

export interface Region {
  province: string | null;
  city: string | null;
  county: string | null;
  code: string | null;
}

export interface Contact {
  name: string | null;
  phones: string[];
  email: string | null;
}

export interface Party {
  name: string | null;
  address: string | null;
  contacts: Contact[];
}

export interface Award {
  lot: string | null;
  suppliers: string[];
  amount: Yuan | null;
  /** A discount or fee rate, in percent. */
  rate: number | null;
}

export interface Candidate {
  lot: string | null;
  rank: number | null;
  suppliers: string[];
  amount: Yuan | null;
}

export interface Item {
  lot: string | null;
  name: string | null;
  brand: string | null;
  model: string | null;
  quantity: number | null;
  unitPrice: Yuan | null;
  budget: Yuan | null;
}

export interface Attachment {
  name: string;
  url: string;
}

export interface Attribute {
  name: string;
  value: string;
}

export interface Evidence {
  text: string;
  rule: string;
  confidence: number;
}

export interface TenderRecord {
  title: string | null;
  projectName: string | null;
  projectNumber: string | null;
  scope: string | null;
  qualifications: string | null;
  submissionPlace: string | null;
  noticeType: NoticeType | null;
  method: Method | null;
  category: Category | null;
  publishedAt: ChinaTime | null;
  documentsFrom: ChinaTime | null;
  documentsUntil: ChinaTime | null;
  bidDeadline: ChinaTime | null;
  openingAt: ChinaTime | null;
  awardDate: ChinaTime | null;
  budget: Yuan | null;
  ceilingPrice: Yuan | null;
  awardAmount: Yuan | null;
  bidBond: Yuan | null;
  region: Region | null;
  buyer: Party | null;
  agency: Party | null;
  projectContacts: Contact[];
  awards: Award[];
  candidates: Candidate[];
  items: Item[];
  attachments: Attachment[];
  attributes: Attribute[];
  /** By field path, such as `budget`, `buyer.name` or `awards.0.amount`. */
  evidence: Record<string, Evidence>;
}

/** What a wrapper, or a dictionary for another subject, gives. A nested list holds further such objects. */
export interface Fields {
  [name: string]: (string | Fields)[];
}
