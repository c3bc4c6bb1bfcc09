import { kindIn, patternOf } from '../../dictionary/lexicon.ts';
import { isKnown, matchLabel } from '../../dictionary/match.ts';
import { findOrganisations } from '../../dictionary/names.ts';
import type { Dictionary } from '../../dictionary/types.ts';
import { parseNumeral } from '../../values/numerals.ts';
import { fold } from '../../values/text.ts';
import type { Pair } from '../pairs.ts';

export const PARTIES = ['other', 'agency', 'buyer', 'supplier', 'project'] as const;
export type PartyRole = (typeof PARTIES)[number];

/** A pair, with what the pairs around it say about whose it is. */
export interface PlacedPair extends Pair {
  party?: PartyRole;
  /** The organisation named on the line above, or in the label, where no party is. */
  holder?: string;
  lot?: string;
  rank?: number;
  /** It stands in a table's line of totals. */
  inTotals?: boolean;
}

/** After this many pairs about other things, a contact detail is no longer the last-named party's. */
const MOST_STRANGERS = 3;
const LONGEST_NAME = 36;

const fieldsOf = (label: string, dictionary: Dictionary) => matchLabel(label, dictionary).map(({ field }) => field);
const isContactLabel = (label: string, dictionary: Dictionary) =>
  matchLabel(label, dictionary).some(({ field }) => field.className === 'contact');

export function rankIn(text: string, dictionary: Dictionary): number | undefined {
  const numeral =
    text.length <= 40 && patternOf(dictionary, 'rank').exec(text.replace(/\s/g, ''))?.slice(1).find(Boolean);
  return numeral ? parseNumeral(numeral) : undefined;
}

export const lotIn = (text: string, dictionary: Dictionary): string | undefined =>
  patternOf(dictionary, 'lot').exec(text)?.[0].replaceAll(' ', '');

/** The party that a label names. One that names both buyer and agency, as a heading over the two does, names none. */
function partyNamedBy(label: string, dictionary: Dictionary): PartyRole | 'both' | undefined {
  const text = fold(label);
  if (patternOf(dictionary, 'party.everyone').test(text)) return 'both';
  return kindIn(text, dictionary, 'party', PARTIES);
}

/** The party that a pair opens: by a heading, by giving its name, or by saying whose contact detail it is. */
function partyOpenedBy({ label, value }: Pair, dictionary: Dictionary): PartyRole | 'both' | undefined {
  const named = label ? partyNamedBy(label, dictionary) : undefined;
  if (named === undefined || named === 'both' || named === 'other') return named;
  const isAboutAParty = fieldsOf(label, dictionary).some(
    ({ type, className }) => type === 'organisation' || className === 'contact',
  );
  return isAboutAParty || (!value && patternOf(dictionary, 'label.partyHeading').test(fold(label))) ? named : undefined;
}

/** In a table's record, a party holds from the cell that names it to the end of the record. */
function placePartiesInRow(row: PlacedPair[], outer: PartyRole | undefined, dictionary: Dictionary): void {
  let party = outer;
  for (const pair of row) {
    const cell = isKnown(pair.value, dictionary) ? pair.value : '';
    const named = [pair.label, cell, pair.section.at(-1) ?? ''].map((label) =>
      partyOpenedBy({ ...pair, label, value: '' }, dictionary),
    );
    party = named.find((role) => role !== 'both' && role !== undefined) ?? party;
    pair.party = party;
  }
}

/** A party holds from the pair that opens it until another is opened, its section ends or the text moves on. */
function placeParties(groups: PlacedPair[][], dictionary: Dictionary): void {
  let current: { party: PartyRole; level: number; heading?: string; inCell: boolean } | undefined;
  /** The party named just before the current one, as happens when the two stand side by side. */
  let leftColumn: PartyRole | undefined;
  let strangers = 0;
  for (const [index, group] of groups.entries()) {
    const pair = group[0]!;
    if (pair.separator === 'header') {
      placePartiesInRow(group, current?.heading ? current.party : undefined, dictionary);
      continue;
    }
    const { label, level } = pair;
    const opened = partyOpenedBy(pair, dictionary);
    const isDetail = isContactLabel(label, dictionary) || patternOf(dictionary, 'contact.detail').test(fold(label));
    const isInside = current?.heading !== undefined && pair.section.includes(current.heading);
    strangers = opened || isDetail || (isInside && current?.party !== 'supplier') ? 0 : strangers + 1;
    const endsSection = level === 1 || (level > 0 && level <= (current?.level ?? 0) && !(isDetail && pair.value));
    // Under a party's heading, 项目联系人 is that party's; and some agencies call themselves 招标人 under their own.
    const staysInside =
      isInside &&
      pair.value &&
      !level &&
      pair.separator !== 'cell' &&
      (opened === 'project' || (current?.inCell && opened === 'buyer'));
    if (opened && opened !== 'both' && !staysInside) {
      const before = groups[index - 1]?.[0];
      const isBeside =
        before && (partyOpenedBy(before, dictionary) ?? (isDetail && isContactLabel(before.label, dictionary)));
      if (opened !== current?.party) leftColumn = isBeside ? (before.party ?? 'project') : undefined;
      const heading = pair.value ? (opened === current?.party ? current.heading : undefined) : label;
      current = { party: opened, level: level || Infinity, heading, inCell: pair.separator === 'cell' };
    } else if (opened === 'both' || endsSection || strangers > MOST_STRANGERS) {
      current = leftColumn = undefined;
    }
    const hasTwin = leftColumn && !opened && label && fold(groups[index + 1]?.[0]?.label ?? '') === fold(label);
    pair.party = hasTwin ? leftColumn : current?.party;
  }
}

/** Contact details may stand under an organisation's bare name, or follow a sentence that says whom they reach. */
function placeHolders(pairs: PlacedPair[], dictionary: Dictionary): void {
  let holder: string | undefined;
  let reachesOthers = false;
  for (const pair of pairs) {
    const isContact = isContactLabel(pair.label, dictionary);
    const mayName =
      !pair.label ||
      lotIn(pair.label, dictionary) !== undefined ||
      patternOf(dictionary, 'label.holder').test(pair.label);
    if (mayName && !isContact) {
      holder =
        pair.value.length <= LONGEST_NAME
          ? (findOrganisations(pair.value, dictionary)[0] ?? (/\d/.test(pair.value) ? holder : undefined))
          : undefined;
      reachesOthers = !pair.label && patternOf(dictionary, 'party.complaints').test(pair.value.slice(-60));
    } else if (
      partyNamedBy(pair.label, dictionary) ||
      !(isContact || patternOf(dictionary, 'contact.detail').test(fold(pair.label)))
    ) {
      [holder, reachesOthers] = [undefined, false];
    }
    pair.holder =
      (isContact && pair.label.length > 8 ? findOrganisations(pair.label, dictionary)[0] : undefined) ?? holder;
    if (reachesOthers && !pair.party) pair.party = 'other';
  }
}

function placeRow(row: PlacedPair[], outerLot: string | undefined, dictionary: Dictionary): void {
  const valueOf = (name: string) =>
    row.find(({ label, value }) => value && fieldsOf(label, dictionary).some((field) => field.name === name))?.value;
  const texts = row.flatMap(({ value }) => (value.length <= 14 ? value : []));
  const lot =
    valueOf('lot') ??
    [...texts, ...row.map(({ label }) => label)].map((text) => lotIn(text, dictionary)).find(Boolean) ??
    outerLot;
  const stated = /^[\d一二三四五六七八九十]{1,3}$/.exec(valueOf('rank') ?? '')?.[0];
  const rank = stated ? parseNumeral(stated) : texts.map((text) => rankIn(text, dictionary)).find(Boolean);
  const heading = texts.filter((text) => patternOf(dictionary, 'label.heading').test(text));
  const inTotals = texts.some((text) => patternOf(dictionary, 'row.total').test(text));
  for (const pair of row)
    Object.assign(pair, {
      lot,
      inTotals,
      section: heading.length > 0 ? [...pair.section, ...heading] : pair.section,
      rank: rankIn(pair.label, dictionary) ?? rankIn(pair.section.at(-1) ?? '', dictionary) ?? rank,
    });
}

/** A lot holds from where it is named until another is, or until the next main heading. */
function placeLots(groups: PlacedPair[][], dictionary: Dictionary): void {
  let lot: string | undefined;
  for (const group of groups) {
    const pair = group[0]!;
    if (pair.separator === 'header') {
      placeRow(group, lotIn(pair.section.at(-1) ?? '', dictionary) ?? lot, dictionary);
      continue;
    }
    if (pair.level === 1) lot = undefined;
    const [best] = matchLabel(pair.label, dictionary);
    const stated = best?.field.name === 'lot' && best.rule !== 'fallback' && pair.value.length <= 40 ? pair.value : '';
    const opening = pair.value.length <= 6 || !pair.label ? pair.value.slice(0, 10) : '';
    lot = lotIn(pair.label, dictionary) ?? (stated || (lotIn(opening, dictionary) ?? lot));
    pair.lot = lot;
    pair.rank =
      rankIn(pair.label || pair.value.slice(0, 12), dictionary) ?? rankIn(pair.section.at(-1) ?? '', dictionary);
  }
}

/** Marks each pair with its party, lot and rank. */
export function placePairs(pairs: Pair[], dictionary: Dictionary): PlacedPair[] {
  // The pairs of a table's record make one group; any other pair is a group of its own.
  const groups: PlacedPair[][] = [];
  for (const pair of pairs) {
    const last = groups.at(-1);
    if (pair.separator === 'header' && last?.[0]?.block === pair.block) last.push(pair);
    else groups.push([pair]);
  }
  placeParties(groups, dictionary);
  placeHolders(pairs, dictionary);
  placeLots(groups, dictionary);
  return pairs;
}
