import { after, findValue, upTo } from '../apply.ts';
import type { Rule, ValueNode } from '../file.ts';
import { stretchOf, type PageRegion, type TokenSpan } from '../sequence.ts';
import { learnRules } from './cover.ts';
import { learnEndRules, type EndExample } from './end-rules.ts';
import { isAmong, type Lesson } from './lesson.ts';
import { occurrencesOf, variantsOf } from './occurrences.ts';
import { endOfElementAround } from './elements.ts';

/** The values that one field has in one page or tuple. */
export interface ValueExample {
  region: PageRegion;
  values: string[];
  data: Set<number>;
}

/** A field's values as they follow one another in the page. */
interface Run {
  /** From the end of the first value. */
  rest: PageRegion;
  first: TokenSpan;
  others: TokenSpan[];
  data: Set<number>;
}

/** Values further apart than this, in tokens, are not one list. */
const WIDEST_GAP = 200;

function runOf({ region, values, data }: ValueExample, rules: Rule[]): Run | undefined {
  const value = findValue(region, rules);
  const left = values.map((text) => occurrencesOf(region, text));
  const found = value ? left.findIndex((spans) => isAmong(value, spans)) : -1;
  if (!value || found < 0) return undefined;
  left.splice(found, 1);
  const rest = after(region, value);
  const first = { from: value.sequence.tokens[value.from]!.order, to: rest.from };
  const others: TokenSpan[] = [];
  for (let end = first.to; left.length > 0; end = others.at(-1)!.to) {
    const near = left.flat().filter(({ from }) => from >= end && from < end + WIDEST_GAP);
    const [next] = near.sort((one, other) => one.from - other.from || other.to - one.to);
    if (!next) break;
    others.push(next);
    left.splice(
      left.findIndex((spans) => spans.includes(next)),
      1,
    );
  }
  return { rest, first, others, data };
}

/** The values end somewhere between the last of them and the end of the element that holds them all. */
function endingOf({ rest, first, others }: Run, depth: number): EndExample {
  const stretch = stretchOf(rest, 'markup');
  const earliest = stretchOf({ ...rest, to: (others.at(-1) ?? first).to }, 'markup').to;
  return { stretch, earliest, latest: endOfElementAround({ ...stretch, from: earliest }, depth) };
}

function learnMore(runs: Run[], field: string): ValueNode['more'] {
  const several = runs.filter(({ others }) => others.length > 0);
  if (several.length === 0) return undefined;
  const depthAt = ({ rest }: Run, order: number) => rest.sequenceIn('attributes').tokens[order]!.depth;
  const climbOf = (run: Run) => {
    const between = run.rest.sequenceIn('attributes').tokens.slice(run.first.from, run.others.at(-1)!.to);
    return depthAt(run, run.first.from) - Math.min(...between.map(({ depth }) => depth));
  };
  const climb = Math.max(...several.map(climbOf));
  const { end } = learnEndRules(runs.map((run) => endingOf(run, depthAt(run, run.first.from) - climb)));
  const lessons = runs.flatMap(({ rest, first, others, data }) =>
    [first, ...others].map(({ to }, index): Lesson => {
      const answers = others.slice(index, index + 1);
      return { region: { ...upTo(rest, end), from: to }, answers, preferred: answers, data };
    }),
  );
  const rules = learnRules(lessons, field);
  return rules.length > 0 ? { end, rules } : undefined;
}

/** A leaf of the hierarchical tree: rules for its first value and, where examples have several, for those that follow. */
export function learnValueNode(examples: ValueExample[], field: string, isTopLevel: boolean): ValueNode {
  const lessons = examples.map(({ region, values, data }): Lesson => {
    const places = values.map((value) => occurrencesOf(region, value));
    const answers = [...places.flat(), ...values.flatMap((value) => variantsOf(region, value))];
    return { region, answers, preferred: places.find((spans) => spans.length > 0) ?? [], data };
  });
  const rules = learnRules(lessons, field, { withSpares: isTopLevel });
  const runs = examples.flatMap((example) => runOf(example, rules) ?? []);
  return { kind: 'value', rules, more: learnMore(runs, field) };
}
