import { MAX_VALUE_TOKENS, type Pattern } from '../file.ts';
import { isTag, type Token } from '../tokens.ts';
import { isWildcard, widening } from '../wildcards.ts';

const EDGE_LENGTH = 3;
/** Values with this share of numbers are codes, dates or amounts, and not names that happen to hold a year. */
const NUMERIC_SHARE = 0.25;

const textTokens = (value: Token[]) => value.filter((token) => !isTag(token));

/** That numbers are equal, or that days and months have as many digits, is taken for chance. */
const isTelling = (term: string) => !/^(?:\d+|\{digits:[12]\})$/.test(term);

/** The narrowest term that all these tokens share. */
const sharedTerm = (tokens: Token[]): string =>
  tokens[0]!.terms.find((term) => isTelling(term) && tokens.every(({ terms }) => terms.includes(term)))!;

function classesOf(tokens: Token[]): string[] {
  const ofKind = (kind: Token['kind']) => tokens.filter((token) => token.kind === kind);
  const alphanumeric = [ofKind('word'), ofKind('number')].filter((group) => group.length > 0).map(sharedTerm);
  return [...alphanumeric, ...new Set(ofKind('punctuation').map(({ terms }) => terms[0]!))];
}

/** Learnt bottom-up: as specific as these values allow. */
export function learnPattern(examples: Token[][]): Pattern {
  const values = examples.map(textTokens);
  const lengths = values.map((value) => value.length);
  const [least, most] = [Math.min(...lengths), Math.max(...lengths)];
  const edge = Math.min(least, EDGE_LENGTH);
  const termsFrom = (first: number) =>
    Array.from({ length: edge }, (_, index) => sharedTerm(values.map((value) => value.at(first + index)!)));
  return { length: [least, most], classes: classesOf(values.flat()), starts: termsFrom(0), ends: termsFrom(-edge) };
}

/** A pattern of mere words fits anywhere. To find a value alone, it needs a literal or a number at one end. */
export const findsValueAlone = ({ starts = [], ends = [] }: Pattern): boolean =>
  [...starts, ...ends].some((term) => !isWildcard(term) || widening(term).includes('{number}'));

export const isNumeric = (examples: Token[][]): boolean =>
  examples
    .map(textTokens)
    .every((value) => value.filter(({ kind }) => kind === 'number').length >= NUMERIC_SHARE * value.length);

/** A few examples show little of what values can be, so the usual filter refuses only the absurd. */
export function learnLooseFilter(examples: Token[][]): Pattern {
  const longest = Math.max(...examples.map((value) => textTokens(value).length));
  const holds = examples.length > 1 && isNumeric(examples) ? ['{number}'] : undefined;
  return { length: [1, Math.min(4 * longest + 40, MAX_VALUE_TOKENS)], classes: ['{text}'], holds };
}
