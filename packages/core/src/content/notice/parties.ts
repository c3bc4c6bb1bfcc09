import type { Party, TenderRecord } from '../../record.ts';
import { findPhones } from '../../values/contact.ts';
import { groupContacts } from './contacts.ts';
import { standsIn } from './context.ts';
import { holds, take, type Draft } from './draft.ts';
import { bestOf, isSentence, type Fact } from './facts.ts';
import { choosePartyNames, isOnlyAName, SIDES, type PartyNames, type Side } from './party-names.ts';

type Owner = Side | 'project';

/** A name shorter than this is a department's. */
const SHORTEST_FULL_NAME = 8;

const TOLL_FREE = /^[48]00-?\d{3,4}-?\d{3,4}$/;

/** A 项目负责人 or a 项目经理 is a bidder's, unless named among a party's own contact details. */
function isBiddersManager({ pair, field, position }: Fact, draft: Draft): boolean {
  if (field !== 'person' || !holds(draft, 'contact.manager', pair.label)) return false;
  const isPartys =
    pair.party === 'agency' || pair.party === 'buyer' || standsIn(pair, 'section.contacts', draft.dictionary);
  const isAmongDetails = draft.pairs
    .slice(Math.max(0, position - 2), position + 3)
    .some(({ value }) => findPhones(value).length > 0);
  return pair.separator === 'header' || !isPartys || !isAmongDetails;
}

/** Whose a contact detail is; nobody's if it is a supplier's, a supervisor's or a help desk's. */
function ownerOf(fact: Fact, names: PartyNames, draft: Draft): Owner | undefined {
  const { pair } = fact;
  const { party, holder = '' } = pair;
  if (holds(draft, 'party.complaints', holder) || isBiddersManager(fact, draft)) return undefined;
  const holding = SIDES.find(
    (side) => names[side] && holder.includes(String(names[side].values[0]).slice(-SHORTEST_FULL_NAME)),
  );
  if (holding) return holding;
  if (party === 'other' || party === 'supplier') return undefined;
  if (isSentence(fact) && holds(draft, 'party.other', pair.label + pair.value)) return undefined;
  const isThirdPartys = holder.length >= SHORTEST_FULL_NAME;
  if (party === 'buyer' || party === 'agency') return isThirdPartys && names[party] ? undefined : party;
  const isHelpDesk = fact.field === 'phone' && fact.values.every((phone) => TOLL_FREE.test(String(phone)));
  if (
    !party &&
    (isHelpDesk || (isThirdPartys && pair.lot) || standsIn(pair, 'section.otherContacts', draft.dictionary))
  )
    return undefined;
  return names.buyer && !names.agency ? 'buyer' : 'project';
}

function chooseAddress(side: Side, names: PartyNames, draft: Draft): Fact | undefined {
  const isTheOnlyParty = side === 'buyer' && !names.agency;
  const isOwn = ({ pair, score }: Fact) =>
    pair.party
      ? pair.party === side
      : isTheOnlyParty && score > 0.5 && standsIn(pair, 'section.contacts', draft.dictionary);
  // Under a label such as 名称、地址和联系方式, a name is not an address.
  const isName = (fact: Fact) =>
    holds(draft, 'label.conjunction', fact.text.split('：', 1)[0]!) && isOnlyAName(fact, draft);
  return bestOf(draft.facts('address').filter((fact) => isOwn(fact) && !isName(fact)));
}

export function chooseParties(draft: Draft): Pick<TenderRecord, 'buyer' | 'agency' | 'projectContacts'> {
  const names = choosePartyNames(draft);
  const details: Record<Owner, Fact[]> = { buyer: [], agency: [], project: [] };
  for (const fact of draft.facts('person', 'phone', 'email')) {
    const owner = ownerOf(fact, names, draft);
    if (owner) details[owner].push(fact);
  }
  // An agency that gives no number of its own is who answers the project's, unless that is the buyer's.
  const phonesOf = (owner: Owner) => details[owner].flatMap(({ field, values }) => (field === 'phone' ? values : []));
  const buyerPhones = new Set(phonesOf('buyer'));
  if (names.agency && phonesOf('agency').length === 0 && !phonesOf('project').some((phone) => buyerPhones.has(phone))) {
    details.agency = details.agency.concat(details.project.splice(0));
  }

  const partyOn = (side: Side): Party | null => {
    const party = {
      name: take<string>(draft, `${side}.name`, names[side]),
      address: take<string>(draft, `${side}.address`, chooseAddress(side, names, draft)),
      contacts: groupContacts(details[side], `${side}.contacts`, draft),
    };
    return party.name || party.address || party.contacts.length > 0 ? party : null;
  };
  return {
    buyer: partyOn('buyer'),
    agency: partyOn('agency'),
    projectContacts: groupContacts(details.project, 'projectContacts', draft),
  };
}
