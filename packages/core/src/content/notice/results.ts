import { kindIn, patternOf } from '../../dictionary/lexicon.ts';
import type { Award, Candidate, TenderRecord } from '../../record.ts';
import { parseAmount, parseRate } from '../../values/amount.ts';
import { holds, take, type Choice, type Draft } from './draft.ts';
import { bestOf, inRow, isSentence, standsIn, type Fact } from './facts.ts';

type Standing = 'winner' | 'candidate' | 'bidder';

/** A supplier, or a consortium, and what the notice says beside its name. */
export interface Result {
  standing: Standing;
  fact: Fact;
  suppliers: string[];
  lot?: string;
  rank?: number;
  amount?: Choice;
  rate?: Choice;
}

const SECTIONS = ['losers', 'candidates', 'bidders', 'award'] as const;
/** How many pairs may lie between a supplier's name and its price. */
const REACH = 8;

function standingOf(fact: Fact, draft: Draft): Standing | undefined {
  const { field, pair } = fact;
  const sections = pair.section
    .filter((heading) => heading !== draft.blocks[0]?.text)
    .map((heading) => kindIn(heading, draft.dictionary, 'section', SECTIONS));
  const section = sections.findLast(Boolean);
  if (field === 'candidate') return 'candidate';
  if (section === 'losers' && (inRow(fact) || field !== 'winner')) return undefined;
  if (field === 'winner') return inRow(fact) && (pair.rank ?? 1) > 1 ? 'candidate' : 'winner';
  if (field === 'partyName' && !pair.rank && (inRow(fact) ? !section : pair.party !== 'supplier')) return undefined;
  if (
    section === 'candidates' ||
    (pair.rank && (section !== 'bidders' || holds(draft, 'section.candidates', draft.title)))
  )
    return 'candidate';
  return section === 'award' ? 'winner' : 'bidder';
}

function listResults(draft: Draft, parties: unknown[]): Result[] {
  const named = new Map<number, Fact[]>();
  for (const fact of draft.facts('winner', 'candidate', 'supplier', 'partyName', 'listed')) {
    if (!isSentence(fact)) named.set(fact.position, [...(named.get(fact.position) ?? []), fact]);
  }
  const facts = [...named.values()].map((rivals) => bestOf(rivals)!);
  const results: Result[] = [];
  for (const fact of [...facts, ...draft.facts('winner', 'candidate').filter(isSentence)].sort(
    (a, b) => a.position - b.position,
  )) {
    const standing = standingOf(fact, draft);
    if (!standing || parties.includes(fact.values[0])) continue;
    const suppliers = fact.values.map(String);
    const { lot, rank, label } = fact.pair;
    const last = results.at(-1);
    if (last && holds(draft, 'consortium.member', label) && fact.position - last.fact.position <= REACH) {
      last.suppliers = [...new Set([...last.suppliers, ...suppliers])];
    } else if (standing === 'candidate' && !rank && !holds(draft, 'consortium.word', fact.text)) {
      results.push(...suppliers.map((supplier) => ({ standing, fact, suppliers: [supplier], lot })));
    } else {
      results.push({ standing, fact, suppliers, lot, rank });
    }
  }
  return results;
}

/** Gives each result the price in its own row, or else the first that follows its name. */
function addPrices(results: Result[], draft: Draft): void {
  const prices = draft
    .facts('awardAmount', 'bid', 'rate')
    .filter((fact) => !standsIn(fact.pair, 'fees', draft.dictionary));
  const byBlock = new Map<number, Fact[]>();
  for (const price of prices.filter(inRow))
    byBlock.set(price.pair.block, [...(byBlock.get(price.pair.block) ?? []), price]);
  const loose = prices.filter((price) => !inRow(price) && !holds(draft, 'label.total', price.pair.label.slice(0, 2)));
  const byPosition = new Map<number, Fact[]>();
  for (const price of loose) byPosition.set(price.position, [...(byPosition.get(price.position) ?? []), price]);

  for (const [index, result] of results.entries()) {
    const { fact } = result;
    const next = results
      .slice(index + 1, index + REACH)
      .find((other) => other.fact.position > fact.position && other.suppliers[0] !== result.suppliers[0]);
    const reach = Math.min(REACH, (next?.fact.position ?? Infinity) - fact.position);
    const near = inRow(fact)
      ? (byBlock.get(fact.pair.block) ?? [])
      : Array.from({ length: reach }, (_, step) => byPosition.get(fact.position + step) ?? []).flat();
    const sums = near.filter(({ field }) => field !== 'rate');
    const price = bestOf(sums.filter(({ field }) => field === 'awardAmount')) ?? bestOf(sums);
    const afterName = isSentence(fact)
      ? ''
      : fact.pair.value.slice(fact.pair.value.indexOf(result.suppliers[0] ?? '') + 1);
    const beside = parseAmount(patternOf(draft.dictionary, 'sum').exec(afterName)?.[0] ?? '');
    result.amount = beside ? { ...fact, values: [beside] } : price;
    if (price && inRow(price) && price.pair.repeated) result.amount = undefined;
    result.rate =
      bestOf(near.filter(({ field }) => field === 'rate')) ??
      (result.amount ? undefined : rateInPlaceOfPrice(fact, reach, draft));
  }
}

function rateInPlaceOfPrice({ position, pair }: Fact, reach: number, draft: Draft): Choice | undefined {
  const near = draft.pairs.slice(Math.max(0, position - (pair.separator === 'header' ? REACH : 0)), position + reach);
  for (const { label, value, block } of near) {
    if (pair.separator === 'header' && block !== pair.block) continue;
    const rate = holds(draft, 'label.price', label) ? parseRate(value, label) : null;
    if (rate !== null) return { values: [rate], text: `${label}：${value}`, rule: 'rate-as-price', score: 0.7 };
  }
  return undefined;
}

/** A notice often gives one result twice, in a sentence and in a table. */
function withoutRepeats(results: Result[]): Result[] {
  const kept: Result[] = [];
  const bySupplier = new Map<string, Result[]>();
  const agree = (a: unknown, b: unknown) => a === undefined || b === undefined || a === b;
  for (const result of results) {
    const key = `${result.standing} ${result.suppliers[0]}`;
    const earlier = bySupplier.get(key) ?? [];
    const same = earlier.slice(-20).find((other) => {
      const [sum, otherSum] = [result.amount?.values[0], other.amount?.values[0]];
      const areRowsOfOneTable =
        inRow(result.fact) &&
        inRow(other.fact) &&
        result.fact.pair.label === other.fact.pair.label &&
        result.fact.pair.section.join() === other.fact.pair.section.join();
      if (areRowsOfOneTable) return result.lot === other.lot && sum === undefined;
      if (sum !== undefined && otherSum !== undefined)
        return (
          Math.abs(Number(sum) - Number(otherSum)) < 100 &&
          (agree(result.lot, other.lot) || inRow(result.fact) !== inRow(other.fact))
        );
      return agree(result.lot, other.lot) || sum === undefined;
    });
    if (same) {
      same.amount ??= result.amount;
      same.rate ??= result.rate;
      same.rank ??= result.rank;
      same.lot ??= result.lot;
      same.suppliers = [...new Set([...same.suppliers, ...result.suppliers])];
    } else {
      kept.push(result);
      earlier.push(result);
      bySupplier.set(key, earlier);
    }
  }
  return kept;
}

/** Every supplier that the notice names as a winner, a candidate or a mere bidder, in reading order. */
export function findResults(draft: Draft, { buyer, agency }: Pick<TenderRecord, 'buyer' | 'agency'>): Result[] {
  const all = listResults(draft, [buyer?.name, agency?.name]);
  // A bare name counts only where no label or sentence names any supplier.
  const stated = all.filter(({ fact }) => fact.field !== 'listed');
  const results = stated.length > 0 ? stated : all;
  addPrices(results, draft);
  return withoutRepeats(results);
}

function describe(result: Result, path: string, draft: Draft) {
  take(draft, `${path}.suppliers`, result.fact);
  return {
    lot: result.lot ?? null,
    suppliers: result.suppliers,
    amount: take<number>(draft, `${path}.amount`, result.amount),
  };
}

export function toAwards(results: Result[], draft: Draft): Award[] {
  return results.map((result, index) => ({
    ...describe(result, `awards.${index}`, draft),
    rate: take<number>(draft, `awards.${index}.rate`, result.rate),
  }));
}

export function toCandidates(results: Result[], draft: Draft): Candidate[] {
  return results.map((result, index) => ({
    ...describe(result, `candidates.${index}`, draft),
    rank: result.rank ?? null,
  }));
}

/** The candidates, each ranked as stated or else by its place among those of its lot. */
export function rankCandidates(results: Result[]): Result[] {
  const counts = new Map<string | undefined, number>();
  return results.map((result) => {
    const rank = result.rank ?? (counts.get(result.lot) ?? 0) + 1;
    counts.set(result.lot, rank);
    return { ...result, rank };
  });
}
