import { IN_PROJECT } from '../record.ts';
import type { NoticeFacts, Term, Terms } from './facts.ts';
import { dayOfNotice, namesWinner, revisesResult } from './timeline.ts';

/** Where lots differ, the project has the first of these that any lot has. */
// prettier-ignore
export const STATUSES_BY_PRECEDENCE = [
  'tendering', 'suspended', 'contracted', 'awarded', 'evaluated', 'terminated', 'planned', 'unknown',
] as const;
export type ProjectStatus = (typeof STATUSES_BY_PRECEDENCE)[number];

export interface Standing {
  status: ProjectStatus;
  terms: Terms;
}

type Value = Terms[Term];

/** Where one lot stands. */
export interface LotStanding extends Standing {
  /** The values that each term has had, and no longer has. */
  superseded: Partial<Record<Term, Value[]>>;
  /** The terms that a correction set before any call for bids was seen. */
  foretold: Term[];
  round: number;
  /** The day of the call for bids that began a later round. */
  retenderedOn: string | null;
  beforePause: ProjectStatus;
}

export const BUDGET_TERMS: Term[] = ['budget', 'ceilingPrice'];
const OF_ONE_ROUND: Term[] = ['bidDeadline', 'documentsFrom', 'documentsUntil', 'openingAt'];
const isTerm = (field: string): field is Term => (IN_PROJECT as readonly string[]).includes(field);
const entriesOf = (terms: Terms) => IN_PROJECT.flatMap((term) => (term in terms ? [[term, terms[term]] as const] : []));

/** A day, and a time on that day, are one value. */
const isSameValue = (term: Term, a: Value, b: Value) =>
  a === b ||
  (OF_ONE_ROUND.includes(term) &&
    Boolean(a && b) &&
    (String(a).startsWith(String(b)) || String(b).startsWith(String(a))));

const wasSuperseded = (lot: LotStanding, term: Term, value: Value) =>
  !isSameValue(term, lot.terms[term], value) &&
  (lot.superseded[term] ?? []).some((old) => isSameValue(term, old, value));

export function setTerm(lot: LotStanding, term: Term, value: Value): void {
  const old = lot.terms[term];
  if (isSameValue(term, old, value) && String(value).length <= String(old).length) return;
  if (old !== undefined) (lot.superseded[term] ??= []).push(old);
  if (value === undefined) delete lot.terms[term];
  else Object.assign(lot.terms, { [term]: value });
}

const isEarly = ({ status }: Standing) => status === 'unknown' || status === 'planned';
export const isBidding = ({ status }: Standing) => status === 'tendering' || status === 'suspended';

function takeCall(lot: LotStanding, notice: NoticeFacts, terms: Terms): void {
  const deadline = terms.bidDeadline;
  const isKnown =
    deadline &&
    (isSameValue('bidDeadline', lot.terms.bidDeadline, deadline) || wasSuperseded(lot, 'bidDeadline', deadline));
  const hasPassed = deadline && notice.publishedAt && deadline.slice(0, 10) < notice.publishedAt.slice(0, 10);
  const isFirst = lot.round === 0;
  // A call that repeats an earlier deadline, or that a correction has already overtaken, is a late copy.
  const isLateCopy =
    !isEarly(lot) &&
    notice.round <= Math.max(lot.round, 1) &&
    Boolean(isKnown || hasPassed || (isFirst && isBidding(lot) && (deadline ?? '') < (lot.terms.bidDeadline ?? '9')));
  if (!isLateCopy && !isEarly(lot) && (!isBidding(lot) || notice.round > Math.max(lot.round, 1))) {
    for (const term of OF_ONE_ROUND) if (!(term in terms)) setTerm(lot, term, undefined);
    for (const [term, value] of entriesOf(terms)) setTerm(lot, term, value);
  }
  for (const [term, value] of entriesOf(terms)) {
    const isOverruled = isLateCopy && (lot.foretold.includes(term) || !isFirst) && term in lot.terms;
    const isRevised =
      !isFirst && BUDGET_TERMS.includes(term) && isSameValue('bidDeadline', lot.terms.bidDeadline, deadline);
    if (!wasSuperseded(lot, term, value) && (!isOverruled || isRevised)) setTerm(lot, term, value);
  }
  lot.round = Math.max(lot.round, notice.round);
  if (isLateCopy) return;
  if (!isEarly(lot)) lot.retenderedOn = dayOfNotice(notice.publishedAt);
  lot.status = 'tendering';
}

function takeCorrection(
  lot: LotStanding,
  notice: NoticeFacts,
  terms: Terms,
  amendments: NoticeFacts['amendments'],
): void {
  const deadlineBefore = lot.terms.bidDeadline;
  const changed = { ...terms };
  for (const { field, from, to } of amendments) {
    if (!isTerm(field)) continue;
    // The record's value may be the old one, which a correction quotes first.
    if (!OF_ONE_ROUND.includes(field) || !(field in terms) || isSameValue(field, terms[field], from ?? undefined))
      Object.assign(changed, { [field]: to });
    if (from !== null) (lot.superseded[field] ??= []).push(from);
  }
  const takesBids = isEarly(lot) || isBidding(lot);
  for (const [term, value] of entriesOf(changed)) {
    const isOutright = amendments.some(
      ({ field, from }) => field === term && isSameValue(term, lot.terms[term], from ?? undefined),
    );
    if ((wasSuperseded(lot, term, value) && !isOutright) || (!takesBids && OF_ONE_ROUND.includes(term))) continue;
    setTerm(lot, term, value);
    if (lot.round === 0) lot.foretold.push(term);
  }
  const hasMoved = !isSameValue('bidDeadline', deadlineBefore, lot.terms.bidDeadline);
  if (hasMoved && !('openingAt' in changed) && lot.terms.openingAt === deadlineBefore && deadlineBefore)
    setTerm(lot, 'openingAt', lot.terms.bidDeadline);
  const isPausing = notice.effect === 'suspends' && !(hasMoved && (deadlineBefore ?? amendments[0]));
  if (isPausing && (takesBids || lot.status === 'evaluated')) {
    if (lot.status !== 'suspended') lot.beforePause = lot.status === 'evaluated' ? 'evaluated' : 'tendering';
    lot.status = 'suspended';
  } else if (hasMoved) {
    lot.status = 'tendering';
  } else if (lot.status === 'suspended' && notice.effect === 'resumes') {
    lot.status = lot.beforePause;
  }
}

export function advanceLot(
  lot: LotStanding,
  notice: NoticeFacts,
  terms: Terms,
  amendments: NoticeFacts['amendments'],
): void {
  const { type, effect } = notice;
  const wasSuspended = lot.status === 'suspended';
  const isCorrection = type === 'change' || effect === 'suspends' || effect === 'resumes' || amendments.length > 0;
  if (isCorrection) takeCorrection(lot, notice, terms, amendments);
  else if (type === 'tender') takeCall(lot, notice, terms);
  else
    for (const [term, value] of entriesOf(terms))
      if (!(term in lot.terms) || term === 'contractEnd') setTerm(lot, term, value);

  const day = dayOfNotice(notice.publishedAt);
  if (type === 'contract') lot.status = 'contracted';
  else if ((type === 'award' && !isCorrection) || (namesWinner(notice) && revisesResult(notice))) {
    if (lot.status !== 'contracted') lot.status = 'awarded';
  } else if (effect === 'voids' || (type === 'termination' && !isCorrection)) {
    // One published on the day of a re-tender ends the round before it.
    const endsEarlierRound = day !== null && day === lot.retenderedOn;
    if (!endsEarlierRound && (type === 'termination' || !isBidding(lot))) lot.status = 'terminated';
  } else if (type === 'candidates' && (!['awarded', 'contracted'].includes(lot.status) || notice.restates)) {
    lot.status = 'evaluated';
  } else if (type === 'intent' && isEarly(lot)) {
    lot.status = 'planned';
  }
  if (wasSuspended && !isBidding(lot))
    for (const term of ['bidDeadline', 'openingAt'] as const) setTerm(lot, term, terms[term]);
}
