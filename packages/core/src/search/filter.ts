import { UsageError } from '../errors.ts';
import { YES_OR_NO } from '../field-kinds.ts';
import {
  CATEGORY_NAMES,
  EVALUATION_NAMES,
  METHOD_NAMES,
  NOTICE_TYPE_NAMES,
  REACH_NAMES,
  SORT_NAMES,
  WORD_FIELD_NAMES,
  type Name,
} from '../names.ts';
import { hostOf } from '../site-address.ts';
import { z } from 'zod';
import { readGroup } from './groups.ts';
import { regionPrefixes } from './regions.ts';
import { endBounds, periodBounds, readCode, readEndPeriod, readPeriod, readSwitch, readYuan } from './typed-values.ts';
import { splitWords } from './words.ts';

const MAX_CHARACTERS = 500;
const MAX_WORDS = 50;
const MAX_GROUPS = 10;

type Reader<Value> = (typed: string) => Value | undefined;
type Refuse = (message: string) => never;

/** A value may come as text, as a saved filter's number or flag, or given several times. An empty one is absent. */
function field<Value>(description: string, separator: string, read: (typed: string, refuse: Refuse) => Value) {
  return z
    .preprocess(
      (value) => [value].flat().join(separator),
      z.string().trim().max(MAX_CHARACTERS, `is longer than ${MAX_CHARACTERS} characters`),
    )
    .transform((typed, context) => {
      const refuse: Refuse = (message) => {
        context.addIssue(message);
        return z.NEVER;
      };
      return typed === '' ? undefined : read(typed.normalize('NFKC').replace(/\p{Cc}/gu, ' '), refuse);
    })
    .optional()
    .describe(description);
}

const one = <Value>(description: string, read: Reader<Value>, expected: string) =>
  field(description, ' and ', (typed, refuse) => read(typed) ?? refuse(`"${typed}" is not ${expected}`));

const several = <Value>(description: string, read: Reader<Value>, expected: string) =>
  field(description, ',', (typed, refuse) => {
    const parts = typed.split(/[\s,、;|]+/).filter(Boolean);
    const values = parts.map((part) => read(part) ?? refuse(`"${part}" is not ${expected}`));
    return values.length > 0 ? [...new Set(values)] : undefined;
  });

const words = (description: string) =>
  field(description, ' ', (typed, refuse) => {
    const count = splitWords(typed).length;
    if (count === 0) return refuse(`"${typed}" has no letter, digit or Chinese character to look for`);
    return count > MAX_WORDS ? refuse(`has more than ${MAX_WORDS} words`) : typed;
  });

const codesOf = (names: object) => Object.keys(names).join(', ');

const choice = <Code extends string>(description: string, names: Record<Code, Name>) =>
  one(`${description}: ${codesOf(names)}`, (typed) => readCode(typed, names), `one of ${codesOf(names)}`);

const choices = <Code extends string>(
  description: string,
  names: Record<Code, Name>,
  expected: (codes: string) => string,
) =>
  several(
    `By code or Chinese name. ${description}: ${codesOf(names)}`,
    (typed) => readCode(typed, names),
    expected(codesOf(names)),
  );

const group = field('', '', (typed, refuse) => {
  if (splitWords(typed).length > MAX_WORDS) return refuse(`has more than ${MAX_WORDS} words`);
  return (
    readGroup(typed) ?? refuse(`"${typed}" is not a group of words; write FIELD:MODE:WORDS, such as title:any:CT,超声`)
  );
});

const groups = z
  .preprocess((value) => [value].flat(), z.array(group).max(MAX_GROUPS, `has more than ${MAX_GROUPS} groups`))
  .transform((all) => (all.some(Boolean) ? [...new Set(all.flatMap((each) => each ?? []))] : undefined))
  .optional()
  .describe(
    `Groups of words, each as FIELD:any|all|none:WORDS, such as title:any:CT,超声. The fields are ${codesOf(WORD_FIELD_NAMES)}`,
  );

const AMOUNT = 'an amount; write it like 500000, 50万 or 1.2亿';
const DATE = 'a date; write it like 2026-01-05, 2026-01, today or 7d';

const readRegion = (typed: string) => (regionPrefixes(typed).length > 0 ? typed : undefined);

function readSite(typed: string): string | undefined {
  if (/^\d{1,9}$/.test(typed)) return typed;
  const url = typed.includes('://') ? typed : `http://${typed}`;
  return URL.canParse(url) ? hostOf(url) : undefined;
}

/** The filters of search, export, watches and the API. A parsed filter is plain JSON, and parses to itself. */
export const filterSchema = z.strictObject({
  q: words('Words that must all appear'),
  any: words('Words of which at least one must appear'),
  exclude: words('Words that must not appear'),
  in: choice('Where those words are looked for; by default, in what is bought', REACH_NAMES),
  group: groups,
  type: choices('Notice types', NOTICE_TYPE_NAMES, (codes) => `a notice type; use ${codes}`),
  category: choices('Categories', CATEGORY_NAMES, (codes) => `a category; use ${codes}`),
  method: choices('Methods', METHOD_NAMES, (codes) => `a method; use ${codes}`),
  region: several(
    'Provinces, cities or counties, by Chinese name or division code',
    readRegion,
    'a known region; give a province, city or county in Chinese, or its division code',
  ),
  buyer: words("Part of the buyer's name"),
  agency: words("Part of the agency's name"),
  supplier: words("Part of a winner's or candidate's name"),
  minAmount: one('Least amount in yuan: the award, else the budget, else the ceiling price', readYuan, AMOUNT),
  maxAmount: one('Greatest amount in yuan', readYuan, AMOUNT),
  since: one('Published on or after this day, month or year', readPeriod, DATE),
  until: one('Published on or before this day, month or year', readPeriod, DATE),
  open: one('Only calls for bids whose project is still open', readSwitch, 'true or false'),
  site: several('Sites, by host or id', readSite, "a site's host or id"),
  consortium: choice('Whether it says that consortia may bid', YES_OR_NO),
  smeOnly: choice('Whether it says that it is only for small and medium firms', YES_OR_NO),
  evaluation: choices('How bids are judged', EVALUATION_NAMES, (codes) => `a way to judge bids; use ${codes}`),
  maxBond: one('Greatest bid bond in yuan, where one is stated', readYuan, AMOUNT),
  maxDocumentPrice: one('Greatest price of the documents in yuan, where one is stated', readYuan, AMOUNT),
  endsSince: one('The contract ends on or after this day, month or year; 90d is 90 days ahead', readEndPeriod, DATE),
  endsUntil: one('The contract ends on or before this day, month or year', readEndPeriod, DATE),
  sort: choice('The order; by default, relevance where there are words, else date', SORT_NAMES),
});

export type Filter = z.output<typeof filterSchema>;

export class FilterError extends UsageError {
  readonly filter: string;
  readonly reason: string;

  constructor(filter: string, reason: string) {
    super(`bad filter ${filter}: ${reason}`);
    this.filter = filter;
    this.reason = reason;
  }
}

export function filterErrorOf({ issues: [issue] }: z.ZodError): FilterError {
  if (issue?.code !== 'unrecognized_keys') return new FilterError(String(issue?.path[0]), issue?.message ?? '');
  const known = Object.keys(filterSchema.shape).join(', ');
  return new FilterError(issue.keys.join(', '), `there is no such filter; use ${known}`);
}

const MINUS_WORD = /(?<!\S)-([^\s"“”]+)/g;

/** People expect `-word` to exclude, as it does in other search boxes. */
function withMinusWordsExcluded(filter: Filter): Filter {
  const excluded = [...(filter.q ?? '').matchAll(MINUS_WORD)].flatMap(([, word]) => splitWords(word));
  if (excluded.length === 0) return filter;
  const exclude = [filter.exclude, ...excluded].join(' ').trim();
  return parseFilter({ ...filter, q: filter.q?.replace(MINUS_WORD, ''), exclude });
}

/** Reads a query string's values, a command's options or a saved filter. Throws a `FilterError`. */
export function parseFilter(input: unknown): Filter {
  const result = filterSchema.safeParse(input);
  if (!result.success) throw filterErrorOf(result.error);
  const { minAmount = 0, maxAmount = Infinity, since, until, endsSince, endsUntil } = result.data;
  if (minAmount > maxAmount) throw new FilterError('minAmount', 'it is above the greatest amount');
  if (since && until && periodBounds(since).start >= periodBounds(until).end) {
    throw new FilterError('since', 'it is after the last day');
  }
  if (endsSince && endsUntil && endBounds(endsSince).start >= endBounds(endsUntil).end) {
    throw new FilterError('endsSince', 'it is after the last day');
  }
  const given = Object.entries(result.data).filter(([, value]) => value !== undefined && value !== false);
  return withMinusWordsExcluded(Object.fromEntries(given));
}

/** The filter as the query string of the search page and the API. */
export const filterQuery = (filter: Filter): URLSearchParams =>
  new URLSearchParams(
    Object.entries(filter).flatMap(([name, value]) =>
      (name === 'group' ? (filter.group ?? []) : [value]).flatMap((each) =>
        each === undefined ? [] : [[name, String(each)]],
      ),
    ),
  );
