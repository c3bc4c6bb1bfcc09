import { isMostlyLinks, type Block, type Layout } from '../content/blocks.ts';
import { patternOf } from '../dictionary/lexicon.ts';
import { isKnown } from '../dictionary/match.ts';
import type { Dictionary } from '../dictionary/types.ts';
import { fold } from '../values/text.ts';

const LONGEST_HEADING = 300;
/** Both the heading and `<title>` may add to the subject's name, so only their openings are compared. */
const OPENING_LENGTH = 24;
const SITE_NAME = /^\S+\.[a-z]{2,4}$/i;

/** How many characters from the start of a heading stand together in the title, and where. */
function overlap(heading: string, title: string): { length: number; at: number } {
  for (let length = Math.min(heading.length, OPENING_LENGTH); length > 0; length--) {
    const at = title.indexOf(heading.slice(0, length));
    if (at >= 0) return { length, at };
  }
  return { length: 0, at: 0 };
}

function scoreOf(block: Block, title: string, dictionary: Dictionary): number {
  if (block.kind !== 'line' || block.text.length > LONGEST_HEADING) return 0;
  if (SITE_NAME.test(block.text) || isKnown(block.text, dictionary)) return 0;
  const name = fold(block.text.split(patternOf(dictionary, 'heading.end'))[0] ?? '');
  if (!name) return 0;
  const { length, at } = overlap(name, title);
  const isInTitle = length >= Math.min(name.length, OPENING_LENGTH / 2);
  if (!isInTitle) return block.prominence === 3 ? 2 : 0;
  const comesEarly = 1 - at / title.length;
  return 1 + block.prominence + 2 * comesEarly + length / OPENING_LENGTH - (isMostlyLinks(block) ? 1.5 : 0);
}

/** The index of the line that names the page's subject, from headings, emphasis and `<title>` together. */
export function findHeading(
  { blocks, title, meta }: Layout,
  furniture: boolean[],
  dictionary: Dictionary,
): number | undefined {
  const foldedTitle = fold(meta.get('og:title') || title);
  let best = { index: -1, score: 0 };
  for (const [index, block] of blocks.entries()) {
    const score = scoreOf(block, foldedTitle, dictionary) / (furniture[index] ? 2 : 1);
    if (score > best.score) best = { index, score };
  }
  return best.index < 0 ? undefined : best.index;
}
