import { patternOf, without } from '../../dictionary/lexicon.ts';
import { findOrganisations } from '../../dictionary/names.ts';
import type { Contact, Party, TenderRecord } from '../../record.ts';
import { findDates } from '../../values/date.ts';
import { closeUp } from '../../values/text.ts';
import type { PartyRole } from './context.ts';
import { holds, take, type Choice, type Draft } from './draft.ts';
import { bestOf, inRow, isSentence, standsIn, type Fact } from './facts.ts';

const SIDES = ['buyer', 'agency'] as const;
type Side = (typeof SIDES)[number];
type Names = Record<Side, Choice | undefined>;

const LINES_OF_SIGN_OFF = 3;

/** The organisations that stand on lines of their own just above the closing date. */
function signatories({ blocks, dictionary }: Draft): Choice[] {
  const dateAt = blocks.findLastIndex(
    ({ text }, index) =>
      index > 2 &&
      text.length < 50 &&
      findDates(text).some(({ start, end }) => end >= text.length - 1 && !/[:：]/.test(text.slice(4, start))),
  );
  const lines =
    dateAt < 0 ? blocks.slice(1).slice(-2) : blocks.slice(Math.max(1, dateAt - LINES_OF_SIGN_OFF), dateAt + 1);
  return lines.flatMap((block) => {
    const { text } = block;
    if (block.kind === 'row' || block.role || /[:：，。]/.test(text)) return [];
    const names = findOrganisations(text, dictionary).filter(
      (name) =>
        closeUp(text).startsWith(name) &&
        closeUp(text).length - name.length < 16 &&
        name.length > 4 &&
        !/\d{5}/.test(text),
    );
    return names.map((name) => ({ values: [name], text, rule: 'sign-off', score: 0.4 }));
  });
}

function chooseNames(draft: Draft): Names {
  const { facts, dictionary, title } = draft;
  const stated = (side: Side) => {
    const bySection = facts('partyName').filter((fact) => fact.pair.party === side && !inRow(fact));
    const all = [...facts(side), ...bySection].sort((a, b) => a.position - b.position);
    return bestOf(all.map((fact) => (inRow(fact) ? { ...fact, score: fact.score * 0.7 } : fact)));
  };
  const isAgent = (choice: Choice) => holds(draft, 'organisation.agent', String(choice.values[0]));
  const signed = signatories(draft);
  const headline = without(title, dictionary, 'title.badge');
  const inHeadline = (pattern: string): Choice[] => {
    const name = patternOf(dictionary, pattern).exec(headline)?.[1];
    return name ? [{ values: [name], text: title, rule: 'headline', score: 0.35 }] : [];
  };
  // Some forms have a party's name where its address should be.
  const asAddress = (side: Side) =>
    facts('address')
      .filter(
        ({ pair, values: [text] }) => pair.party === side && findOrganisations(String(text), dictionary)[0] === text,
      )
      .map((fact) => ({ ...fact, score: 0.4 }));
  const statedBuyer = stated('buyer');
  const agency = [stated('agency') ?? [], signed, inHeadline('title.agency')]
    .flat()
    .find(
      (choice) =>
        choice.score > 0.75 || ((choice.score > 0.6 || isAgent(choice)) && choice.values[0] !== statedBuyer?.values[0]),
    );
  const buyer = [statedBuyer ?? [], asAddress('buyer'), signed, inHeadline('title.buyer')]
    .flat()
    .find((choice) => choice.score > 0.5 || (!isAgent(choice) && choice.values[0] !== agency?.values[0]));
  return { buyer, agency };
}

/** Whose a contact detail is. One that no section claims goes to the only party that there is. */
function ownerOf(fact: Fact, names: Names, draft: Draft): PartyRole | undefined {
  const { pair } = fact;
  const holder = SIDES.find((side) => pair.holder?.startsWith(String(names[side]?.values[0])));
  if (holder) return holder;
  if (pair.party === 'other' || pair.party === 'supplier' || holds(draft, 'party.complaints', pair.holder ?? ''))
    return undefined;
  if (pair.holder && pair.lot && !pair.section.some((heading) => holds(draft, 'section.contacts', heading)))
    return undefined;
  if (isSentence(fact) && holds(draft, 'party.other', pair.label + pair.value)) return undefined;
  if (pair.party === 'buyer' || pair.party === 'agency') return pair.party;
  if (!pair.party && standsIn(pair, 'otherContacts', draft.dictionary)) return undefined;
  if (names.agency) return 'project';
  return names.buyer ? 'buyer' : 'project';
}

/** Telephones go to the person named with them or just before them. */
function groupContacts(facts: Fact[], path: string, draft: Draft): Contact[] {
  const contacts: Contact[] = [];
  let group: Contact[] = [];
  const note = (contact: Contact, part: string, fact: Fact) =>
    take(draft, `${path}.${contacts.indexOf(contact)}.${part}`, fact);
  const contactNamed = (name: string | null) => {
    const known = contacts.find((contact) => contact.name === name);
    return known ?? contacts[contacts.push({ name, phones: [], email: null }) - 1]!;
  };
  const personsFirst = (a: Fact, b: Fact) =>
    a.position - b.position || Number(b.field === 'person') - Number(a.field === 'person');
  for (const fact of facts.toSorted(personsFirst).slice(0, MOST_CONTACT_FACTS)) {
    const values = fact.values.map(String);
    if (fact.field === 'person') {
      const nameless = group.length === 1 && group[0]?.name === null ? group[0] : undefined;
      if (nameless && !contacts.some(({ name }) => name === values[0])) nameless.name = values[0] ?? null;
      group = values.map(contactNamed);
      for (const contact of group) note(contact, 'name', fact);
      continue;
    }
    const isNew = (value: string) => !contacts.some(({ phones, email }) => phones.includes(value) || email === value);
    if (group.length === 0 && values.some(isNew)) group = [contactNamed(null)];
    for (const [index, contact] of group.entries()) {
      const own = values.length === group.length ? values.slice(index, index + 1) : values;
      if (fact.field === 'email') contact.email ??= own[0] ?? null;
      else contact.phones = [...new Set([...contact.phones, ...own])];
      note(contact, fact.field === 'email' ? 'email' : 'phones', fact);
    }
  }
  return contacts;
}

const MOST_CONTACT_FACTS = 60;

export function chooseParties(draft: Draft): Pick<TenderRecord, 'buyer' | 'agency' | 'projectContacts'> {
  const names = chooseNames(draft);
  const isManager = ({ pair, field }: Fact) =>
    field === 'person' &&
    holds(draft, 'contact.manager', pair.label) &&
    (pair.separator === 'header' ||
      !(pair.party === 'agency' || pair.party === 'buyer' || standsIn(pair, 'contacts', draft.dictionary)));
  const details = draft.facts('person', 'phone', 'email').filter((fact) => !isManager(fact));
  const detailsOf = (party: PartyRole) => details.filter((fact) => ownerOf(fact, names, draft) === party);
  // An agency that gives no contacts under its own name is who answers the project's.
  const phonesOf = (party: PartyRole) =>
    detailsOf(party).flatMap(({ field, values }) => (field === 'phone' ? values : []));
  const buyerPhones = new Set(phonesOf('buyer'));
  const agencyAnswers =
    names.agency !== undefined &&
    phonesOf('agency').length === 0 &&
    !phonesOf('project').some((phone) => buyerPhones.has(phone));

  const partyOn = (side: Side): Party | null => {
    const isOwn = (fact: Fact) =>
      fact.pair.party === side ||
      (!fact.pair.party &&
        side === 'buyer' &&
        !names.agency &&
        fact.score > 0.5 &&
        standsIn(fact.pair, 'contacts', draft.dictionary));
    const address = bestOf(draft.facts('address').filter((fact) => isOwn(fact) && !isSentence(fact)));
    const own = side === 'agency' && agencyAnswers ? [...detailsOf(side), ...detailsOf('project')] : detailsOf(side);
    const party = {
      name: take<string>(draft, `${side}.name`, names[side]),
      address: take<string>(draft, `${side}.address`, address),
      contacts: groupContacts(own, `${side}.contacts`, draft),
    };
    return party.name || party.address || party.contacts.length > 0 ? party : null;
  };
  const projectContacts = groupContacts(agencyAnswers ? [] : detailsOf('project'), 'projectContacts', draft);
  return { buyer: partyOn('buyer'), agency: partyOn('agency'), projectContacts };
}
