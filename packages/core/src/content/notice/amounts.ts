import { holds, type Choice, type Draft } from './draft.ts';
import { bestOf, inRow, isSentence, standsIn, type Fact } from './facts.ts';

const amountOf = ({ values }: Choice) => Number(values[0]);
const addUp = (choices: Choice[]) => Math.round(choices.reduce((sum, choice) => sum + amountOf(choice), 0) * 100) / 100;

export function sumOf(parts: Choice[]): Choice | undefined {
  if (parts.length < 2) return parts[0];
  const text = parts.map((part) => part.text).join(' + ');
  return {
    values: [addUp(parts)],
    text,
    rule: 'sum-of-lots',
    score: parts.reduce((least, { score }) => Math.min(least, score), 1),
  };
}

/** One figure for each lot or row. A figure that is said again, in the same lot or in none, counts once. */
function distinctParts(facts: Fact[]): Fact[] {
  const seen = new Set<string>();
  const [first] = facts;
  return facts.filter((fact) => {
    if (inRow(fact))
      return !fact.pair.repeated && fact.pair.section.at(-1) === first?.pair.section.at(-1)
        ? true
        : !fact.pair.repeated && fact.pair.lot !== first?.pair.lot;
    const key = fact.pair.lot ?? String(amountOf(fact));
    return !seen.has(key) && seen.add(key);
  });
}

/** The whole procurement's figure for a field: the total where one is stated, else the sum over its lots. */
export function chooseTotal(draft: Draft, field: string): Choice | undefined {
  const facts = draft
    .facts(field)
    .filter((fact) => !standsIn(fact.pair, 'fees', draft.dictionary) || !isSentence(fact));
  const total = bestOf(
    facts.filter((fact) =>
      inRow(fact)
        ? fact.pair.inTotals
        : !fact.pair.lot && fact.score > 0.5 && holds(draft, 'label.total', fact.text.split(/[:：\d]/, 1)[0] ?? ''),
    ),
  );
  if (total) return total;
  const whole = facts.filter((fact) => !inRow(fact) && !fact.pair.lot && fact.score > 0.5);
  const best = bestOf(whole) ?? bestOf(facts);
  if (!best) return undefined;
  const isAlike = (fact: Fact) =>
    inRow(fact) === inRow(best) &&
    (inRow(best)
      ? fact.pair.label === best.pair.label
      : best.pair.lot
        ? fact.pair.lot !== undefined && !isSentence(fact) === !isSentence(best)
        : !fact.pair.lot && fact.rule === best.rule && !isSentence(fact) && fact.pair.label === best.pair.label);
  const parts = distinctParts(facts.filter((fact) => fact === best || isAlike(fact)));
  const [first, ...rest] = parts;
  return first && Math.abs(amountOf(first) - addUp(rest)) < 1 && rest.length > 1 ? first : sumOf(parts);
}
