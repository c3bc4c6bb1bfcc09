import { onceEach } from '../collections.ts';
import { escapeRegExp } from '../values/text.ts';
import type { Dictionary } from './types.ts';

const NOTHING = /(?!)/;

/** Wraps `compile` so that it runs once for each dictionary. A page asks thousands of times, always for the same one. */
export function perDictionary<T>(compile: (dictionary: Dictionary) => T): typeof compile {
  const compiled = onceEach(compile);
  let last: { dictionary: Dictionary; result: T } | undefined;
  return (dictionary) => {
    if (last?.dictionary !== dictionary) last = { dictionary, result: compiled(dictionary) };
    return last.result;
  };
}

/** Matches any of the words, the longest first. */
export function anyOf(words: string[]): RegExp {
  const longestFirst = [...new Set(words)].sort((a, b) => b.length - a.length);
  return words.length > 0 ? new RegExp(longestFirst.map(escapeRegExp).join('|'), 'i') : NOTHING;
}

const expressionsOf = perDictionary(({ words, patterns }) => {
  const lists = Object.entries(words).map(([name, list]) => [name, anyOf(list)] as const);
  return new Map([...lists, ...Object.entries(patterns)]);
});

/** The dictionary's `<pattern>` or `<words>` of this name. One that it lacks matches nothing. */
export const patternOf = (dictionary: Dictionary, name: string): RegExp =>
  expressionsOf(dictionary).get(name) ?? NOTHING;

/** The form of a pattern that `matchesIn` and `replace` need to find every match. */
export const everywhere = onceEach((pattern: RegExp) => new RegExp(pattern, `${pattern.flags}g`));

/** The text less everything that a named pattern matches. */
export const without = (text: string, dictionary: Dictionary, name: string): string =>
  text.replace(everywhere(patternOf(dictionary, name)), '');

/** The first of the `kinds` whose pattern, named `family.kind`, is in the text. */
export const kindIn = <Kind extends string>(
  text: string,
  dictionary: Dictionary,
  family: string,
  kinds: readonly Kind[],
): Kind | undefined => kinds.find((kind) => patternOf(dictionary, `${family}.${kind}`).test(text));
