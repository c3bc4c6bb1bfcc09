import { toHalfWidth } from '../values/text.ts';
import type { Filter } from './filter.ts';
import { markedWords } from './groups.ts';
import { foldedWords } from './words.ts';

const LETTER = '[^\\P{L}\\p{Script=Han}]';
const PUNCTUATION = '[^\\p{L}\\p{Nd}]{0,4}';

function piecePattern(piece: string): string {
  if (/^\p{Script=Han}/u.test(piece)) return Array.from(piece).join(' {0,8}');
  const sameKind = /^\p{Nd}/u.test(piece) ? '\\p{Nd}' : LETTER;
  return `(?<!${sameKind})${piece}(?!${sameKind})`;
}

/** Finds a filter's words in text as it was written. Folded words hold nothing that a pattern must escape. */
export function wordPattern(filter: Filter): RegExp | undefined {
  const longestFirst = foldedWords(markedWords(filter)).sort((a, b) => b.length - a.length);
  const patterns = longestFirst.map((word) => word.trim().split(' ').map(piecePattern).join(PUNCTUATION));
  return patterns.length > 0 ? new RegExp(patterns.join('|'), 'giu') : undefined;
}

/** The text in pieces, of which the second, fourth and so on are matches. */
export function splitAtMatches(text: string, pattern: RegExp | undefined): string[] {
  if (!pattern) return [text];
  const edges = [...toHalfWidth(text).matchAll(pattern)].flatMap(({ index, 0: word }) => [index, index + word.length]);
  return [0, ...edges].map((start, at) => text.slice(start, edges[at]));
}

const CHARACTERS_BEFORE = 16;
const CHARACTERS_AFTER = 60;

/** The text round the first match in a body, leaving aside the title, which is shown anyway. */
export function snippetOf(body: string, title: string | null, pattern: RegExp): string | null {
  const text = body
    .replace(title ?? '', '')
    .replace(/\s+/g, ' ')
    .trim();
  const at = toHalfWidth(text).search(pattern);
  if (at < 0) return null;
  const [start, end] = [Math.max(0, at - CHARACTERS_BEFORE), at + CHARACTERS_AFTER];
  const whole = text.slice(start, end).replace(/\p{Surrogate}/gu, '');
  return `${start > 0 ? '…' : ''}${whole}${end < text.length ? '…' : ''}`;
}
