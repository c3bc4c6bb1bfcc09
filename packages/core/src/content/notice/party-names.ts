import { patternOf, without } from '../../dictionary/lexicon.ts';
import { findOrganisations } from '../../dictionary/names.ts';
import { closeUp } from '../../values/text.ts';
import { choiceOf, holds, type Draft } from './draft.ts';
import { bestOf, byPosition, inRow, type Choice, type Fact } from './facts.ts';
import { signOffAt } from './published.ts';

export const SIDES = ['buyer', 'agency'] as const;
export type Side = (typeof SIDES)[number];
export type PartyNames = Record<Side, Choice | undefined>;

const MOST_SIGNATORIES = 3;
/** What a date may add to a line that is otherwise only a name. */
const LONGEST_DATE = 16;
/** From this score on, a label or a sentence has said what the organisation is, and its name need not show it. */
const STATED = { buyer: 0.5, agency: 0.6 };

/** The organisations that stand on lines of their own at the end, above the date if there is one. */
function signatories(draft: Draft): Choice[] {
  const { blocks, dictionary } = draft;
  const end = signOffAt(draft) ?? blocks.length - 1;
  return blocks.slice(Math.max(1, end - MOST_SIGNATORIES), end + 1).flatMap((block) => {
    if (block.kind === 'row' || block.role || /[:：，。]|\d{5}/.test(block.text)) return [];
    const line = closeUp(block.text);
    const [name = ''] = findOrganisations(block.text, dictionary);
    if (name.length <= 4 || !line.startsWith(name) || line.length - name.length > LONGEST_DATE) return [];
    return choiceOf(without(name, dictionary, 'organisation.department'), block.text, 'sign-off', 0.4) ?? [];
  });
}

/** Whether an address is only an organisation's name, as some forms have it. */
export const isOnlyAName = ({ values: [text] }: Fact, { dictionary }: Draft): boolean =>
  findOrganisations(String(text), dictionary)[0] === text;

/** The names that one side may have, likeliest first. */
function namesOn(side: Side, signed: Choice[], draft: Draft): Choice[] {
  const { facts, dictionary, title } = draft;
  const own = (field: string) => facts(field).filter(({ pair }) => pair.party === side);
  const stated = [...facts(side), ...own('partyName')].sort(byPosition);
  const asAddress = own('address').find((fact) => isOnlyAName(fact, draft));
  const inHeadline = patternOf(dictionary, `title.${side}`).exec(without(title, dictionary, 'title.badge'))?.[1];
  return [
    bestOf(stated.map((fact) => (inRow(fact) ? { ...fact, score: fact.score * 0.7 } : fact))),
    asAddress && { ...asAddress, score: 0.4 },
    ...signed,
    choiceOf(inHeadline, title, 'headline', 0.35),
  ].filter((choice) => choice !== undefined);
}

export function choosePartyNames(draft: Draft): PartyNames {
  const signed = signatories(draft);
  const isAgent = ({ values: [name] }: Choice) => holds(draft, 'organisation.agent', String(name));
  const buyers = namesOn('buyer', signed, draft);
  const statedBuyer = buyers.find(({ score }) => score > STATED.buyer);
  const agency = namesOn('agency', signed, draft).find(
    (choice) =>
      choice.score > 0.75 ||
      ((choice.score > STATED.agency || isAgent(choice)) && choice.values[0] !== statedBuyer?.values[0]),
  );
  return {
    buyer: statedBuyer ?? buyers.find((choice) => !isAgent(choice) && choice.values[0] !== agency?.values[0]),
    agency,
  };
}
