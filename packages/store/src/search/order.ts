import { FilterError, periodBounds, type Filter } from '@bidmine/core/search';
import type { Bind } from './bind.ts';
import { subjectHasSought, titleHasSought } from './word-conditions.ts';

/** Results come in bands, one after another. Within a band they follow one key, by which an index can give them. */
export interface ResultBand {
  key: 'date' | 'amount' | 'deadline';
  /** When its notices are listed, in milliseconds. */
  since?: number;
  until?: number;
  /** What puts a notice in it: a condition on the index's row `s`, or on `notices n`. */
  ofRow?: (bind: Bind) => string;
  ofNotice?: string;
}

/** What is still worth bidding for outranks any match in the archive. */
const RECENT = '30d';

export function sortOf({ sort, q, any, in: reach }: Filter): NonNullable<Filter['sort']> {
  const canRank = Boolean(q ?? any) && reach !== 'further';
  if (sort && sort !== 'relevance') return sort;
  return canRank && (sort || reach !== 'all') ? 'relevance' : 'date';
}

/** From the best kind of match to the worst. */
function gradesOf(filter: Filter): NonNullable<ResultBand['ofRow']>[] {
  const inTitle = (bind: Bind) => titleHasSought(filter, bind);
  const notInTitle = (bind: Bind) => `${inTitle(bind)} IS NOT TRUE`;
  if ((filter.in ?? 'subject') === 'subject') return [inTitle, notInTitle];
  return [
    inTitle,
    (bind) => `${subjectHasSought(filter, bind)} AND ${notInTitle(bind)}`,
    (bind) => `${subjectHasSought(filter, bind)} IS NOT TRUE AND ${notInTitle(bind)}`,
  ];
}

export function bandsOf(filter: Filter): ResultBand[] {
  const recentSince = +periodBounds(RECENT).start;
  // Parting them changes no order by date, and lets the index look at the recent ones alone.
  const ages: ResultBand[] = [
    { key: 'date', since: recentSince },
    { key: 'date', until: recentSince },
  ];
  switch (sortOf(filter)) {
    case 'date':
      return ages;
    case 'relevance':
      return ages.flatMap((age) => gradesOf(filter).map((ofRow) => ({ ...age, ofRow })));
    case 'amount':
      return [
        { key: 'amount', ofRow: () => 's.fen IS NOT NULL' },
        { key: 'date', ofRow: () => 's.fen IS NULL' },
      ];
    case 'deadline':
      return [{ key: 'deadline' }, ...ages.map((age) => ({ ...age, ofNotice: '(n.open_until > now()) IS NOT TRUE' }))];
  }
}

/** A place in a band: the key as a whole number, and the notice's id. */
export type BandPlace = string;

const CURSOR = /^(\d)(?:_(-?\d{1,17}_\d{1,15}))?$/;

export const cursorOf = (band: number, place: BandPlace | undefined): string =>
  place ? `${band}_${place}` : `${band}`;

export function readAfter(after: string | undefined): { band: number; place: BandPlace | undefined } {
  const [, band, place] = CURSOR.exec(after || '0') ?? [];
  if (band === undefined) throw new FilterError('after', 'give it the "next" of the page before');
  return { band: Number(band), place };
}
