import { patternOf } from '../../dictionary/lexicon.ts';
import { isKnown, matchLabel } from '../../dictionary/match.ts';
import type { Dictionary } from '../../dictionary/types.ts';
import { findDates } from '../../values/date.ts';
import { closeUp, fold } from '../../values/text.ts';
import { isMostlyLinks, type Layout } from '../blocks.ts';
import { splitNumbering } from '../line-pairs.ts';

export interface Headline {
  text: string;
  /** Its block, unless it comes from outside the page's text. */
  block?: number;
  rule: string;
  confidence: number;
}

/** How far into the notice's own text a headline may stand. */
const MOST_LINES_OF_PROSE = 8;
const ENOUGH = 3.5;
const CUT_SHORT = /(?:\.{2,}|…+)$/;

/** `<title>` less the names of the site and its columns. */
function withoutSiteName(title: string, dictionary: Dictionary): string {
  const parts = title.split(/ [-–—]+ |[_|]|--|-(?=[^-]{2,20}$)/).map((part) => part.trim());
  const own = parts.filter((part) => !patternOf(dictionary, 'page.siteName').test(part));
  return own.reduce((longest, part) => (part.length > longest.length ? part : longest), '');
}

function couldBeHeadline(text: string, dictionary: Dictionary): boolean {
  if (text.length < 4 || text.length > 160 || /[。；]|[:：，,]$/.test(text) || splitNumbering(text).level > 0)
    return false;
  const [label = '', value] = text.replace(/[(（【][^(（【]*[)）】]/g, '').split(/[:：]/, 2);
  if (isKnown(value === undefined ? text : label, dictionary)) return false;
  return !patternOf(dictionary, 'page.breadcrumb').test(text) && !patternOf(dictionary, 'title.not').test(text);
}

const isNoticeText = (text: string, dictionary: Dictionary) =>
  (text.length > 30 && text.includes('。')) ||
  matchLabel(splitNumbering(text).rest.split(/[:：]/, 1)[0] ?? '', dictionary).length > 0;

/** The page's headline, from headings, emphasis, wording, `<title>` and the list row's title together. */
export function findHeadline(
  layout: Layout,
  furniture: boolean[],
  hint: string | undefined,
  dictionary: Dictionary,
): Headline | undefined {
  const { blocks } = layout;
  const has = (name: string, text: string) => patternOf(dictionary, name).test(text);
  const declared = layout.meta.get('articletitle') || layout.meta.get('og:title') || '';
  const witnesses = [layout.title, declared, hint ?? '']
    .map((text) => fold(text.replace(CUT_SHORT, '')))
    .filter((text) => text.length >= 6);
  const isByline = (index: number) => {
    const text = blocks[index]?.text ?? '';
    return text.length < 120 && (has('page.byline', text) || text.length < 22) && findDates(text).length > 0;
  };

  let best: { block: number; score: number } | undefined;
  let prose = 0;
  for (const [index, block] of blocks.entries()) {
    if (prose > MOST_LINES_OF_PROSE) break;
    if (furniture[index] || (isMostlyLinks(block) && (block.kind === 'row' || block.prominence < 3))) continue;
    if (block.kind === 'row' || block.role === 'value' || !couldBeHeadline(block.text, dictionary)) {
      if (isNoticeText(block.text, dictionary)) prose++;
      continue;
    }
    const text = fold(block.text);
    const isWitnessed =
      text.length >= 8 && witnesses.some((witness) => witness.includes(text) || text.includes(witness));
    if (!isWitnessed && !has('title.kind', text) && !has('title.subject', text) && block.prominence < 2) continue;
    const score =
      block.prominence * 0.7 +
      Math.min(text.length, 20) / 10 +
      (isWitnessed ? 3 : 0) +
      (has('title.kind', text.slice(-10)) ? 2 : 0) +
      (has('title.subject', text) ? 1 : 0) +
      (isByline(index + 1) || isByline(index + 2) ? 2.5 : 0) +
      (index === 0 ? 1 : 0) -
      (has('page.siteName', block.text) ? 5 : 0) -
      (/，/.test(block.text) ? 2 : 0) -
      (isWitnessed ? prose / 2 : prose);
    if (score > (best?.score ?? 0) + 0.5) best = { block: index, score };
  }

  const outside = declared || (hint && !CUT_SHORT.test(hint) ? hint : '') || withoutSiteName(layout.title, dictionary);
  if (best && (best.score >= ENOUGH || blocks.length === 1)) {
    const text = closeUp(blocks[best.block]!.text);
    const isOnlyAKind = text.length < 9 && fold(outside).length > text.length + 4 && has('title.subject', outside);
    if (!isOnlyAKind) return { text, block: best.block, rule: 'headline', confidence: Math.min(1, best.score / 10) };
  }
  const isTitle =
    outside &&
    (outside === hint || outside === declared || has('title.kind', outside) || has('title.subject', outside));
  if (isTitle) return { text: outside, rule: outside === hint ? 'list-row' : 'page-title', confidence: 0.6 };
  return hint ? { text: hint, rule: 'list-row', confidence: 0.4 } : undefined;
}
