import { chinaDay } from '@bidmine/core/china-time';
import {
  amountBand,
  endBand,
  endBounds,
  facetKey,
  regionPrefixes,
  wordGroupsOf,
  wordKeys,
  type Filter,
  type Key,
  type KeyScope,
  type WordGroup,
} from '@bidmine/core/search';
import type { Bind } from './bind.ts';

/** One way for a row to match: it has all of `allOf`, and one key of each set in `oneOf`. */
interface Way {
  allOf: Key[];
  oneOf: Key[][];
}

/** What the index can tell of a filter: every match fits one of these. */
export type Narrowing = Way[];

/** What narrowing must know of the database. */
export interface IndexState {
  /** Some rows are an earlier release's, and have only the keys that it wrote. */
  hasOldRows: boolean;
  siteIds: number[];
  /** By word, the sites whose boilerplate may hold it. Boilerplate has no keys. */
  boilerplateSites: Map<string, number[]>;
}

/** Beyond so many, a further condition is left to the check. */
const MOST_WAYS = 32;

export const mayMatchBoilerplate = ({ field }: WordGroup): boolean =>
  field === 'all' || field === 'qualifications' || field === 'duration';

function scopesOf(group: WordGroup, hasOldRows: boolean): KeyScope[] {
  const { field } = group;
  if (field === 'buyer' || field === 'supplier') return [field];
  if (field === 'all') return ['text', 'standard'];
  if (field === 'text' || hasOldRows || mayMatchBoilerplate(group)) return ['text'];
  return [field === 'agency' ? 'agency' : 'subject'];
}

function waysToHold(word: string, group: WordGroup, { hasOldRows, boilerplateSites }: IndexState): Way[] {
  const sites = (mayMatchBoilerplate(group) && boilerplateSites.get(word)) || [];
  return [
    ...scopesOf(group, hasOldRows).map((scope) => ({
      allOf: wordKeys(word, scope, { onlyTriples: hasOldRows }),
      oneOf: [],
    })),
    ...(sites.length > 0 ? [{ allOf: [], oneOf: [sites.map((id) => -id)] }] : []),
  ];
}

function wordChoices(group: WordGroup, state: IndexState): Way[][] {
  if (group.mode === 'none') return [];
  const choices = group.words.map((word) => waysToHold(word, group, state));
  return group.mode === 'all' ? choices : [choices.flat()];
}

const between = (lowest: number, highest: number) =>
  Array.from({ length: highest - lowest + 1 }, (_, step) => lowest + step);

function amountKeys({ minAmount, maxAmount }: Filter): Key[] {
  if (minAmount === undefined && maxAmount === undefined) return [];
  return between(amountBand(minAmount ?? 0), amountBand(maxAmount ?? Infinity)).map((band) => facetKey('amount', band));
}

function endKeys({ endsSince, endsUntil }: Filter): Key[] {
  if (!endsSince && !endsUntil) return [];
  const bandOf = (period: string | undefined, otherwise: number) =>
    endBand(period ? parseInt(chinaDay(endBounds(period).start)) : otherwise);
  return between(bandOf(endsSince, 0), bandOf(endsUntil, Infinity)).map((band) => facetKey('ends', band));
}

function facetSets(filter: Filter, { siteIds, hasOldRows }: IndexState): Key[][] {
  const keysOf = (facet: 'type' | 'category' | 'method' | 'evaluation') =>
    (filter[facet] ?? []).map((code) => facetKey(facet, code));
  const says = (['consortium', 'smeOnly'] as const).filter((name) => filter[name] === 'yes');
  const inNewRows = [
    keysOf('method'),
    keysOf('evaluation'),
    endKeys(filter),
    ...says.map((name) => [facetKey('says', name)]),
  ];
  return [
    keysOf('type'),
    keysOf('category'),
    (filter.region ?? []).flatMap(regionPrefixes).map((prefix) => facetKey('region', prefix)),
    amountKeys(filter),
    siteIds.map((id) => -id),
    filter.open ? [facetKey('type', 'tender'), facetKey('type', 'change')] : [],
    ...(hasOldRows ? [] : inNewRows),
  ].filter((keys) => keys.length > 0);
}

export function narrowingOf(filter: Filter, state: IndexState): Narrowing {
  const choices = wordGroupsOf(filter).flatMap((group) => wordChoices(group, state));
  let ways: Way[] = [{ allOf: [], oneOf: facetSets(filter, state) }];
  for (const choice of choices.sort((a, b) => a.length - b.length)) {
    if (ways.length > 1 && ways.length * choice.length > MOST_WAYS) break;
    ways = ways.flatMap(({ allOf, oneOf }) =>
      choice.map((way) => ({ allOf: [...allOf, ...way.allOf], oneOf: [...oneOf, ...way.oneOf] })),
    );
  }
  return ways;
}

export const usesIndex = ([way]: Narrowing): boolean => way !== undefined && way.allOf.length + way.oneOf.length > 0;

/** A condition that the index answers. A row must also have one key of each of `periods`. */
export function narrowingSql(narrowing: Narrowing, periods: Key[][], bind: Bind): string {
  const conditionsOf = ({ allOf, oneOf }: Way) => [
    ...(allOf.length > 0 ? [`keys @> ${bind(allOf)}`] : []),
    ...[...oneOf, ...periods].map((keys) => `keys && ${bind(keys)}`),
  ];
  return narrowing.map((way) => `(${conditionsOf(way).join(' AND ')})`).join(' OR ');
}
