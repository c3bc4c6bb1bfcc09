import type { ValueDoubt } from './checks/reasons.ts';
import { blankOf, type Declaration, type Declarations, type Kind, type Shape } from './field-kinds.ts';
import { CATEGORY_NAMES, EVALUATION_NAMES, METHOD_NAMES, NOTICE_TYPE_NAMES } from './names.ts';

const declare = <const Of extends Kind, const More extends Partial<Declaration> = object>(
  kind: Of,
  zh: string,
  en: string,
  more?: More,
) => ({ kind, zh, en, ...more }) as { kind: Of; zh: string; en: string } & More;

const TAKES_BIDS = ['tender', 'change'];
const IS_DECIDED = ['candidates', 'award', 'contract'];

/** One value each, in a column of `notices`. A new one goes last, so that it shifts no column of an export. */
// prettier-ignore
export const PLAIN_FIELDS = {
  title: declare('text', '标题', 'Title', { width: 60, ruledBy: '', isInferred: true }),
  projectName: declare('text', '项目名称', 'Project', { width: 40 }),
  projectNumber: declare('text', '项目编号', 'Project number', { width: 24 }),
  scope: declare('passage', '招标内容', 'Scope'),
  qualifications: declare('passage', '资格要求', 'Qualifications'),
  submissionPlace: declare('text', '递交地点', 'Submit at', { heading: { en: 'Submission place' }, onlyIn: TAKES_BIDS }),
  noticeType: declare('choice', '公告类型', 'Notice type', { choices: NOTICE_TYPE_NAMES, heading: { en: 'Type' }, boundToType: true, isInferred: true }),
  method: declare('choice', '采购方式', 'Method', { choices: METHOD_NAMES, isInferred: true }),
  category: declare('choice', '采购类别', 'Category', { choices: CATEGORY_NAMES, heading: { zh: '类别' }, width: 9, isInferred: true }),
  publishedAt: declare('time', '发布时间', 'Published', { isInferred: true }),
  documentsFrom: declare('time', '获取文件开始', 'Documents from', { heading: { zh: '文件获取开始' } }),
  documentsUntil: declare('time', '获取文件截止', 'Documents until', { heading: { zh: '文件获取截止' }, isDeadline: true }),
  bidDeadline: declare('time', '投标截止', 'Bid deadline', { heading: { zh: '投标截止时间' }, isDeadline: true }),
  openingAt: declare('time', '开标时间', 'Bid opening', { heading: { en: 'Opening' } }),
  awardDate: declare('time', '中标日期', 'Award date', { onlyIn: IS_DECIDED, boundToType: true }),
  budget: declare('yuan', '预算金额', 'Budget', { heading: { zh: '预算' }, sumOfLots: true }),
  ceilingPrice: declare('yuan', '最高限价', 'Ceiling price', { sumOfLots: true }),
  awardAmount: declare('yuan', '中标金额', 'Awarded', { heading: { en: 'Award' }, boundToType: true }),
  bidBond: declare('yuan', '投标保证金', 'Bid bond', { sumOfLots: true }),
  documentPrice: declare('yuan', '文件售价', 'Document price', { onlyIn: TAKES_BIDS }),
  consortium: declare('flag', '接受联合体', 'Consortia may bid', { onlyIn: TAKES_BIDS }),
  smeOnly: declare('flag', '专门面向中小企业', 'Only for SMEs', { onlyIn: TAKES_BIDS, width: 18 }),
  duration: declare('text', '履行期限', 'Duration'),
  evaluation: declare('choice', '评标方法', 'Evaluation', { choices: EVALUATION_NAMES }),
  contractEnd: declare('time', '合同到期', 'Contract ends', { isDeadline: true }),
};

const CONTACT = {
  name: declare('text', '名称', 'Name', { ruledBy: 'person' }),
  phones: declare('names', '电话', 'Phone', { ruledBy: 'phone' }),
  email: declare('text', '邮箱', 'E-mail', { ruledBy: 'email' }),
};

const contacts = (zh: string, en: string, heading: string) =>
  declare('list', zh, en, { parts: CONTACT, heading: { zh: heading }, width: 26 });

const party = (ruledBy: string, zh: string, en: string, contactsZh: string) =>
  declare('group', zh, en, {
    parts: {
      name: declare('text', zh, en, { ruledBy }),
      address: declare('text', `${zh}地址`, `${en}'s address`, { ruledBy: 'address' }),
      contacts: contacts(contactsZh, `${en}'s contacts`, `${zh}联系方式`),
    },
  });

const lot = declare('text', '标段', 'Lot', { ruledBy: 'lot' });
const suppliers = (ruledBy: string) => declare('names', '供应商', 'Supplier', { ruledBy });
const amount = (ruledBy: string) => declare('yuan', '金额', 'Amount', { ruledBy });

/** The record, in the order of its JSON. Its type, SQL, API, exports, page and corrections all follow from this. */
export const FIELDS = {
  ...PLAIN_FIELDS,
  region: declare('group', '地区', 'Region', {
    parts: {
      province: declare('text', '省', 'Province', { width: 10 }),
      city: declare('text', '市', 'City', { width: 10 }),
      county: declare('text', '区县', 'County', { width: 10 }),
      code: declare('text', '区划代码', 'Division code'),
    },
  }),
  buyer: party('buyer', '采购人', 'Buyer', '采购人联系人'),
  agency: party('agency', '代理机构', 'Agency', '代理联系人'),
  projectContacts: contacts('项目联系人', 'Project contacts', '项目联系方式'),
  lots: declare('list', '标段', 'Lot', {
    heading: { zh: '标段划分', en: 'Lots' },
    hasTable: true,
    parts: {
      lot,
      name: declare('text', '名称', 'Name', { ruledBy: 'itemName' }),
      budget: declare('yuan', '预算金额', 'Budget', { ruledBy: 'budget' }),
      ceilingPrice: declare('yuan', '最高限价', 'Ceiling price', { ruledBy: 'ceilingPrice' }),
    },
  }),
  awards: declare('list', '中标结果', 'Winner', {
    heading: { zh: '中标供应商', en: 'Winners' },
    hasTable: true,
    boundToType: true,
    parts: {
      lot,
      suppliers: suppliers('winner'),
      amount: amount('awardAmount'),
      rate: declare('percent', '费率', 'Rate', { ruledBy: 'rate' }),
    },
  }),
  candidates: declare('list', '候选人', 'Candidate', {
    heading: { zh: '中标候选人', en: 'Candidates' },
    hasTable: true,
    boundToType: true,
    parts: { lot, rank: declare('rank', '名次', 'Rank'), suppliers: suppliers('candidate'), amount: amount('bid') },
  }),
  items: declare('list', '采购标的', 'Item', {
    hasTable: true,
    parts: {
      lot: declare('text', lot.zh, lot.en),
      name: declare('text', '名称', 'Name', { heading: { zh: '标的名称', en: 'Item' }, ruledBy: 'itemName' }),
      brand: declare('text', '品牌', 'Brand', { ruledBy: 'brand' }),
      model: declare('text', '型号', 'Model', { ruledBy: 'model' }),
      quantity: declare('number', '数量', 'Quantity', { ruledBy: 'quantity' }),
      unitPrice: declare('yuan', '单价', 'Unit price', { ruledBy: 'unitPrice' }),
      budget: declare('yuan', '预算金额', 'Budget', { ruledBy: 'budget' }),
    },
  }),
  attachments: declare('list', '附件', 'Attachments', {
    hasTable: true,
    parts: {
      name: declare('text', '名称', 'Name', { required: true }),
      url: declare('text', '链接', 'Link', { required: true }),
    },
  }),
  attributes: declare('list', '其他属性', 'Attributes', {
    parts: {
      name: declare('text', '名称', 'Name', { required: true }),
      value: declare('text', '值', 'Value', { required: true }),
    },
  }),
};

export interface Evidence {
  text: string;
  rule: string;
  confidence: number;
  /** Why the value may be wrong, or missing. */
  doubt?: ValueDoubt;
  /** The attachment that gave the value. */
  file?: string;
  /** The text was read from a picture. */
  ocr?: boolean;
  /** What was said otherwise, and not taken: by an attachment or, where `file` is null, by the page. */
  conflict?: { file: string | null; text: string };
  /** The confident value that a wrapper replaced. */
  overruled?: string;
}

export interface TenderRecord extends Shape<typeof FIELDS> {
  /** By field path, such as `budget`, `buyer.name` or `awards.0.amount`. */
  evidence: Record<string, Evidence>;
}

export type FieldName = keyof typeof FIELDS;
export type PlainName = keyof typeof PLAIN_FIELDS;
export type NoticeType = keyof typeof NOTICE_TYPE_NAMES;
export type Category = keyof typeof CATEGORY_NAMES;
export type Region = NonNullable<TenderRecord['region']>;
export type Party = NonNullable<TenderRecord['buyer']>;
export type Contact = Shape<typeof CONTACT>;
export type Candidate = TenderRecord['candidates'][number];
export type Lot = TenderRecord['lots'][number];
export type Item = TenderRecord['items'][number];
export type Attachment = TenderRecord['attachments'][number];
export type Attribute = TenderRecord['attributes'][number];

/** What a wrapper, or a dictionary for another subject, gives. A nested list holds further such objects. */
export interface Fields {
  [name: string]: (string | Fields)[];
}

export const CATEGORIES = Object.keys(CATEGORY_NAMES) as Category[];
export const FIELD_NAMES = Object.keys(FIELDS) as FieldName[];
export const PLAIN_NAMES = Object.keys(PLAIN_FIELDS) as PlainName[];

export const emptyRecord = (): TenderRecord => ({ ...blankOf(FIELDS), evidence: {} });

/** The declaration at a path, such as `budget` or `buyer.contacts.0.name`. */
export const declarationOf = (path: string): Declaration | undefined =>
  path
    .split('.')
    .filter((key) => !/^\d+$/.test(key))
    .reduce<{ parts?: Declarations } | undefined>((holder, key) => holder?.parts?.[key], { parts: FIELDS }) as
    Declaration | undefined;

export const namesOfKind = <Of extends Kind>(...kinds: Of[]) =>
  PLAIN_NAMES.filter((name) => (kinds as Kind[]).includes(FIELDS[name].kind)) as {
    [Name in PlainName]: (typeof FIELDS)[Name]['kind'] extends Of ? Name : never;
  }[PlainName][];

export const TABLE_LISTS = FIELD_NAMES.filter((name) => 'hasTable' in FIELDS[name]);

// Where the fields show, in order. Some lists also place what the store knows of a notice, such as its id.

/** A notice in search results and a project's timeline. The other fields follow it where a notice is given whole. */
// prettier-ignore
export const IN_SUMMARY = [
  'id', 'url', 'site', 'title', 'noticeType', 'method', 'category', 'projectId', 'projectName', 'projectNumber',
  'buyer', 'agency', 'region', 'budget', 'ceilingPrice', 'awardAmount', 'awards', 'publishedAt', 'bidDeadline',
  'openUntil', 'firstSeenAt', 'duplicateOf', 'ocrFields', 'doubts', 'documentsOpenUntil', 'suspended',
] as const;
export const IN_DETAIL = FIELD_NAMES.filter(
  (name): name is Exclude<FieldName, (typeof IN_SUMMARY)[number]> => !(IN_SUMMARY as readonly string[]).includes(name),
);

// prettier-ignore
export const IN_WATCH_EVENT = [
  'id', 'url', 'title', 'noticeType', 'projectId', 'projectName', 'projectNumber', 'buyer', 'province', 'city',
  'budget', 'ceilingPrice', 'awardAmount', 'winners', 'publishedAt', 'bidDeadline', 'ocrFields', 'doubts', 'openUntil',
  'documentsOpenUntil',
] as const;

// prettier-ignore
export const IN_SHEET = [...new Set([
  'id', 'title', 'noticeType', 'publishedAt', 'projectName', 'projectNumber', 'category', 'method', 'region.province',
  'region.city', 'region.county', 'buyer.name', 'agency.name', 'budget', 'ceilingPrice', 'awardAmount', 'awards',
  'candidates', 'openUntil', 'bidDeadline', 'documentsFrom', 'documentsUntil', 'openingAt', 'awardDate', 'bidBond',
  'submissionPlace', 'scope', 'qualifications', 'buyer.address', 'buyer.contacts', 'agency.address', 'agency.contacts',
  'projectContacts', 'fields', 'attachments', 'site', 'url', 'documentPrice', 'consortium', 'smeOnly', 'duration',
  'evaluation', 'contractEnd', 'lots', 'rate', 'ocrFields', 'doubts', ...PLAIN_NAMES,
])];

/** On a notice's page, and in its correction form. */
// prettier-ignore
export const IN_READING_ORDER = [...new Set<PlainName | 'region'>([
  'title', 'projectName', 'projectNumber', ...namesOfKind('choice'), 'region', ...namesOfKind('yuan'),
  ...namesOfKind('time'), ...namesOfKind('text', 'flag'), ...namesOfKind('passage'), ...PLAIN_NAMES,
])];

/** The fields of which a project has a present value. A change raises FACTS_VERSION. */
// prettier-ignore
export const IN_PROJECT = [
  'bidDeadline', 'documentsFrom', 'documentsUntil', 'openingAt', 'submissionPlace', 'budget', 'ceilingPrice', 'bidBond',
  'documentPrice', 'consortium', 'smeOnly', 'duration', 'evaluation', 'contractEnd',
] as const;

/** A site's fill rates, by the notices that could be expected to have a value. */
export const IN_FILL_RATES = {
  all: ['title', 'publishedAt', 'projectName', 'projectNumber', 'buyer.name', 'agency.name', 'region', 'contacts'],
  tender: ['budget', 'bidDeadline', 'qualifications'],
  award: ['winner', 'awardAmount'],
} as const;

/** The first of these that a notice has stands for its budget; and for the amount that it is listed and filtered by. */
export const BUDGETS = ['budget', 'ceilingPrice'] as const;
export const AMOUNTS = ['awardAmount', ...BUDGETS] as const;

type Amounts = Partial<Pick<TenderRecord, (typeof AMOUNTS)[number]>>;
const firstOf = (names: readonly (keyof Amounts)[]) => (record: Amounts) =>
  names.map((name) => record[name]).find((yuan) => typeof yuan === 'number') ?? null;
export const budgetOf = firstOf(BUDGETS);
export const amountOf = firstOf(AMOUNTS);
