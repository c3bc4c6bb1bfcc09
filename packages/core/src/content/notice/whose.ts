import { kindIn, patternOf, without } from '../../dictionary/lexicon.ts';
import { isKnown, matchLabel, perLabel } from '../../dictionary/match.ts';
import { findOrganisations } from '../../dictionary/names.ts';
import type { Dictionary } from '../../dictionary/types.ts';
import { fold } from '../../values/text.ts';
import type { Pair } from '../pairs.ts';

const PARTIES = ['other', 'agency', 'buyer', 'supplier', 'project'] as const;
/** A pair, with what the pairs around it say about whose it is. */
export interface PlacedPair extends Pair {
  party?: ContactOwner;
  /** The organisation that a contact detail stands under, or that its label names. */
  holder?: string;
  lot?: string;
  rank?: number;
  /** It stands in a table's line of totals. */
  inTotals?: boolean;
  /** A cell of its record says that this bidder won. */
  hasWon?: boolean;
}

export type ContactOwner = (typeof PARTIES)[number];

/** After this many pairs about other things, a contact detail is no longer the last-named party's. */
const MOST_STRANGERS = 3;
const LONGEST_NAME = 36;

/** What a label says about parties. */
const cuesOf = perLabel((label, dictionary) => {
  const text = fold(without(label, dictionary, 'contact.secondRole'));
  const has = (name: string) => patternOf(dictionary, name).test(text);
  const fields = matchLabel(label, dictionary).map(({ field }) => field);
  const isContact = fields.some(({ className }) => className === 'contact');
  const namesEveryone = has('party.everyone');
  return {
    named: namesEveryone ? undefined : kindIn(text, dictionary, 'party', PARTIES),
    namesEveryone,
    isContact,
    isDetail: isContact || has('contact.detail'),
    isNoticesOwn: has('contact.own'),
    isAboutAParty: isContact || fields.some(({ type }) => type === 'organisation'),
    mayHeadAParty: has('label.partyHeading'),
    mayGiveAHolder: !isContact && (label === '' || has('lot') || has('label.holder')),
  };
});

/** The party that a label opens: as a heading, by giving its name, or by saying whose contact detail it is. */
function partyOpenedBy(label: string, isHeading: boolean, dictionary: Dictionary): ContactOwner | undefined {
  const { named, isAboutAParty, mayHeadAParty } = cuesOf(label, dictionary);
  return named === 'other' || isAboutAParty || (isHeading && mayHeadAParty) ? named : undefined;
}

/** The party that a sentence says to turn to, just before it gives the contact details. */
function partyAddressed(
  before: PlacedPair | undefined,
  pair: PlacedPair,
  dictionary: Dictionary,
): ContactOwner | undefined {
  if (before?.block !== pair.block || before.label || !cuesOf(pair.label, dictionary).isContact) return undefined;
  const named = patternOf(dictionary, 'party.addressed').exec(before.value.slice(-20))?.[1];
  return named === undefined ? undefined : kindIn(named, dictionary, 'party', PARTIES);
}

/** In a table's record, a party holds from the cell that names it to the end of the record. */
function placeInRow(row: PlacedPair[], outer: ContactOwner | undefined, dictionary: Dictionary): void {
  let party = outer;
  for (const pair of row) {
    const labels = [
      pair.label,
      pair.value.length <= 8 && isKnown(pair.value, dictionary) ? pair.value : '',
      pair.section.at(-1) ?? '',
    ];
    party = labels.map((label) => partyOpenedBy(label, true, dictionary)).find(Boolean) ?? party;
    pair.party = party;
  }
}

interface Scope {
  party: ContactOwner;
  opener: PlacedPair;
  /** The heading that opened it, if one did. */
  heading?: string;
  /** The number of pairs about other things since its last detail. */
  strangers: number;
}

/** Under a party's heading, 项目联系人 is that party's; and in their own cell some agencies call themselves 招标人. */
function staysInside(pair: PlacedPair, opened: ContactOwner, { heading, opener }: Scope): boolean {
  const isInside = heading !== undefined && pair.section.includes(heading) && pair.separator !== 'cell';
  const isOwn = opened === 'project' || (opened === 'buyer' && opener.separator === 'cell');
  return isInside && isOwn && pair.value !== '' && pair.level === 0;
}

/** The scope as it is after a pair that opens no party. It ends with its section, or when the text moves on. */
function advance(scope: Scope, pair: PlacedPair, dictionary: Dictionary): Scope | undefined {
  const { isDetail, isNoticesOwn, namesEveryone } = cuesOf(pair.label, dictionary);
  const isInside = scope.heading !== undefined && scope.party !== 'supplier' && pair.section.includes(scope.heading);
  const isProse = !pair.label && /[，。]/.test(pair.value) && scope.party === 'supplier';
  const strangers = isDetail || isInside ? 0 : scope.strangers + 1;
  const isSibling = pair.level > 0 && pair.level <= (scope.opener.level || Infinity) && !(isDetail && pair.value);
  const isOutsider = scope.party === 'supplier' || scope.party === 'other';
  const ends =
    (isOutsider && isNoticesOwn) ||
    (scope.party === 'supplier' &&
      pair.separator === 'line' &&
      !pair.value &&
      cuesOf(pair.label, dictionary).isContact) ||
    namesEveryone ||
    pair.level === 1 ||
    isSibling ||
    isProse ||
    strangers > MOST_STRANGERS;
  return ends ? undefined : { party: scope.party, opener: scope.opener, heading: scope.heading, strangers };
}

/** A party holds from the pair that opens it. Where two stand side by side, a label said twice is first the left one's. */
export function placeParties(groups: PlacedPair[][], dictionary: Dictionary): void {
  let scope: Scope | undefined;
  let columns: ContactOwner[] | undefined;
  for (const [index, group] of groups.entries()) {
    const pair = group[0]!;
    if (pair.separator === 'header') {
      placeInRow(group, scope?.heading ? scope.party : undefined, dictionary);
      if (scope?.party === 'supplier' && groups[index + 1]?.[0]?.separator !== 'header') scope = undefined;
      continue;
    }
    const [before, after] = [groups[index - 1]?.[0], groups[index + 1]?.[0]];
    const outerCell =
      pair.separator === 'cell' && cuesOf(pair.label, dictionary).isDetail ? pair.section.at(-1) : undefined;
    const opened =
      partyOpenedBy(pair.label, !pair.value, dictionary) ??
      partyOpenedBy(outerCell ?? '', true, dictionary) ??
      partyAddressed(before, pair, dictionary);
    if (opened && !(scope && staysInside(pair, opened, scope))) {
      const areBothContacts = before && [before, pair].every(({ label }) => cuesOf(label, dictionary).isContact);
      const isBeside = before && before.party !== opened && (before === scope?.opener || areBothContacts);
      if (!columns?.includes(opened)) columns = isBeside ? [before.party ?? 'project', opened] : undefined;
      const heading = pair.value ? (opened === scope?.party ? scope.heading : undefined) : pair.label;
      scope = { party: opened, opener: pair, heading, strangers: 0 };
    } else {
      scope &&= advance(scope, pair, dictionary);
      if (!scope) columns = undefined;
    }
    const column =
      columns && !opened && pair.label
        ? [after, before].findIndex((twin) => twin && fold(twin.label) === fold(pair.label))
        : -1;
    pair.party = columns?.[column] ?? scope?.party;
  }
}

/** Contact details may stand under an organisation's bare name, or follow a sentence about where to complain. */
export function placeHolders(pairs: PlacedPair[], dictionary: Dictionary): void {
  let lead: PlacedPair | undefined;
  for (const [index, pair] of pairs.entries()) {
    const { mayGiveAHolder, named, isDetail, isContact } = cuesOf(pair.label, dictionary);
    if (mayGiveAHolder) lead = pair;
    else if (named || !isDetail) lead = undefined;
    if (!isContact) continue;
    const name = pair.label.length > 8 ? pair.label : (lead?.value ?? '');
    if (name && name.length <= LONGEST_NAME) pair.holder = findOrganisations(name, dictionary)[0];
    const followsProse = lead && !lead.label && (!pair.party || lead.block === pair.block);
    if (followsProse && patternOf(dictionary, 'party.complaints').test(lead!.value.slice(-80))) pair.party = 'other';
    // A sentence that holds its own number says nothing of the lines after it.
    if (followsProse && lead!.block === pair.block && pairs[index + 1]?.block !== pair.block) lead = undefined;
  }
}
