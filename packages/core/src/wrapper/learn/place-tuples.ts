import type { Fields } from '../../record.ts';
import { firstAtLeast, stretchOf, type Region, type Span, type Stretch } from '../sequence.ts';
import { isTag } from '../tokens.ts';
import { shallowestDepth } from './elements.ts';
import { best } from './lesson.ts';
import { occurrencesOf } from './occurrences.ts';

/** Where a value, a tuple or a list may stand. The looser its parts hang together, the higher its cost. */
interface Placing extends Span {
  cost: number;
  parts: Span[];
}

const MOST_PLACINGS = 300;
const NEIGHBOURS = 4;
/** In tokens of distance: leaving an element, and a value being only part of a text. */
const CLIMB_COST = 40;
const FRAGMENT_COST = 25;

function placeValue(region: Region, value: string): Placing[] {
  return occurrencesOf(region, value).map((span) => {
    const { sequence, from, to } = stretchOf({ ...region, ...span }, 'markup');
    const neighbours = [sequence.tokens[from - 1], sequence.tokens[to]];
    const runsOn = neighbours.filter((token) => token && !isTag(token) && token.terms[0] !== ':');
    // A value in an attribute stands where its tag does.
    return { from: from < to ? from : from - 1, to, cost: FRAGMENT_COST * runsOn.length, parts: [] };
  });
}

/** What it costs to widen `whole` so that it takes in `part`. */
function join(stretch: Stretch, whole: Placing, part: Placing): Placing {
  const span = { from: Math.min(whole.from, part.from), to: Math.max(whole.to, part.to) };
  const climb = shallowestDepth({ ...stretch, ...whole }) - shallowestDepth({ ...stretch, ...span });
  const growth = span.to - span.from - (whole.to - whole.from);
  const isTaken = whole.parts.some(({ from, to }) => from < part.to && part.from < to);
  const cost = whole.cost + part.cost + growth + CLIMB_COST * (climb + Number(isTaken));
  return { ...span, cost, parts: [...whole.parts, part] };
}

/** From each placing of the first part, takes in the cheapest nearby placing of every other part. */
function assemble(region: Region, [first = [], ...others]: Placing[][], inOrder: boolean): Placing[] {
  const stretch = stretchOf(region, 'markup');
  let wholes = first.slice(0, MOST_PLACINGS).map((part): Placing => ({ ...part, parts: [part] }));
  for (const placings of others) {
    wholes = wholes.flatMap((whole) => {
      const next = firstAtLeast(placings, whole.to, ({ from }) => from);
      const near = placings.slice(inOrder ? next : Math.max(0, next - 2 * NEIGHBOURS), next + NEIGHBOURS);
      return best(
        near.map((part) => join(stretch, whole, part)),
        1,
        ({ cost }) => -cost,
      );
    });
  }
  return wholes.sort((one, other) => one.from - other.from);
}

function placeTuple(region: Region, tuple: Fields): Placing[] {
  const parts = Object.values(tuple)
    .filter((values) => values.length > 0)
    .map((values) => placeList(region, values));
  return assemble(
    region,
    parts.sort((one, other) => one.length - other.length),
    false,
  );
}

function placeList(region: Region, items: Fields[string]): Placing[] {
  const parts = items.map((item) => (typeof item === 'string' ? placeValue(region, item) : placeTuple(region, item)));
  return assemble(region, parts, true);
}

/** Where each tuple's values stand in the markup view. Values such as "1" occur everywhere, so the tightest fit is taken. */
export function placeTuples(region: Region, tuples: Fields[]): Span[] | undefined {
  return best(placeList(region, tuples), 1, ({ cost }) => -cost)[0]?.parts;
}
