import { everywhere, patternOf } from '../../dictionary/lexicon.ts';
import { coreOf, isKnown, matchLabel, type Match } from '../../dictionary/match.ts';
import { findOrganisations, findPersons } from '../../dictionary/names.ts';
import type { Dictionary, Field } from '../../dictionary/types.ts';
import { fieldNamed, readValues, type Value } from '../../dictionary/value.ts';
import type { Evidence } from '../../record.ts';
import { findPhones } from '../../values/contact.ts';
import { closeUp, shorten } from '../../values/text.ts';
import type { Block } from '../blocks.ts';
import { lotIn, rankIn, type PlacedPair } from './context.ts';

/** A candidate for a field: what a pair or a sentence says, and how far to trust it. */
export interface Fact {
  field: string;
  values: Value[];
  score: number;
  rule: string;
  /** The text that it came from. */
  text: string;
  /** The pair that gave it. For a sentence, the first pair of its line. */
  pair: PlacedPair;
  /** That pair's index. */
  position: number;
}

/** The facts of each field, in reading order. */
export type Facts = (...fields: string[]) => Fact[];

interface Setting {
  dictionary: Dictionary;
  year: number | undefined;
}

const LONGEST_EVIDENCE = 200;
const LONGEST_CONTINUATION = 120;
/** These may run on over the following lines, one value a line. */
const LISTING_TYPES = new Set(['organisation', 'person', 'phone', 'amount', 'date', 'code']);

/** Nothing marks the end of a bidder's list of past projects, and the notice's own sign-off may follow it. */
const OUTLAST_A_SECTION = new Set(['buyer', 'agency', 'person', 'phone', 'address']);

export const evidenceOf = ({ text, rule, score }: Pick<Fact, 'text' | 'rule' | 'score'>): Evidence => ({
  text: shorten(text, LONGEST_EVIDENCE),
  rule,
  confidence: Math.round(Math.min(1, score) * 100) / 100,
});

/** The fact with the highest score; the earliest on a tie. */
export const bestOf = (facts: Fact[]): Fact | undefined =>
  facts.reduce<Fact | undefined>((best, fact) => (best && best.score >= fact.score ? best : fact), undefined);

export const isSentence = ({ rule }: Fact): boolean => rule.startsWith('sentence');
export const inRow = (fact: Fact): boolean => fact.pair.separator === 'header' && !isSentence(fact);

export const standsIn = ({ section }: PlacedPair, name: string, dictionary: Dictionary): boolean =>
  section.some((heading) => patternOf(dictionary, `section.${name}`).test(heading));

interface Naming {
  label: string;
  matches: Match[];
  by: string;
  weight: number;
  /** What to read in place of the pair's value. */
  value?: string;
}

/** What a pair's value is called: its own label, that label under its heading, or the label that it follows. */
function nameOf(pair: PlacedPair, before: Naming | undefined, dictionary: Dictionary): Naming {
  const matches = matchLabel(pair.label, dictionary);
  const isVague = pair.label !== '' && patternOf(dictionary, 'label.vague').test(coreOf(pair.label, dictionary));
  const outer = pair.section.findLast((heading) => isKnown(heading, dictionary)) ?? '';
  const isOnlyALot =
    matches.length === 0 &&
    (lotIn(pair.label, dictionary) !== undefined || patternOf(dictionary, 'label.partOfValue').test(pair.label));
  if (isOnlyALot && pair.separator === 'header')
    return { label: outer, matches: matchLabel(outer, dictionary), by: 'section', weight: 0.9 };
  if (isVague || (pair.separator === 'header' && matches.length === 0)) {
    for (const heading of pair.section.slice(-2).reverse()) {
      const label = heading + pair.label;
      const together = matchLabel(label, dictionary).filter(({ field }) =>
        ['date', 'amount', 'text'].includes(field.type),
      );
      if (together.length > 0) return { label, matches: together, by: 'section', weight: 0.95 };
    }
  }

  // In a list of contacts, a person or a department may stand as the label of a number.
  const listsContacts = before?.matches.some(({ field }) => field.type === 'phone' || field.type === 'person');
  if (
    before &&
    listsContacts &&
    matches.length === 0 &&
    pair.separator === 'colon' &&
    !isKnown(pair.label, dictionary) &&
    findPhones(pair.value).length > 0
  ) {
    return { ...before, label: '', by: 'continued', weight: 0.8, value: `${pair.label} ${pair.value}` };
  }
  // 施工：… and 监理：… under 中标单位 are parts of its value.
  const isPart =
    before &&
    matches.length === 0 &&
    pair.section.at(-1) === before.label &&
    !isKnown(pair.label, dictionary) &&
    before.matches.some(({ field }) => field.name === 'winner' || field.name === 'candidate');
  if ((pair.label && !isOnlyALot && !isPart) || pair.separator === 'header')
    return { label: pair.label, matches, by: 'label', weight: 1 };
  if (!before || pair.value.length > LONGEST_CONTINUATION) return { label: '', matches: [], by: 'label', weight: 0 };
  return {
    ...before,
    value: undefined,
    matches: before.matches.filter(({ field }) => LISTING_TYPES.has(field.type)),
    by: 'continued',
    weight: 0.8,
  };
}

/** A person's label often has a telephone after it, and a telephone's a name. */
function withCompanions(matches: Match[], dictionary: Dictionary): Match[] {
  const contact = matches.find(({ field }) => field.type === 'person' || field.type === 'phone');
  if (!contact) return matches;
  const missing = ['person', 'phone', 'email'].filter((name) => !matches.some(({ field }) => field.name === name));
  return [
    ...matches,
    ...missing.flatMap((name) => fieldNamed(name, dictionary) ?? []).map((field) => ({ ...contact, field })),
  ];
}

function valuesOf(text: string, field: Field, label: string, { dictionary, year }: Setting): Value[] {
  const corrected = field.type === 'text' ? text : (text.split(patternOf(dictionary, 'value.correction')).at(-1) ?? '');
  const values = readValues(corrected, field, dictionary, label, year);
  const mayBeASoleTrader = values.length === 0 && field.name === 'winner' && text.length <= 3;
  return mayBeASoleTrader ? findPersons(text, dictionary) : values;
}

function labelledFacts(pairs: PlacedPair[], setting: Setting): Fact[] {
  const { dictionary } = setting;
  const facts: Fact[] = [];
  let before: Naming | undefined;
  for (const [position, pair] of pairs.entries()) {
    const naming = nameOf(pair, before, dictionary);
    const count = facts.length;
    if (pair.value && naming.matches.length > 0) {
      const isForeign = standsIn(pair, 'foreign', dictionary);
      const text = naming.label ? `${naming.label}：${pair.value}` : pair.value;
      for (const { field, score, rule } of withCompanions(naming.matches, dictionary)) {
        if (isForeign && !(pair.separator === 'colon' && OUTLAST_A_SECTION.has(field.name))) continue;
        const values = valuesOf(naming.value ?? pair.value, field, naming.label, setting);
        if (values.length === 0) continue;
        facts.push({
          field: field.name,
          values,
          score: score * naming.weight * (isForeign ? 0.55 : 1),
          rule: `${naming.by}-${rule}`,
          text,
          pair,
          position,
        });
      }
    }
    const runsOn = naming.by !== 'continued' || facts.length > count || !pair.value;
    before = runsOn && pair.separator !== 'header' ? naming : undefined;
  }
  return facts;
}

function sentenceFacts(blocks: Block[], pairs: PlacedPair[], setting: Setting): Fact[] {
  const lines = blocks.map(({ text }) => closeUp(text));
  const text = lines.join('\n');
  let offset = 0;
  const lineEnds = lines.map(({ length }) => (offset += length + 1));
  const facts: Fact[] = [];
  for (const field of setting.dictionary.fields) {
    for (const { name, pattern, confidence } of field.sentences) {
      let position = 0;
      for (const match of text.matchAll(everywhere(pattern))) {
        const stated = match.slice(1).find(Boolean) ?? match[0];
        const at = match.index + match[0].lastIndexOf(stated);
        while (position < pairs.length - 1 && lineEnds[pairs[position]!.block]! <= at) position++;
        const pair = pairs[position];
        // A table's figures are read by their headers, which tell a part from the whole.
        const isOwn =
          pair &&
          !standsIn(pair, 'foreign', setting.dictionary) &&
          !(field.type === 'amount' && pair.separator === 'header');
        const values = isOwn ? valuesOf(stated, field, '', setting) : [];
        if (!pair || values.length === 0) continue;
        const rank = field.name === 'candidate' ? rankIn(match[0].replace(stated, ''), setting.dictionary) : pair.rank;
        facts.push({
          field: field.name,
          values,
          score: confidence,
          rule: `sentence-${name}`,
          text: match[0].trim(),
          pair: { ...pair, rank },
          position,
        });
      }
    }
  }
  return facts;
}

/** A company that opens a line with no label. Its section may show it to be a winner or a candidate. */
function listedSuppliers(pairs: PlacedPair[], dictionary: Dictionary): Fact[] {
  return pairs.flatMap((pair, position) => {
    const listed =
      !pair.label && pair.separator !== 'header'
        ? patternOf(dictionary, 'organisation.listed').exec(pair.value)?.[1]
        : undefined;
    const values = listed && !standsIn(pair, 'foreign', dictionary) ? findOrganisations(listed, dictionary) : [];
    return values.length > 0
      ? [{ field: 'listed', values, score: 0.3, rule: 'listed-company', text: pair.value, pair, position }]
      : [];
  });
}

/** Every candidate that the pairs and the free sentences give. `year` completes dates that lack one. */
export function findFacts(blocks: Block[], pairs: PlacedPair[], dictionary: Dictionary, year?: number): Facts {
  const setting = { dictionary, year };
  const all = [
    ...labelledFacts(pairs, setting),
    ...listedSuppliers(pairs, dictionary),
    ...sentenceFacts(blocks, pairs, setting),
  ].sort((a, b) => a.position - b.position);
  return (...fields) => all.filter(({ field }) => fields.includes(field));
}
