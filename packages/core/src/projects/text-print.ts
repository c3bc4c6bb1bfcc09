import { createHash } from 'node:crypto';
import { fold } from '../values/text.ts';
import { linkPattern } from './patterns.ts';

const LONGEST_POSTING_LINE = 100;
const SHINGLE = 4;
const BUCKETS = 96;

/** Null if a part is missing. */
export function digestOf(...parts: string[]): string | null {
  return parts.every(Boolean) ? createHash('sha256').update(parts.join('\0')).digest('base64url').slice(0, 16) : null;
}

/** A notice's words, less its title and what a site adds to each posting, such as the time and a count of visits. */
export function ownWords(text: string, title: string): string {
  const isPosting = (line: string, at: number, { length }: string[]) =>
    (at < 5 || at >= length - 2) && line.length <= LONGEST_POSTING_LINE && linkPattern('posting-line').test(line);
  return text
    .split('\n')
    .filter((line, at, lines) => !isPosting(line, at, lines))
    .map(fold)
    .filter((line) => line !== title)
    .join('');
}

/** One-permutation MinHash: a byte of the least hash in each bucket. */
export function sketchOf(words: string): string {
  const least = new Uint32Array(BUCKETS).fill(0xffffffff);
  for (let start = 0; start + SHINGLE <= words.length; start++) {
    let hash = 0;
    for (let at = start; at < start + SHINGLE; at++) {
      hash = Math.imul(hash ^ words.charCodeAt(at), 0x9e3779b1);
      hash = (hash ^ (hash >>> 15)) >>> 0;
    }
    const bucket = hash % BUCKETS;
    if (hash < least[bucket]!) least[bucket] = hash;
  }
  return Buffer.from(Array.from(least, (hash) => (hash === 0xffffffff ? 0 : 1 + ((hash >>> 8) % 255)))).toString(
    'base64',
  );
}

/** About the share of their runs of words that two texts have in common. */
export function sketchOverlap(one: string, other: string): number {
  const [a, b] = [Buffer.from(one, 'base64'), Buffer.from(other, 'base64')];
  const used = [...a.keys()].filter((at) => a[at] || b[at]);
  return used.filter((at) => a[at] === b[at]).length / (used.length || 1);
}
