import type { Yuan } from '../field-kinds.ts';
import { IN_PROJECT, type NoticeType } from '../record.ts';
import { biddersOf, knownSum, type Bid } from './bids.ts';
import type { NoticeFacts, Term } from './facts.ts';
import type { Standing } from './lot-standing.ts';

export const CHANGED_FIELDS = [
  'status',
  ...IN_PROJECT,
  'projectNumber',
  'winners',
  'awardAmount',
  'candidates',
  'text',
] as const;

/** One thing that a notice changed in its project. Null is no value; `text` quotes a correction that is of no field. */
export interface ProjectChange {
  field: (typeof CHANGED_FIELDS)[number];
  lot: string | null;
  from: string | Yuan | boolean | string[] | null;
  to: ProjectChange['from'];
}

/** A project, or one of its lots, at one moment. */
export interface Moment extends Standing {
  lot: string | null;
}

export interface BidLists {
  winners: Bid[];
  candidates: Bid[];
}

/** A value that a call for bids is the first to give is no change, but one that a correction gives is. */
export function changesInTerms(before: Moment, after: Moment, notice: NoticeFacts): ProjectChange[] {
  const { lot } = after;
  const isCorrection = notice.type === 'change' || before.status === 'suspended';
  const changeOf = (field: Term): ProjectChange[] => {
    const quoted = notice.amendments.find((each) => each.field === field && [null, lot].includes(each.lot))?.from;
    const [old = null, to = null] = [before.terms[field], after.terms[field]];
    const isWithdrawn = to === null && after.status !== 'suspended';
    return old === to || isWithdrawn || (old === null && !isCorrection)
      ? []
      : [{ field, lot, from: old ?? quoted ?? null, to }];
  };
  const changes = IN_PROJECT.flatMap(changeOf);
  const deadline = changes.find(({ field }) => field === 'bidDeadline');
  const status: ProjectChange[] =
    before.status === after.status
      ? []
      : [{ field: 'status', lot, from: before.status === 'unknown' ? null : before.status, to: after.status }];
  // Bids are nearly always opened at the deadline, which need not be said twice.
  return [...status, ...changes.filter(({ field, to }) => field !== 'openingAt' || to !== deadline?.to)];
}

export function changesInResults(before: BidLists, after: BidLists): ProjectChange[] {
  const lots = [
    ...new Set([before, after].flatMap(({ winners, candidates }) => [...winners, ...candidates].map(({ lot }) => lot))),
  ];
  return lots.flatMap((lot) => {
    const sides = (list: keyof BidLists) =>
      [before, after].map((side) =>
        side[list].filter((bid) => bid.lot === lot).sort((a, b) => (a.rank ?? 0) - (b.rank ?? 0)),
      ) as [Bid[], Bid[]];
    const ofNames = (field: keyof BidLists): ProjectChange[] => {
      const [old, fresh] = sides(field).map((bids) => bids.filter(({ suppliers }) => suppliers[0])) as [Bid[], Bid[]];
      const names = (bids: Bid[]) => (bids[0] ? bids.map(({ suppliers }) => suppliers.join(' + ')) : null);
      return old.map(biddersOf).join(';') === fresh.map(biddersOf).join(';')
        ? []
        : [{ field, lot, from: names(old), to: names(fresh) }];
    };
    const [from = null, to = null] = sides('winners').map((bids) => knownSum(bids.map(({ amount }) => amount)));
    return [
      ...ofNames('candidates'),
      ...ofNames('winners'),
      ...(from === to ? [] : [{ field: 'awardAmount' as const, lot, from, to }]),
    ];
  });
}

/** What a correction says that the project's state does not show. */
export const changesQuoted = ({ amendments }: NoticeFacts): ProjectChange[] =>
  amendments.flatMap(({ field, lot, from, to }) =>
    field === 'text' || field === 'projectNumber' || field === 'bid'
      ? { field: field === 'bid' ? 'text' : field, lot, from, to }
      : [],
  );

/** Whether a change alters what was announced before. The next stage, with its first winner or sum, does not. */
export function isRevision({ field, from, to }: ProjectChange, type: NoticeType | null): boolean {
  if (field === 'status') return to === 'suspended' || from === 'suspended' || (type === 'change' && from !== null);
  return from !== null || type === 'change';
}
