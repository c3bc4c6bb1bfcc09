import { biddersOf, knownSum } from './bids.ts';
import type { NoticeFacts } from './facts.ts';
import { isPartOfSubject } from './subjects.ts';
import { sketchOverlap } from './text-print.ts';
import { shareAny, subjectsAre } from './ties.ts';
import { daysBetween, revisesResult } from './timeline.ts';

const LATEST_REPOST_DAYS = 7;
const NEAR_IDENTICAL = 0.85;

/** Whether two notices give the same value; null if one gives none. */
const compare = <Value>(a: Value | null | undefined, b: Value | null | undefined) =>
  (a ?? null) === null || (b ?? null) === null ? null : a === b;

/** One may give only the day. */
const compareTimes = (a?: string, b?: string) => (a && b ? a.startsWith(b) || b.startsWith(a) : null);

const listed = (values: unknown[]) => values.map(String).sort().join() || null;
const bidsOf = ({ winners, candidates }: NoticeFacts) => [...winners, ...candidates];
const ofBids = (notice: NoticeFacts) => ({
  bidders: listed(notice.winners.map(biddersOf).filter(Boolean)),
  ranking: listed(notice.candidates.map((bid) => `${bid.rank} ${biddersOf(bid)}`)),
  lots: listed([...new Set(bidsOf(notice).flatMap(({ lot }) => lot ?? []))]),
  sum: knownSum((notice.winners.length > 0 ? notice.winners : notice.candidates).map(({ amount }) => amount)),
});
const amended = ({ amendments }: NoticeFacts) =>
  listed(amendments.map(({ field, lot, to }) => `${field} ${lot} ${to}`));

/** Whether a later notice says what `original` says. */
function retells(original: NoticeFacts, notice: NoticeFacts, isOnOtherSite: boolean): boolean {
  if (notice.type !== original.type || notice.round !== original.round || notice.effect !== original.effect)
    return false;
  if (notice.lots.join() !== original.lots.join() || compare(notice.ordinal, original.ordinal) === false) return false;
  const [ours, theirs] = [ofBids(notice), ofBids(original)];
  const [a, b] = [notice.terms, original.terms];
  const deadlines = compareTimes(a.bidDeadline, b.bidDeadline);
  const results = (['bidders', 'ranking', 'sum'] as const).map((part) => compare(ours[part], theirs[part]));
  const others = [
    compare(ours.lots, theirs.lots),
    compare(a.budget, b.budget),
    compare(a.ceilingPrice, b.ceilingPrice),
    compareTimes(a.documentsUntil, b.documentsUntil),
    compare(amended(notice), amended(original)),
    notice.numbers.length * original.numbers.length === 0 ||
      isOnOtherSite ||
      shareAny(notice.numbers, original.numbers),
  ];
  if ([deadlines, ...results, ...others].includes(false)) return false;

  const days = daysBetween(original, notice);
  const isSameTitle = compare(original.title, notice.title) === true;
  const isSameSubject = isSameTitle || subjectsAre(original, notice, (one, other) => one === other);
  // A project may be put off twice in the same words, where they name no day.
  if (compare(notice.words, original.words) && isSameSubject)
    return notice.effect !== 'suspends' || isOnOtherSite || days <= LATEST_REPOST_DAYS;
  const isCorrection = notice.type === 'change' || notice.type === 'other';
  if (isOnOtherSite) {
    if (results.includes(true) || (notice.type === 'tender' && deadlines)) return true;
    // A project's corrections often share one title and repeat one deadline, so only the day tells them apart.
    return days <= (isCorrection ? 1 : LATEST_REPOST_DAYS) && Boolean(deadlines || isSameTitle);
  }
  if (results[2] && results.slice(0, 2).includes(true))
    return isSameSubject || subjectsAre(original, notice, isPartOfSubject);
  if (!isSameSubject || sketchOverlap(original.sketch, notice.sketch) < NEAR_IDENTICAL) return false;
  // Two corrections may differ in one figure of a specification, so they must also change the same things.
  if (isCorrection)
    return (
      days <= 1 &&
      isSameTitle &&
      amended(notice) === amended(original) &&
      Boolean(deadlines ?? notice.effect ?? amended(notice))
    );
  return Boolean(deadlines) || days <= LATEST_REPOST_DAYS;
}

/** Maps each repost in a project's timeline to the earliest notice that says the same. */
export function findReposts<Notice extends NoticeFacts>(timeline: Notice[]): Map<Notice, Notice> {
  const tellings: Notice[][] = [];
  const originalOf = new Map<Notice, Notice>();
  for (const notice of timeline) {
    const found = tellings.find((copies) => {
      const original = copies[0]!;
      // A correction may go back to what was first announced.
      if (revisesResult(notice) && !revisesResult(original) && copies !== tellings.at(-1)) return false;
      const onSite = copies.filter(({ siteId }) => siteId === notice.siteId);
      return onSite.length > 0 ? onSite.some((copy) => retells(copy, notice, false)) : retells(original, notice, true);
    });
    if (found) originalOf.set(notice, found[0]!);
    if (found) found.push(notice);
    else tellings.push([notice]);
  }
  return originalOf;
}
