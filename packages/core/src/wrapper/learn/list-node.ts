import { listStart } from '../apply.ts';
import type { ListNode } from '../file.ts';
import { follow, followRepeatedly } from '../landmarks.ts';
import { consumes, skipTo, skipUntil, termsOf, type Step } from '../steps.ts';
import type { Span, Stretch } from '../sequence.ts';
import { isTag } from '../tokens.ts';
import { isWildcard } from '../wildcards.ts';
import { endOfElementAround, shallowestDepth, startOfElementAround } from './elements.ts';
import { landmarksAt, learnEndRules, type Ending } from './end-rules.ts';
import { FRAGILITY, fragilityOfStart } from './fragility.ts';
import { best, meritOf } from './lesson.ts';
import { learnStartRules, type Goal } from './start-rules.ts';

/** Where the values of each tuple of one list stand. */
export interface ListExample {
  stretch: Stretch;
  tuples: Span[];
  data: Set<number>;
}

const MOST_SEED_GAPS = 3;
const LONGEST_GAP = 80;
const MOST_START_RULES = 4;

const cutsIn = (stretch: Stretch, each: Step) => [...followRepeatedly(stretch, [each])];
const extentOf = ({ stretch, tuples }: ListExample): Stretch => ({
  ...stretch,
  from: tuples[0]!.from,
  to: tuples.at(-1)!.to,
});

/** The depth at which the tuples are siblings. A lone tuple is taken to be the element around its values. */
function depthOf(example: ListExample): number {
  const depth = shallowestDepth(extentOf(example));
  return example.tuples.length > 1 ? depth : Math.max(0, depth - 1);
}

/** The stretch between each tuple's values and the next one's; where no list has two tuples, the way into the only one. */
function gapsOf(examples: ListExample[]): { stretch: Stretch; gap: Span }[] {
  const gaps = examples.flatMap(({ stretch, tuples }) =>
    tuples.slice(1).map(({ from }, index) => ({ stretch, gap: { from: tuples[index]!.to, to: from } })),
  );
  if (gaps.length > 0) return gaps;
  return examples.map((example) => {
    const { stretch, tuples } = example;
    const opening = startOfElementAround({ ...stretch, to: tuples[0]!.from }, depthOf(example) + 1) - 1;
    return { stretch, gap: { from: Math.max(stretch.from, opening), to: tuples[0]!.from } };
  });
}

/** The iteration rule: a landmark that stands once between each two tuples, never inside one, and as high in the page as can be. */
function learnEach(examples: ListExample[]): Step | undefined {
  const gaps = gapsOf(examples);
  const candidates = gaps.slice(0, MOST_SEED_GAPS).flatMap(({ stretch, gap }) => {
    const top = shallowestDepth({ ...stretch, from: gap.from, to: gap.to + 1 });
    const places = Array.from({ length: gap.to - gap.from + 1 }, (_, offset) => gap.from + offset);
    return best(places, LONGEST_GAP, (place) => -stretch.sequence.tokens[place]!.depth).flatMap((place) => {
      const token = stretch.sequence.tokens[place]!;
      const parts = token.kind === 'punctuation' || token.kind === 'close' || ['br', 'hr'].includes(token.text);
      const risk = token.depth - top + Number(parts) + Number(!isTag(token)) / 2;
      return landmarksAt(stretch, place, 1).map((terms) => ({ each: (parts ? skipTo : skipUntil)(terms), risk }));
    });
  });
  const scoreOf = ({ each, risk }: (typeof candidates)[number]) => {
    const terms = termsOf(each);
    const cutsWithin = (stretch: Stretch, from: number, to: number) =>
      cutsIn({ ...stretch, from, to: Math.min(stretch.to, to + terms.length) }, each).filter((cut) => cut <= to).length;
    const counts = gaps.map(({ stretch, gap }) => cutsWithin(stretch, gap.from, gap.to));
    const splits = examples.some(({ stretch, tuples }) =>
      tuples.some(({ from, to }) => cutsWithin(stretch, from + 1, to - 1) > 0),
    );
    if (splits || counts.includes(0)) return -Infinity;
    const firsts = examples.filter((example) => openingOf(example, each) !== undefined).length;
    const rarity = Math.log2(1 + cutsIn(examples[0]!.stretch, each).length);
    const fragility =
      risk + terms.length / 2 + FRAGILITY.wildcard * terms.filter(isWildcard).length + FRAGILITY.term * rarity;
    return meritOf(firsts, examples.length, fragility) - counts.filter((count) => count > 1).length / counts.length;
  };
  const [chosen] = best(candidates, 1, scoreOf);
  return chosen && scoreOf(chosen) > -Infinity ? chosen.each : undefined;
}

/** Where a list's first tuple begins, and the cut before that, which the list's start must pass. */
function openingOf(example: ListExample, each: Step): Span | undefined {
  const { stretch, tuples } = example;
  const cuts = cutsIn(stretch, each).filter((cut) => cut <= tuples[0]!.from);
  const inside = startOfElementAround({ ...stretch, to: tuples[0]!.from }, depthOf(example));
  const last = cuts.at(-1);
  if (consumes(each)) return { from: Math.max(inside, last ?? 0), to: tuples[0]!.from };
  if (last === undefined) return undefined;
  return { from: cuts.length > 1 ? cuts.at(-2)! + 1 : stretch.from, to: last };
}

function goalOf(example: ListExample, each: Step): Goal {
  const { from, to } = openingOf(example, each) ?? { from: 1, to: 0 };
  return {
    stretch: example.stretch,
    landings: new Set(Array.from({ length: to - from + 1 }, (_, offset) => from + offset)),
  };
}

/** Sequential covering again, for the alternatives that find where a list starts. */
function learnStarts(examples: ListExample[], empty: Stretch[], each: Step, field: string): Step[][] {
  const starts: Step[][] = [];
  const absent = empty
    .filter((stretch) => follow(stretch, [each]) !== undefined)
    .map((stretch) => ({ stretch, landings: new Set<number>() }));
  let open = examples
    .map((example) => ({ ...goalOf(example, each), data: example.data }))
    .filter(({ landings }) => landings.size > 0);
  while (open[0] && starts.length < MOST_START_RULES) {
    const { stretch, landings, data } = open[0];
    const near = [...landings].slice(-LANDINGS_TRIED);
    const valueStart = consumes(each) ? near[0]! : near.at(-1)!;
    const seed = { stretch, landings: new Set(landings.has(stretch.from) ? [stretch.from, ...near] : near) };
    const fragilityOf = (steps: Step[]) =>
      steps.length > 0 ? fragilityOfStart(steps, { stretch, valueStart, data, field }) : NO_START;
    const [rule] = learnStartRules({ seed, goals: [...open, ...absent], fragilityOf }, 3);
    if (!rule) break;
    starts.push(rule.steps);
    open = open.filter((goal) => follow(goal.stretch, rule.steps) === undefined);
  }
  return starts;
}
const LANDINGS_TRIED = 8;
const NO_START = 2.5;

/** A list ends after its last value, and at the latest where its element closes or something that is no tuple begins. */
function endingOf(example: ListExample, starts: Step[][], each: Step, depth: number): Ending {
  const { stretch, tuples } = example;
  const earliest = tuples.at(-1)!.to;
  const rest = { ...stretch, from: earliest };
  const latest = Math.min(endOfElementAround(rest, depth), follow(rest, [each]) ?? stretch.to);
  return {
    stretch: { ...stretch, from: listStart(stretch, { start: starts, each })?.endFrom ?? tuples[0]!.from },
    earliest,
    latest,
  };
}

/** An inner node of the hierarchical tree, without its fields. `empty` are the pages or tuples known to have no such list. */
export function learnList(
  examples: ListExample[],
  empty: Stretch[],
  field: string,
): Omit<ListNode, 'kind' | 'fields'> | undefined {
  const each = learnEach(examples);
  if (!each) return undefined;
  const start = learnStarts(examples, empty, each, field);
  const levelOf = (example: ListExample) => {
    const opening = openingOf(example, each);
    return opening && !consumes(each)
      ? Math.min(example.stretch.sequence.tokens[opening.to]!.depth, shallowestDepth(extentOf(example)))
      : depthOf(example);
  };
  const endings = examples.map((example) => endingOf(example, start, each, levelOf(example)));
  const { stretch, earliest } = endings[0]!;
  const closing = stretch.sequence.tokens[endOfElementAround({ ...stretch, from: earliest }, levelOf(examples[0]!))];
  const closings = closing?.terms.filter((term) => !isWildcard(term)).map((term) => [skipUntil([term])]);
  return { start, each, end: learnEndRules(endings, closings?.reverse()).end };
}
