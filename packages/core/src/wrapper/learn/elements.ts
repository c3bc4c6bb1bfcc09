import type { Stretch } from '../sequence.ts';

/** The depth of the shallowest token in a stretch. */
export function shallowestDepth({ sequence, from, to }: Stretch): number {
  let depth = Infinity;
  for (let place = from; place < to; place++) depth = Math.min(depth, sequence.tokens[place]!.depth);
  return depth;
}

/** The first place in a stretch that is shallower than `depth`: the tag that closes the element around that level. */
export function endOfElementAround({ sequence, from, to }: Stretch, depth: number): number {
  let place = from;
  while (place < to && sequence.tokens[place]!.depth >= depth) place++;
  return place;
}

/** The place just after the tag that opens the element around the level `depth`, looking back from a stretch's end. */
export function startOfElementAround({ sequence, from, to }: Stretch, depth: number): number {
  let place = to;
  while (place > from && sequence.tokens[place - 1]!.depth >= depth) place--;
  return place;
}
