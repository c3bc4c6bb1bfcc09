const FULL_WIDTH = /[０-９Ａ-Ｚａ-ｚ．％－／＠＋]/;
const EACH_FULL_WIDTH = new RegExp(FULL_WIDTH, 'g');
const UNFOLDED = /[^a-z\d\u4e00-\u9fff]/;

/** Turns full-width digits, letters and signs into ASCII. The length does not change, so offsets stay valid. */
export function toHalfWidth(text: string): string {
  if (!FULL_WIDTH.test(text)) return text;
  return text.replace(EACH_FULL_WIDTH, (character) => String.fromCharCode(character.charCodeAt(0) - 0xfee0));
}

/** Only the letters and digits, in lower case: the form in which labels and names are compared. */
export function fold(text: string): string {
  if (!UNFOLDED.test(text)) return text;
  return toHalfWidth(text)
    .replace(/[^a-z\d\u00c0-\u024f\u0370-\u052f\u2160-\u217f\u3040-\u9fff\uac00-\ud7af]+/gi, '')
    .toLowerCase();
}

/** As `matchAll`, which copies its pattern on each call, at more cost than searching a short text. The pattern has the flag `g`. */
export function matchesIn(text: string, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match; (match = pattern.exec(text)); matches.push(match)) {
    if (match[0] === '') pattern.lastIndex += (text.codePointAt(match.index) ?? 0) > 0xffff ? 2 : 1;
  }
  return matches;
}

export const escapeRegExp = (text: string): string => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');

/** Drops the spaces that typesetting leaves beside Chinese characters. */
export const closeUp = (text: string): string =>
  text.includes(' ') ? text.replace(/ (?=[\u3001-\u9fff（）])|(?<=[\u3001-\u9fff（）]) /g, '') : text;

const EDGE = new Set(' \n\t:：,，;；.。、_*|?？');

/** Drops the spaces and punctuation around a value. */
export function trimPunctuation(text: string): string {
  let [start, end] = [0, text.length];
  while (start < end && EDGE.has(text.charAt(start))) start++;
  while (end > start && EDGE.has(text.charAt(end - 1))) end--;
  return text.slice(start, end);
}

export const shorten = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…` : text;

/** Whether a list or a link has cut a title short. */
export const endsInEllipsis = (text: string): boolean => /(?:\.\.|…)$/.test(text);

// A no-break space that went through a wrong encoding arrives as a run of question marks.
const UNTIDY = /[^\S ]| {2}|[\p{Cc}\u200b\u200e\u200f]|[?？]{2}/u;
const SPACES = /(?:[\s\p{Cc}]|[?？]{2,})+/gu;

/** Text as a browser shows it on one line, with half-width digits and letters. */
export function tidy(text: string): string {
  const trimmed = toHalfWidth(text.trim());
  return UNTIDY.test(trimmed)
    ? trimmed
        .replace(/[\u200b\u200e\u200f]/g, '')
        .replace(SPACES, ' ')
        .trim()
    : trimmed;
}
