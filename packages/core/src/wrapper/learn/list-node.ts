import { listStart } from '../apply.ts';
import type { ListNode } from '../file.ts';
import { follow } from '../landmarks.ts';
import type { Stretch } from '../sequence.ts';
import { consumes, skipUntil, type Step } from '../steps.ts';
import { isTag } from '../tokens.ts';
import { endOfElementAround, startOfElementAround } from './elements.ts';
import { learnEndRules } from './end-rules.ts';
import { FRAGILITY, fragilityOfStart } from './fragility.ts';
import { cutsIn, depthOf, learnIteration, placesBetween, type ListExample } from './iteration.ts';
import { choicesFor, learnStartRules } from './start-rules.ts';

const MOST_START_RULES = 4;
const MOST_SEED_LANDINGS = 8;

/** Where a list's start rule may land: past anything that would pass for a tuple, and before any of the first one. */
function landingsOf(example: ListExample, each: Step): number[] {
  const { stretch, tuples } = example;
  const before = { ...stretch, to: tuples[0]!.from };
  const cuts = cutsIn(stretch, each).filter((cut) => cut <= before.to);
  if (!consumes(each)) return cuts.length > 0 ? placesBetween((cuts.at(-2) ?? stretch.from - 1) + 1, cuts.at(-1)!) : [];
  const first = Math.max(startOfElementAround(before, depthOf(example)), cuts.at(-1) ?? 0);
  const firstText = placesBetween(first, before.to).find((place) => !isTag(stretch.sequence.tokens[place]!));
  return placesBetween(first, firstText ?? before.to);
}

/** Sequential covering again, for the alternatives that find where a list starts. */
function learnStarts(examples: ListExample[], empty: Stretch[], each: Step, field: string): Step[][] {
  const starts: Step[][] = [];
  const absent = empty
    .filter((stretch) => consumes(each) || follow(stretch, [each]) !== undefined)
    .map((stretch) => ({ stretch, landings: new Set<number>() }));
  let open = examples
    .map((example) => ({ ...example, landings: new Set(landingsOf(example, each)) }))
    .filter(({ landings }) => landings.size > 0);
  while (open[0] && starts.length < MOST_START_RULES) {
    const { stretch, landings, data } = open[0];
    const near = [...landings].slice(-MOST_SEED_LANDINGS);
    const seed = { stretch, landings: new Set(landings.has(stretch.from) ? [stretch.from, ...near] : near) };
    const setting = { stretch, valueStart: near.at(-1)!, data, field };
    const fragilityOf = (steps: Step[]) =>
      steps.length > 0 ? fragilityOfStart(steps, setting) : FRAGILITY.unanchoredList;
    const [rule] = learnStartRules({ seed, goals: [...open, ...absent], fragilityOf }, 2);
    if (!rule) break;
    starts.push(rule.steps);
    open = open.filter((goal) => follow(goal.stretch, rule.steps) === undefined);
  }
  return starts;
}

/** Where the element that holds a list's tuples closes. */
function closingOf(example: ListExample, each: Step): number {
  const { stretch, tuples } = example;
  const opening = consumes(each) ? undefined : stretch.sequence.tokens[landingsOf(example, each).at(-1) ?? -1];
  const depth = Math.min(opening?.depth ?? Infinity, depthOf(example));
  return endOfElementAround({ ...stretch, from: tuples.at(-1)!.to }, depth);
}

/** A list ends after its last value, and at the latest where its element closes or a row such as a total begins. */
function learnEnds(examples: ListExample[], start: Step[][], each: Step): Step[][] {
  const endings = examples.map((example) => {
    const { stretch, tuples } = example;
    const earliest = tuples.at(-1)!.to;
    const latest = Math.min(closingOf(example, each), follow({ ...stretch, from: earliest }, [each]) ?? stretch.to);
    return {
      stretch: { ...stretch, from: listStart(stretch, { start, each })?.endFrom ?? tuples[0]!.from },
      earliest,
      latest,
    };
  });
  const closing = examples[0]!.stretch.sequence.tokens[closingOf(examples[0]!, each)];
  const atClosing = closing && isTag(closing) ? choicesFor(closing).map((term) => [skipUntil([term])]) : [];
  return learnEndRules(endings, atClosing.reverse()).end;
}

/** An inner node of the hierarchical tree, less its fields. `empty` are the pages or tuples known to have no such list. */
export function learnList(
  examples: ListExample[],
  empty: Stretch[],
  field: string,
): Omit<ListNode, 'kind' | 'fields'> | undefined {
  const each = learnIteration(examples);
  if (!each) return undefined;
  const start = learnStarts(examples, empty, each, field);
  return { start, each, end: learnEnds(examples, start, each) };
}
