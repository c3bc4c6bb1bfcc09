import type { Pattern } from './file.ts';
import type { Stretch } from './sequence.ts';
import { isTag, type Token } from './tokens.ts';

const isOf = (token: Token, classes: string[]) => classes.some((term) => token.terms.includes(term));

/** A pattern as a filter. Tags inside the value do not count. */
export function fits(pattern: Pattern, value: Token[]): boolean {
  const { length, classes, holds = [], starts = [], ends = [] } = pattern;
  const tokens = value.filter((token) => !isTag(token));
  return (
    tokens.length >= length[0] &&
    tokens.length <= length[1] &&
    tokens.every((token) => isOf(token, classes)) &&
    holds.every((term) => tokens.some((token) => token.terms.includes(term))) &&
    starts.every((term, index) => tokens[index]?.terms.includes(term)) &&
    ends.every((term, index) => tokens.at(index - ends.length)?.terms.includes(term))
  );
}

/** A pattern as an extractor: the first, and there the longest, run of text that fits it. */
export function findPattern({ sequence, from, to }: Stretch, pattern: Pattern): Stretch | undefined {
  const { tokens } = sequence;
  const belongs = (place: number) => place < to && !isTag(tokens[place]!) && isOf(tokens[place]!, pattern.classes);
  for (let start = from; start < to; start++) {
    if (!sequence.matchesAt(pattern.starts ?? [], start)) continue;
    let end = start;
    while (end - start < pattern.length[1] && belongs(end)) end++;
    for (; end - start >= pattern.length[0]; end--) {
      if (fits(pattern, tokens.slice(start, end))) return { sequence, from: start, to: end };
    }
  }
  return undefined;
}
