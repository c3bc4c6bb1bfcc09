import type { Method, NoticeType, TenderRecord } from '../../record.ts';
import { categorise } from '../category.ts';
import { chooseTotal, sumOf } from './amounts.ts';
import { chooseDates, type DateHints } from './dates.ts';
import { take, type Draft } from './draft.ts';
import { bestOf } from './facts.ts';
import { chooseMethod, chooseType } from './kind.ts';
import { chooseParties } from './parties.ts';
import { chooseRegion } from './place.ts';
import { chooseItems, choosePassage, chooseProjectName, chooseProjectNumber } from './project.ts';
import { findResults, rankCandidates, toAwards, toCandidates, type Result } from './results.ts';

type Outcome = Pick<TenderRecord, 'awardAmount' | 'awards' | 'candidates'>;

/** A candidate is not a winner, unless an award notice names no other. */
function chooseOutcome(draft: Draft, results: Result[], type: NoticeType | null): Outcome {
  const having = (standing: Result['standing']) => results.filter((result) => result.standing === standing);
  const [named, bidders] = [having('winner'), having('bidder')];
  const listed = having('candidate');
  if (type === 'candidates') {
    const unlisted = named.filter(({ suppliers }) => !listed.some((other) => other.suppliers[0] === suppliers[0]));
    const all = [...unlisted.map((result) => ({ ...result, rank: 1 })), ...listed];
    return {
      awardAmount: null,
      awards: [],
      candidates: toCandidates(rankCandidates(all.length > 0 ? all : bidders.slice(0, 3)), draft),
    };
  }
  if (type !== 'award' && type !== 'contract') return { awardAmount: null, awards: [], candidates: [] };

  const candidates = rankCandidates(listed);
  const firstRanked = candidates.filter(({ rank }) => rank === 1);
  const winners =
    [named, firstRanked, bidders.filter(({ rank = 1 }) => rank === 1)].find(({ length }) => length > 0) ?? [];
  const stated = chooseTotal(draft, 'awardAmount');
  const [only] = winners;
  if (only && winners.length === 1)
    only.amount ??= stated ?? candidates.find(({ suppliers }) => suppliers[0] === only.suppliers[0])?.amount;
  const prices = winners.flatMap(({ amount }) => amount ?? []);
  const isStatedTotal = stated && (prices.length < winners.length || prices.length === 0 || isTotal(stated, draft));
  return {
    awardAmount: take(draft, 'awardAmount', isStatedTotal ? stated : sumOf([...new Set(prices)])),
    awards: toAwards(winners, draft),
    candidates: toCandidates(candidates, draft),
  };
}

import { holds, type Choice } from './draft.ts';
const isTotal = ({ text, rule }: Choice, draft: Draft) =>
  rule !== 'sum-of-lots' && holds(draft, 'label.grandTotal', text.split('：', 1)[0] ?? '');

/** Chooses every field of the record from the draft's facts, but for its attachments and other attributes. */
export function assemble(
  draft: Draft,
  bodyText: string,
  dateHints: DateHints,
): Omit<TenderRecord, 'attachments' | 'attributes'> {
  const parties = chooseParties(draft);
  const results = findResults(draft, parties);
  const noticeType = take<NoticeType>(draft, 'noticeType', chooseType(draft, results, bodyText));
  const projectName = take<string>(draft, 'projectName', chooseProjectName(draft));

  const stated = draft.facts('category')[0]?.pair.value;
  const categorised = categorise({ title: draft.title || bodyText, projectName, stated }, draft.dictionary.categories);
  if (categorised) draft.evidence.category = categorised.evidence;
  const { awardAmount, awards, candidates } = chooseOutcome(draft, results, noticeType);
  return {
    title: draft.title || null,
    projectName,
    projectNumber: take(draft, 'projectNumber', chooseProjectNumber(draft)),
    scope: take(draft, 'scope', choosePassage(draft, 'scope')),
    qualifications: take(draft, 'qualifications', choosePassage(draft, 'qualifications')),
    submissionPlace: take(
      draft,
      'submissionPlace',
      noticeType === 'tender' || noticeType === 'change' ? bestOf(draft.facts('submissionPlace')) : undefined,
    ),
    noticeType,
    method: take<Method>(draft, 'method', chooseMethod(draft, bodyText)),
    category: categorised?.category ?? null,
    ...chooseDates(draft, noticeType, dateHints),
    budget: take(draft, 'budget', chooseTotal(draft, 'budget')),
    ceilingPrice: take(draft, 'ceilingPrice', chooseTotal(draft, 'ceilingPrice')),
    awardAmount,
    bidBond: take(draft, 'bidBond', chooseTotal(draft, 'bidBond')),
    region: chooseRegion(draft, { ...parties, projectName }, bodyText),
    ...parties,
    awards,
    candidates,
    items: chooseItems(draft),
    evidence: draft.evidence,
  };
}
