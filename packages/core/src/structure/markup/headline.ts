import { bareWords, cleanTitle, MAX_TITLE_LENGTH, tidy, titleScore } from '../titles.ts';
import { words } from '../vocabulary.ts';
import { metaContent, type Box, type Outline } from './outline.ts';
import { textOf } from './text.ts';

const HOME = words('home');
const NOT_HEADLINE = new RegExp(
  String.raw`${words('breadcrumb').source}|${words('byline').source}\s?[:：]|^[^、.]{1,3}[、.．]|[:：]$`,
);
const HEADLINE_NAME = /tit|headline|\bbt\b|biaoti/;
const TITLE_SEPARATOR = /[_|]|\s[-–—]\s|[-—](?=\D)/;

const partsOfTitle = ({ title }: Outline): string[] =>
  title.slice(0, MAX_TITLE_LENGTH).split(TITLE_SEPARATOR).map(tidy).filter(Boolean);

/** The page's `<title>`, less a "home page" before or after the site's name. */
export const nameOfPage = (outline: Outline): string | null =>
  partsOfTitle(outline)
    .filter((part) => !HOME.is(part))
    .join(' - ') || null;

/** An article's headline, from headings, emphasis, `<title>` and the link that led here together. */
export function headlineOf(outline: Outline, linkTitle = ''): string | null {
  const declared = metaContent(outline, 'ArticleTitle');
  if (declared) return tidy(declared);

  const pageTitle = bareWords(outline.title);
  const linkStart = bareWords(linkTitle).slice(0, 10);
  const [fromTitle = ''] = partsOfTitle(outline);
  let best = { text: fromTitle, rank: Math.min(titleScore(fromTitle), 20) };
  for (const box of outline.boxes) {
    if (box.length < 4 || box.length > MAX_TITLE_LENGTH || box.linkedLength > box.length / 2) continue;
    const emphasis = emphasisOf(box);
    if (emphasis === 0 || box.children.some(({ tag, length }) => length > 3 && /^(?:h\d|div|p)$/.test(tag))) continue;
    const text = cleanTitle(textOf(outline, box));
    if (NOT_HEADLINE.test(text)) continue;
    const bare = bareWords(text);
    const echoes =
      Number(bare.length >= 6 && pageTitle.startsWith(bare)) +
      Number(linkStart.length >= 4 && bare.includes(linkStart));
    const rank = (Math.min(titleScore(text), 20) + 1) * (emphasis + 2 * echoes);
    if (rank > best.rank) best = { text, rank };
  }
  return best.text || null;
}

function emphasisOf({ tag, names, attributes }: Box): number {
  if (tag === 'h1') return 4;
  if (tag === 'h2' || tag === 'h3' || (names && HEADLINE_NAME.test(names))) return 2.5;
  return /^(?:h[4-6]|b|strong|caption)$/.test(tag) || (tag === 'font' && 'size' in attributes) ? 1 : 0;
}
