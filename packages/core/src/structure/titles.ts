import { withoutEdgeDate } from './dates.ts';
import { fromWords, words } from './vocabulary.ts';

const TENDER_WORD = words('tender-word');
const PROJECT_WORD = words('project-word');
const ANNOUNCEMENT = words('announcement');
const ORGANISATION_ENDING = words('organisation-ending');
const NOT_A_TITLE = ['open-row', 'more', 'next-page', 'other-page', 'home'].map(words);
const edgeBadgePattern = fromWords(
  () =>
    new RegExp(
      String.raw`^[[【(（]${words('badge').source()}[\]】)）]\s?|\s?[[【(（]${words('badge').source()}[\]】)）]$`,
      'gi',
    ),
);
const titleLabelPattern = fromWords(() => new RegExp(String.raw`^${words('title-label').source()}\s?[:：]\s?`));
const EDGE_TAGS = /^(?:[[【][^\]】]{1,20}[\]】]\s?){1,4}|(?:\s?[[【][^\]】]{1,20}[\]】]){1,4}$/g;
const ELLIPSIS = /(?:\.{2,6}|…{1,2})$/;

export const MAX_TITLE_LENGTH = 250;

export const collapseSpaces = (text: string): string => text.replace(/[\s\u200b]+/g, ' ').trim();

/** A menu label's or button's words, without the arrows and brackets round them. */
export const bareWords = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, '');

export const withoutTags = (title: string): string => title.replace(EDGE_TAGS, '');

/** A title without the bullet, date and "new" mark that a list puts round it. */
export function cleanTitle(text: string): string {
  const title = collapseSpaces(text.slice(0, 2 * MAX_TITLE_LENGTH)).replace(/^[·•●■◆▪◇○►▶»>*|\s]+/, '');
  return withoutEdgeDate(title).replace(edgeBadgePattern(), '').trim();
}

/** How much a text reads like the title of one row: 0 for a code, tag or button, over 20 for most notices. */
export function titleScore(text: string): number {
  if (text.length > MAX_TITLE_LENGTH) return 0;
  const title = withoutTags(text);
  const letters = (title.match(/\p{Script=Han}|\b[A-Za-z][a-z]+ /gu) ?? []).length;
  if (letters < 2 || (letters < 6 && NOT_A_TITLE.some((list) => list.is(bareWords(title))))) return 0;
  let score = Math.min(letters, 30);
  if (letters >= 6 && (TENDER_WORD.occurIn(title) || PROJECT_WORD.occurIn(title) || ANNOUNCEMENT.end(title)))
    score += 10;
  const isProse = /[。；]./.test(title) || title.split('，').length > 2 || title.length > 120;
  const isLabelled = /^[^:：]{2,6}[:：]/.test(title);
  if (isProse) return score / 4;
  return isLabelled || ORGANISATION_ENDING.end(title) ? score / 2 : score;
}

/** The whole title, where the text on screen is cut short and a tooltip holds the rest. */
export function fullerTitle(shown: string, tooltip: string | undefined): string {
  const whole = cleanTitle(
    tooltip
      ?.trim()
      .split(/[\r\n]|<br/, 1)[0]
      ?.replace(/<[^<>]*>/g, '') ?? '',
  ).replace(titleLabelPattern(), '');
  if (titleScore(whole) === 0) return shown;
  if (titleScore(shown) === 0) return whole;
  const untagged = withoutTags(shown);
  const start = bareWords(untagged.replace(ELLIPSIS, ''));
  return bareWords(whole).includes(start) || (ELLIPSIS.test(untagged) && whole.length >= start.length) ? whole : shown;
}

/** Whether a headline is a row's title without the list's tags and cuts. */
export function completesTitle(headline: string, shown: string): boolean {
  const start = bareWords(withoutTags(shown).replace(ELLIPSIS, ''));
  return start !== '' && bareWords(withoutTags(headline)).startsWith(start);
}

const NAMED_SHARE = 0.6;
const LONGEST_HEADING = 300;

const pairsOf = (text: string): string[] => Array.from(text.slice(1), (_, index) => text.slice(index, index + 2));

/** Tests whether a text holds most of a row's title, however the list tagged, cut or reworded it. */
export function namerOf(title: string): (text: string) => boolean {
  const pairs = pairsOf(bareWords(withoutTags(title)));
  const mayLack = pairs.length - Math.ceil(pairs.length * NAMED_SHARE);
  const shortest = new Set(pairs).size - mayLack;
  return (text) => {
    if (pairs.length === 0 || text.length < shortest) return false;
    const bare = bareWords(text.slice(0, LONGEST_HEADING));
    let spare = mayLack;
    return pairs.every((pair) => bare.includes(pair) || spare-- > 0);
  };
}
