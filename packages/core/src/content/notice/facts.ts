import type { ValueDoubt } from '../../checks/reasons.ts';
import { everywhere, patternOf, without } from '../../dictionary/lexicon.ts';
import { findOrganisations, findPersons } from '../../dictionary/names.ts';
import type { Dictionary, Field } from '../../dictionary/types.ts';
import { readValues, type Value } from '../../dictionary/value.ts';
import { unitOf } from '../../values/amount.ts';
import { closeUp, matchesIn } from '../../values/text.ts';
import type { Block } from '../blocks.ts';
import { lotIn, rankIn, standsIn } from './context.ts';
import type { PlacedPair } from './whose.ts';
import { nameOf, type Naming } from './naming.ts';

/** Values, where they came from, and how far to trust them. */
export interface Choice {
  values: Value[];
  text: string;
  rule: string;
  score: number;
  doubt?: ValueDoubt;
}

/** A candidate for a field, from a pair or a sentence. */
export interface Fact extends Choice {
  field: string;
  /** The pair that gave it. For a sentence, the first pair of its line. */
  pair: PlacedPair;
  /** That pair's index. */
  position: number;
}

/** The facts of some fields, in reading order. */
export type Facts = (...fields: string[]) => Fact[];

interface Setting {
  dictionary: Dictionary;
  /** Completes the dates that lack one. */
  year: number | undefined;
  /** The notice is of November or December, so January with no year is the next one. */
  isYearsEnd: boolean;
}

interface Prose {
  text: string;
  lineEnds: number[];
}

const EMPTY_BOX = /[□☐]/;
const WEIGHTS: Record<Naming['by'], number> = { label: 1, section: 0.95, continued: 0.8 };
/** Nothing marks the end of a bidder's list of past projects, and the notice's own sign-off may follow it. */
const OUTLAST_A_SECTION = new Set(['buyer', 'agency', 'person', 'phone', 'address']);
/** In these, a smaller figure with no unit is a row's number or a rate. */
const WHOLE_SUMS = new Set(['budget', 'ceilingPrice', 'awardAmount', 'bid', 'bidBond']);
const LEAST_SUM = 100;
/** A sum before tax, or for one year, yields to the whole. */
const LESSER_SUM = 0.85;
const AFTER_FOREIGN_MATTER = 0.55;
/** In characters. Beyond this a document is specifications and forms, where sentences mislead. */
const MOST_PROSE = 100_000;
/** In blocks. */
const LONGEST_QUOTATION = 30;

/** The one with the highest score; the earliest on a tie. */
export const bestOf = <T extends Choice>(choices: T[]): T | undefined =>
  choices.reduce<T | undefined>((best, choice) => (best && best.score >= choice.score ? best : choice), undefined);

export const isSentence = ({ rule }: Choice): boolean => rule.startsWith('sentence');
export const inRow = (fact: Fact): boolean => fact.pair.separator === 'header' && !isSentence(fact);
export const byPosition = (a: Fact, b: Fact): number => a.position - b.position;

function valuesOf(text: string, field: Field, label: string, { dictionary, year, isYearsEnd }: Setting): Value[] {
  const corrected = field.type === 'text' ? text : text.split(patternOf(dictionary, 'value.correction')).at(-1)!;
  const kept = field.shaping.drop.reduce((rest, pattern) => rest.replace(everywhere(pattern), ''), corrected);
  const values = readValues(kept, field, dictionary, label, year);
  if (field.type === 'date' && year && isYearsEnd && !/\d{4}|年/.test(kept))
    return values.map((date) => String(date).replace(new RegExp(`^${year}(?=-0[12])`), String(year + 1)));
  if (WHOLE_SUMS.has(field.name) && Number(values[0]) < LEAST_SUM && !kept.includes('元')) return [];
  const mayBeASoleTrader = values.length === 0 && field.name === 'winner' && label !== '' && text.length <= 3;
  return mayBeASoleTrader ? findPersons(text, dictionary) : values;
}

function factsOfPair(
  pair: PlacedPair,
  position: number,
  { by, label, value, matches }: Naming,
  setting: Setting,
): Fact[] {
  if (!value || matches.length === 0) return [];
  const isForeign = standsIn(pair, 'section.foreign', setting.dictionary);
  const isLesser = patternOf(setting.dictionary, 'label.lesser').test(label);
  const weight = WEIGHTS[by] * (isForeign ? AFTER_FOREIGN_MATTER : 1) * (isLesser ? LESSER_SUM : 1);
  const text = label ? `${label}：${value}` : value;
  return matches.flatMap(({ field, score, rule }) => {
    if (isForeign && !(['colon', 'line'].includes(pair.separator) && OUTLAST_A_SECTION.has(field.name))) return [];
    // A line that runs on takes its unit from the label, but no promise that it holds only names.
    const values = valuesOf(value, field, by === 'continued' && field.type !== 'amount' ? '' : label, setting);
    return values.length > 0
      ? { field: field.name, values, score: score * weight, rule: `${by}-${rule}`, text, pair, position }
      : [];
  });
}

/** A company after a lot's name, or at the start of a line. Its section may show it to be a winner or a candidate. */
function unlabelledCompany(pair: PlacedPair, position: number, { dictionary }: Setting): Fact[] {
  const followsLot =
    pair.separator === 'colon' && pair.label.length <= 8 && lotIn(pair.label, dictionary) !== undefined;
  const name =
    (followsLot || pair.separator === 'none') && patternOf(dictionary, 'organisation.listed').exec(pair.value)?.[1];
  if (!name || pair.block === 0 || standsIn(pair, 'section.foreign', dictionary)) return [];
  const values = findOrganisations(followsLot ? pair.value.slice(0, 200) : name, dictionary);
  const field = followsLot ? 'supplier' : 'listed';
  return values.length > 0
    ? [{ field, values, score: 0.3, rule: 'listed-company', text: pair.value, pair, position }]
    : [];
}

function labelledFacts(pairs: PlacedPair[], setting: Setting): Fact[] {
  let before: Naming | undefined;
  let unit = '';
  const all: Fact[] = [];
  for (const [position, pair] of pairs.entries()) {
    const naming = nameOf(pair, before, setting.dictionary);
    // A note over a table, or the next cell, gives the unit of the columns that have none.
    const isInTable = pair.separator === 'header';
    const note = isInTable ? (pair.section.at(-1) ?? '') : `${pair.label}：${pair.value.slice(0, 20)}`;
    if (note.includes('万元') && patternOf(setting.dictionary, 'value.unitOfTable').test(note)) unit = '（万元）';
    else if (!isInTable) unit = '';
    const next = pairs[position + 1];
    const ownUnit = isInTable && next?.value === '万元' && next.block === pair.block ? '（万元）' : unit;
    const takesUnit = ownUnit && naming.matches[0]?.field.type === 'amount' && unitOf(naming.label) === null;
    const facts = factsOfPair(
      pair,
      position,
      takesUnit ? { ...naming, label: naming.label + ownUnit } : naming,
      setting,
    );
    const runsOn = naming.by !== 'continued' || facts.length > 0 || !pair.value;
    before = runsOn && pair.separator !== 'header' ? naming : undefined;
    const namesSupplier = facts.some(({ field }) => field === 'winner' || field === 'candidate');
    all.push(...facts);
    if (!namesSupplier) all.push(...unlabelledCompany(pair, position, setting));
  }
  return all;
}

/** The notice as sentence rules read it: a line a block, less the options that a form leaves unticked. */
function proseOf(blocks: Block[], dictionary: Dictionary): Prose {
  const lines = blocks.map(({ text }) =>
    EMPTY_BOX.test(text) ? without(closeUp(text), dictionary, 'line.unticked') : closeUp(text),
  );
  let offset = 0;
  return { text: lines.join('\n').slice(0, MOST_PROSE), lineEnds: lines.map(({ length }) => (offset += length + 1)) };
}

function sentenceFacts(field: Field, { text, lineEnds }: Prose, pairs: PlacedPair[], setting: Setting): Fact[] {
  const { dictionary } = setting;
  const lineStartOf = ({ block }: PlacedPair) => lineEnds[block - 1] ?? 0;
  const facts: Fact[] = [];
  for (const { name, pattern, confidence } of field.sentences) {
    let position = 0;
    for (const match of matchesIn(text, everywhere(pattern))) {
      const stated = match.slice(1).find(Boolean) ?? match[0];
      const offset = match[0].lastIndexOf(stated);
      const at = match.index + Math.max(0, offset);
      while (pairs[position + 1] && lineEnds[pairs[position]!.block]! <= at && lineStartOf(pairs[position + 1]!) <= at)
        position++;
      const pair = pairs[position];
      if (!pair || standsIn(pair, 'section.foreign', dictionary)) continue;
      // A table's figures are read by their headers, which tell a part from the whole.
      if (field.type === 'amount' && pair.separator === 'header') continue;
      const values = valuesOf(stated, field, '', setting);
      if (values.length === 0) continue;
      const rank = field.name === 'candidate' ? rankIn(match[0].replace(stated, ''), dictionary) : pair.rank;
      // A rule that looks back for its value shows that, too.
      const start = offset < 0 ? text.lastIndexOf(stated, match.index) : match.index;
      const said = text.slice(Math.max(0, start), match.index + match[0].length).trim();
      const rule = `sentence-${name}`;
      const lead = field.type === 'amount' ? text.slice(Math.max(0, match.index - 3), match.index) + match[0] : '';
      const score = confidence * (patternOf(dictionary, 'label.lesser').test(lead) ? LESSER_SUM : 1);
      facts.push({ field: field.name, values, score, rule, text: said, pair: { ...pair, rank }, position });
    }
  }
  return facts;
}

/** The blocks that quote what a correction replaces: from 更正前 up to 更正后. */
function replacedBlocks(blocks: Block[], dictionary: Dictionary): Set<number> {
  const replaced = new Set<number>();
  let start: number | undefined;
  for (const [index, { kind, text }] of blocks.entries()) {
    const opening = kind === 'line' ? text.slice(0, 24) : '';
    if (start !== undefined && patternOf(dictionary, 'change.after').test(opening)) {
      if (index - start <= LONGEST_QUOTATION) while (start < index) replaced.add(start++);
      start = undefined;
    } else if (/[原前]/.test(opening) && patternOf(dictionary, 'change.before').test(opening)) start = index;
  }
  return replaced;
}

/** Every candidate that the pairs and the free sentences give. A field's sentences are read when it is first asked for. */
export function findFacts(blocks: Block[], pairs: PlacedPair[], setting: Setting): Facts {
  const labelled = labelledFacts(pairs, setting);
  const prose = proseOf(blocks, setting.dictionary);
  const replaced = replacedBlocks(blocks, setting.dictionary);
  const stands = ({ pair, field }: Fact) =>
    !replaced.has(pair.block) || field === 'projectName' || field === 'projectNumber';
  const read = new Map<Field, Fact[]>();
  const sentencesOf = (field: Field) =>
    read.get(field) ?? read.set(field, sentenceFacts(field, prose, pairs, setting)).get(field)!;
  return (...names) =>
    labelled
      .filter(({ field }) => names.includes(field))
      .concat(...setting.dictionary.fields.filter(({ name }) => names.includes(name)).map(sentencesOf))
      .filter(stands)
      .sort(byPosition);
}
