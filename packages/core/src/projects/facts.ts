import type { ChinaTime, Yuan } from '../field-kinds.ts';
import { mentionsOf, type PartyMention } from '../organisations/mentions.ts';
import { comparableName, isPurchasingCentre } from '../organisations/spelling.ts';
import { budgetOf, IN_PROJECT, type NoticeType, type TenderRecord } from '../record.ts';
import { parseDate } from '../values/date.ts';
import { fold } from '../values/text.ts';
import { amendmentsIn, amendsResult, type Amendment } from './amendments.ts';
import { candidatesOf, winnersOf, type Bid } from './bids.ts';
import { clipped, lotOfRow, lotsNamedIn, ordinalIn, plainForm, roundIn } from './marks.ts';
import { numbersCitedIn, numbersIn, stemsIn } from './numbers.ts';
import { pageAddress, stageLinksInText } from './page-links.ts';
import { firstGroup, linkPattern } from './patterns.ts';
import { plansOf, type Plan } from './plans.ts';
import { subjectOf, wholeTitle, withoutBuyer } from './subjects.ts';
import { digestOf, ownWords, sketchOf } from './text-print.ts';

/** Raised whenever stored facts, or what follows from them, must be worked out again. */
export const FACTS_VERSION = 2;

export type Term = (typeof IN_PROJECT)[number];
export type Terms = { [Name in Term]?: NonNullable<TenderRecord[Name]> };

/** All that linking knows about a notice. It holds nothing that depends on other notices. */
export interface NoticeFacts {
  siteId: number;
  url: string;
  type: NoticeType;
  publishedAt: ChinaTime | null;
  /** As written. */
  name: string | null;
  number: string | null;
  buyer: string | null;
  agency: string | null;
  parties: PartyMention[];
  /** The buyer in comparable form; null for a purchasing centre or the agency, which stand in for it. */
  owner: string | null;
  /** The narrowest division known. */
  region: string | null;
  numbers: string[];
  stems: string[];
  /** Other numbers that it gives, or gave before a person corrected it. */
  cited: string[];
  /** What is bought: by its name, and last by its title. */
  subjects: string[];
  /** The pages that it offers as other stages. */
  links: string[];
  /** The day on which it says that the call for bids was published. */
  calledOn: string | null;
  /** The lots that it is about, if not all. */
  lots: string[];
  /** It shows that the project has several lots. */
  isDivided: boolean;
  /** 1, or more for a re-tender. */
  round: number;
  ordinal: number | null;
  /** Digests, only for comparing. */
  title: string | null;
  words: string | null;
  sketch: string;
  terms: Terms;
  lotBudgets: Record<string, Yuan>;
  isService: boolean;
  winners: Bid[];
  candidates: Bid[];
  amendments: Amendment[];
  plans: Plan[];
  effect: 'suspends' | 'resumes' | 'voids' | null;
  /** The words that cancel a result, which may name whose it is. */
  voiding: string | null;
  /** Its title says that it corrects an earlier notice. */
  restates: boolean;
}

export interface FactSource {
  siteId: number;
  url: string;
  body: string;
  links?: string[] | undefined;
  /** As it was read, before any correction. */
  numberAsRead?: string | null | undefined;
}

/** A shorter text, such as "see the attachment", does not identify a notice. */
const SHORTEST_TEXT = 60;
const LONGEST_TEXT_READ = 30_000;

function termsOf(record: TenderRecord): Terms {
  const given = IN_PROJECT.flatMap((name) => {
    const value = record[name];
    return value === null ? [] : [[name, typeof value === 'string' ? clipped(value) : value]];
  });
  // Bids are opened when the time for handing them in ends.
  return { ...(record.openingAt ? { bidDeadline: record.openingAt } : {}), ...Object.fromEntries(given) };
}

function effectOf(type: NoticeType, title: string, text: string): NoticeFacts['effect'] {
  if (['award', 'candidates', 'intent'].includes(type)) return null;
  if (linkPattern('resuming-title').test(title)) return 'resumes';
  if (linkPattern('pausing-title').test(title)) return 'suspends';
  if (type === 'tender' || type === 'contract') return null;
  if (linkPattern('voiding').test(`${title}\n${text}`)) return 'voids';
  return type !== 'termination' && linkPattern('pausing-text').test(text) ? 'suspends' : null;
}

/** A termination often names the failed lots only in the sentence that says so. */
function failedLotsIn(text: string): string[] {
  const sentences = text.split(/[。;\n]/).filter((sentence) => linkPattern('failed-lot').test(sentence));
  return lotsNamedIn(sentences.join('。').replaceAll(' ', '').toLowerCase());
}

export function factsOf(record: TenderRecord, source: FactSource): NoticeFacts {
  const text = source.body.slice(0, LONGEST_TEXT_READ).normalize('NFKC');
  const type = record.noticeType ?? 'other';
  const headline = plainForm(record.title);
  const [title, name] = [headline, plainForm(record.projectName)].map((each) => wholeTitle(each, text)) as [
    string,
    string,
  ];
  const [buyer = '', agency] = [record.buyer, record.agency].map((party) => comparableName(plainForm(party?.name)));
  const owner = buyer && buyer !== agency && !isPurchasingCentre(buyer) ? buyer : null;
  const year = Number(record.publishedAt?.slice(0, 4)) || undefined;

  const named = [title, name, plainForm(record.projectNumber)].map(lotsNamedIn).find(({ length }) => length > 0);
  const effect = effectOf(type, title, text);
  const lots = named ?? (type === 'termination' || effect === 'voids' ? failedLotsIn(text) : []);
  const onlyLot = lots.length === 1 ? lots[0]! : null;
  const [winners, candidates] = [winnersOf(record, onlyLot), candidatesOf(record, onlyLot)];
  const restates = linkPattern('restating-title').test(title.slice(-14));
  const isCorrection = type === 'change' || type === 'other' || (restates && winners.length + candidates.length === 0);
  const amendments = isCorrection ? amendmentsIn(title, text, year) : [];

  const numbers = numbersIn(record.projectNumber);
  const renumbered = amendments.flatMap(({ field, from, to }) => (field === 'projectNumber' ? [from, to] : []));
  const others = [source.numberAsRead, ...renumbered].flatMap((each) => numbersIn(String(each ?? '')));
  const plans = plansOf(record, text);
  const subjectIn = (each: string) =>
    subjectOf(numbers.length > 0 ? each.replace(plainForm(record.projectNumber), '') : each);
  const subjects =
    plans.length > 1 ? [] : [plans[0]?.subject ?? subjectIn(name), subjectIn(headline), subjectIn(title)];
  const bareTitle = fold(headline.replace(linkPattern('badges'), ''));
  const words = ownWords(text, fold(headline));
  const successors = amendments.filter((each) => amendsResult(each) && typeof each.to === 'string');
  return {
    siteId: source.siteId,
    url: source.url,
    type,
    publishedAt: record.publishedAt,
    name: clipped((plans.length === 1 ? plans[0]!.name : record.projectName) ?? record.title),
    number: numbers.length > 0 ? clipped(record.projectNumber) : null,
    buyer: buyer ? clipped(record.buyer?.name) : null,
    agency: agency ? clipped(record.agency?.name) : null,
    parties: mentionsOf(
      {
        buyer: buyer ? [clipped(record.buyer?.name)!] : [],
        agency: agency ? [clipped(record.agency?.name)!] : [],
        supplier: [
          ...[...winners, ...candidates].flatMap((bid) => bid.suppliers),
          ...successors.map(({ to }) => String(to)),
        ],
      },
      text,
      record.region?.code ?? URL.parse(source.url)?.host ?? '',
    ),
    owner,
    region: record.region?.code ?? null,
    numbers,
    stems: stemsIn(record.projectNumber),
    cited: [...new Set([...others, ...numbersCitedIn(text)])].filter((number) => !numbers.includes(number)),
    subjects: [...new Set(subjects.filter((subject) => subject && subject !== buyer && withoutBuyer(subject, buyer)))],
    links: [...new Set([...(source.links ?? []), ...stageLinksInText(text)])].filter(
      (address) => address !== pageAddress(source.url),
    ),
    calledOn: parseDate(firstGroup(linkPattern('first-published').exec(text)) ?? '')?.slice(0, 10) ?? null,
    lots,
    isDivided:
      lots.length > 0 ||
      record.lots.length > 1 ||
      new Set([...winners, ...candidates].map(({ lot }) => lot)).size > 1 ||
      (type === 'award' && lotsNamedIn(text.replaceAll(' ', '').toLowerCase()).length > 1),
    round: Math.max(...[title, name, plainForm(record.projectNumber)].map(roundIn)),
    ordinal: type === 'change' ? ordinalIn(title) : null,
    title: digestOf(bareTitle),
    words: words.length < SHORTEST_TEXT ? null : digestOf(words, source.body.slice(LONGEST_TEXT_READ) || '.'),
    sketch: sketchOf(words),
    terms: termsOf(record),
    lotBudgets: Object.fromEntries(
      record.lots.flatMap((row) => (lotOfRow(row.lot) && budgetOf(row) ? [[lotOfRow(row.lot), budgetOf(row)]] : [])),
    ),
    isService: record.category === 'services',
    winners,
    candidates,
    amendments,
    plans,
    effect,
    voiding:
      effect === 'voids'
        ? clipped(
            text
              .split('\n')
              .filter((line) => linkPattern('voiding').test(line))
              .join(),
          )
        : null,
    restates,
  };
}
