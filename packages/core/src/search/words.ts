import { matchesIn } from '../values/text.ts';

/**
 * Search reads text as a sequence of units: one Chinese character, one run of letters or one run of digits.
 * A word matches where its units follow one another.
 */
const PIECES = /(\p{Script=Han}+)|\p{Nd}+|[^\P{L}\p{Script=Han}]+/gu;
/** Labels such as `采 购 人`, whose characters are set apart to fill a width. */
const SPACED_OUT = /(?<!\p{Script=Han})\p{Script=Han}(?: {1,8}\p{Script=Han}(?!\p{Script=Han}))+/gu;
const ONLY_CHINESE = /^[\u4e00-\u9fff]*$/;
const INVISIBLE = /\p{Cf}/gu;

/**
 * The form in which text and words are compared, as substrings. Punctuation becomes a space, and each run of letters
 * or digits stands between spaces, so that "ct" is not found in "project", nor "2026-1" in "2026-10".
 */
export function foldForSearch(text: string): string {
  if (ONLY_CHINESE.test(text)) return text;
  const plain = text
    .normalize('NFKC')
    .toLowerCase()
    .replace(INVISIBLE, '')
    .replace(SPACED_OUT, (label) => label.replaceAll(' ', ''));
  let folded = '';
  let endsInRun = false;
  for (const [piece, chinese] of matchesIn(plain, PIECES)) {
    endsInRun = chinese === undefined;
    folded += folded === '' && !endsInRun ? piece : ` ${piece}`;
  }
  return endsInRun ? `${folded} ` : folded;
}

export const foldEach = (values: (string | null | undefined)[]): string[] =>
  values.flatMap((value) => (value ? foldForSearch(value) : []));

/** The words of a filter. Spaces and commas part them, except within quotation marks. */
export function splitWords(typed = ''): string[] {
  const words = [...typed.matchAll(/["“”]([^"“”]+)["“”]|[^\s,，、;；|"“”]+/g)].map(([word, quoted]) => quoted ?? word);
  return [...new Set(words)].filter((word) => foldForSearch(word) !== '');
}

export const foldedWords = (typed: string | undefined): string[] => splitWords(typed).map(foldForSearch);
