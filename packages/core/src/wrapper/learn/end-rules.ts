import { follow } from '../landmarks.ts';
import { backTo, skipTo, skipUntil, type Step } from '../steps.ts';
import type { Stretch } from '../sequence.ts';
import { isTag } from '../tokens.ts';
import { isWildcard } from '../wildcards.ts';
import { FRAGILITY } from './fragility.ts';
import { best } from './lesson.ts';
import { choicesFor } from './start-rules.ts';

/** One example of where to end. Its stretch begins where the value does. */
export interface EndExample {
  stretch: Stretch;
  /** It is right to end at any place from the earliest to the latest. */
  earliest: number;
  latest: number;
}

interface EndRule {
  steps: Step[];
  fragility: number;
}

const LONGEST_LANDMARK = 4;
const MOST_REPEATS = 4;
const MOST_PLACES = 12;
const MOST_SEEDS = 3;

/** Every landmark that begins at a place (`direction` 1) or ends there (-1). */
export function landmarksAt({ sequence, from, to }: Stretch, place: number, direction: 1 | -1): string[][] {
  const landmarks: string[][] = [];
  let grown: string[][] = [[]];
  for (let length = 0; length < LONGEST_LANDMARK; length++) {
    const next = direction > 0 ? place + length : place - length - 1;
    if (next < from || next >= to) break;
    const choices = choicesFor(sequence.tokens[next]!);
    grown = grown.flatMap((terms) => choices.map((term) => (direction > 0 ? [...terms, term] : [term, ...terms])));
    landmarks.push(...grown);
  }
  return landmarks;
}

function candidatesFor({ stretch, earliest, latest }: EndExample): EndRule[] {
  const candidates: EndRule[] = [];
  const { tokens } = stretch.sequence;
  for (let place = latest; place >= Math.max(earliest, latest - MOST_PLACES); place--) {
    const risk = (terms: string[]) =>
      FRAGILITY.term * (terms.length + latest - place) + FRAGILITY.wildcard * terms.filter(isWildcard).length;
    const inText = tokens[place] && !isTag(tokens[place]!) ? FRAGILITY.endsInText : 0;
    for (const terms of landmarksAt(stretch, place, 1)) {
      // Where the landmark also stands inside the value, further landmarks pass those matches first.
      for (let passed = 0; passed <= MOST_REPEATS; passed++) {
        const steps = [...Array<Step>(passed).fill(skipTo(terms)), skipUntil(terms)];
        const end = follow(stretch, steps) ?? Infinity;
        if (end === place) candidates.push({ steps, fragility: risk(terms) + inText + FRAGILITY.step * passed });
        if (end >= place) break;
      }
      // "(Paperback)" or "by Ann Lee" after a title: the title may hold a bracket or a "by" of its own.
      const isSuffix = /^[\p{Ps}\p{L}]/u.test(terms[0]!);
      const fragility = risk(terms) + inText + (isSuffix ? -FRAGILITY.term : FRAGILITY.step);
      if (inText) candidates.push({ steps: [skipUntil(['{tag}']), backTo(terms)], fragility });
    }
    for (const terms of landmarksAt(stretch, place, -1)) {
      candidates.push({ steps: [skipTo(terms)], fragility: risk(terms) + FRAGILITY.endsInText + FRAGILITY.stopShort });
    }
  }
  return candidates;
}

const endOf = ({ stretch }: EndExample, steps: Step[]) => follow(stretch, steps) ?? stretch.to;
const reaches = (ending: EndExample, steps: Step[]) => endOf(ending, steps) <= ending.latest;

/**
 * Alternatives of which the nearest ends each example, by sequential covering. None may end an example too soon.
 * `given` are tried first, and kept for pages not seen even where no example needs them.
 */
export function learnEndRules(endings: EndExample[], given: Step[][] = []): { end: Step[][]; fragility: number } {
  const isSafe = (steps: Step[]) => endings.every((ending) => endOf(ending, steps) >= ending.earliest);
  const end = given.filter(isSafe).slice(0, 1);
  let fragility = 0;
  let open = endings.filter(
    (ending) => ending.latest < ending.stretch.to && !end.some((steps) => reaches(ending, steps)),
  );
  while (open.length > 0) {
    const candidates = open
      .slice(0, MOST_SEEDS)
      .flatMap(candidatesFor)
      .filter(({ steps }) => isSafe(steps));
    const reached = ({ steps }: EndRule) => open.filter((ending) => reaches(ending, steps)).length;
    const [rule] = best(candidates, 1, (candidate) => reached(candidate) - candidate.fragility / 2);
    if (!rule || reached(rule) === 0) break;
    end.push(rule.steps);
    fragility += rule.fragility;
    open = open.filter((ending) => !reaches(ending, rule.steps));
  }
  return { end, fragility };
}
