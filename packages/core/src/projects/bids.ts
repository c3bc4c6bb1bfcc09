import { sumOf } from '../collections.ts';
import type { Yuan } from '../field-kinds.ts';
import { comparableName, withoutFormerNames } from '../organisations/spelling.ts';
import type { TenderRecord } from '../record.ts';
import { clipped, lotOfRow } from './marks.ts';

/** A winner or a candidate. */
export interface Bid {
  lot: string | null;
  /** None for a sum whose winner the notice does not tell. */
  suppliers: string[];
  amount: Yuan | null;
  rate: number | null;
  rank: number | null;
}

const inFen = (yuan: number): Yuan => Math.round(yuan * 100) / 100;

/** Null where no amount is known. */
export function knownSum(amounts: (Yuan | null | undefined)[]): Yuan | null {
  const known = amounts.filter((amount) => typeof amount === 'number');
  return known.length > 0 ? inFen(sumOf(known, Number)) : null;
}

export const biddersOf = ({ suppliers }: Pick<Bid, 'suppliers'>): string => suppliers.map(comparableName).sort().join();

const validAmount = (yuan: Yuan | null | undefined) => (yuan && yuan > 0 && yuan < 1e15 ? inFen(yuan) : null);

function bidOf(row: Partial<Bid>, lot: string | null): Bid {
  const names = withoutFormerNames((row.suppliers ?? []).flatMap((name) => clipped(name) ?? []));
  const keys = names.map(comparableName);
  return {
    lot: lotOfRow(row.lot ?? null) ?? lot,
    suppliers: names.filter((_, at) => keys[at] && keys.indexOf(keys[at]) === at),
    amount: validAmount(row.amount),
    rate: row.rate ?? null,
    rank: Number.isInteger(row.rank) && Math.abs(row.rank!) < 1e6 ? row.rank! : null,
  };
}

/** `lot` is the one that the whole notice is about. */
export const candidatesOf = ({ candidates }: TenderRecord, lot: string | null): Bid[] =>
  candidates.map((row) => bidOf(row, lot));

/** A notice's winners, with amounts that add up to what it awards. A person's correction outranks the rest. */
export function winnersOf({ awards, awardAmount, evidence }: TenderRecord, lot: string | null): Bid[] {
  const bids = awards.map((row) => bidOf(row, lot));
  const isCorrected = (path: string) => evidence[path]?.rule === 'correction';
  if (bids.some((_, at) => isCorrected(`awards.${at}.amount`))) return bids;
  const total = validAmount(awardAmount);
  const sum = knownSum(bids.map(({ amount }) => amount)) ?? 0;
  if (total === null || total === sum) return bids;

  const unpriced = bids.filter(({ amount }) => amount === null);
  // A total that is printed beside every winner is shared among them.
  const isOverruled = isCorrected('awardAmount') || (bids.length > 1 && bids.every(({ amount }) => amount === total));
  if (isOverruled && bids.length === 1) return [{ ...bids[0]!, amount: total }];
  if (isOverruled && total < sum)
    return [...bids.map((bid) => ({ ...bid, amount: null })), bidOf({ amount: total }, lot)];
  if (total < sum || (!isOverruled && bids.length > 0 && unpriced.length === 0)) return bids;
  const rest = inFen(total - sum);
  return unpriced.length === 1
    ? bids.map((bid) => ({ ...bid, amount: bid.amount ?? rest }))
    : [...bids, bidOf({ amount: rest }, lot)];
}
