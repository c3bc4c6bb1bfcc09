import { completesTitle, namerOf } from '../titles.ts';

/** Each is compared with every other, and one page may hold a whole list. */
const MOST_ROWS_COMPARED = 200;

interface Shown {
  title: string;
  day: string | null;
}

/** A row at a known address, and what the same list showed there before. */
export interface Tenancy {
  now: Shown;
  before: Shown;
}

/** Whether a title is more than a fuller or shorter form of the other. */
export const hasOtherTitle = ({ now, before }: Tenancy): boolean =>
  now.title !== before.title && !completesTitle(now.title, before.title) && !completesTitle(before.title, now.title);

/**
 * Whether a list hands old addresses to other notices, as one does that numbers its rows by position. A title may be
 * edited, or carry a status, so most must have moved to another row, or given way to a later one that is quite unlike it.
 */
export function reusesAddresses(known: Tenancy[]): boolean {
  const rows = known.slice(0, MOST_ROWS_COMPARED);
  const changed = rows.filter(hasOtherTitle);
  const hasMoved = ({ now }: Tenancy) => changed.some(({ before }) => !hasOtherTitle({ now, before }));
  const isNewcomer = ({ now, before }: Tenancy) =>
    now.day !== null && before.day !== null && now.day > before.day && !namerOf(before.title)(now.title);
  const telling = changed.filter((row) => hasMoved(row) || isNewcomer(row));
  return changed.length > rows.length / 2 && telling.length >= 2;
}
