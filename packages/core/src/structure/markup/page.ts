import { normaliseUrl } from '../identity.ts';
import { findPaging, type Paging } from '../pager/paging.ts';
import type { KnownContext } from '../types.ts';
import { articleOf, hasOwnText, readArticle, type Article } from './article.ts';
import { blockAbove, findBlocks, heaviest, type RowBlock } from './blocks.ts';
import { bodyUrlOf } from './body-url.ts';
import type { Box, Outline } from './outline.ts';
import { shellSigns, type ShellSigns } from './shell.ts';
import { findBreadcrumb, topicOf } from './topic.ts';

/** As much of a page as it takes to describe a notice. */
export interface MarkupPage {
  outline: Outline;
  /** The address against which its links resolve. */
  base: string;
  article: Article;
  breadcrumb: Box | null;
}

/** All the evidence from which a page's label follows. */
export interface Survey extends MarkupPage {
  blocks: RowBlock[];
  main: RowBlock | undefined;
  /** Whether a pager belongs to the main block. */
  isPaged: boolean;
  paging: Paging;
  topic: string | null;
  shell: ShellSigns;
  /** Whether a frame, viewer or redirect holds the content. */
  pointsElsewhere: boolean;
}

/** How many pieces of text may stand between a list and its pager. */
const PAGER_REACH = 25;

export const baseOf = ({ boxes }: Outline, url: string): string =>
  normaliseUrl(boxes.find(({ tag }) => tag === 'base')?.attributes.href ?? url, url) ?? url;

export function readPage(outline: Outline, url: string): MarkupPage {
  return { outline, base: baseOf(outline, url), article: articleOf(outline), breadcrumb: findBreadcrumb(outline) };
}

export function surveyPage({ outline, base, breadcrumb }: MarkupPage, { url, now, pageNumber }: KnownContext): Survey {
  const paging = findPaging(outline, url, base, pageNumber);
  const { next, start = Infinity, position = 0 } = paging;
  const blocks = findBlocks(outline, { base, now }, (piece) => next !== null && piece >= start && piece <= position);
  const article = readArticle(outline, blocks);
  const isLastPage = (pageNumber ?? 1) > 1 && !next;
  const onlyRow = isLastPage ? blockAbove(outline, position, blocks, { base, now }) : undefined;
  const paged = onlyRow ?? blockOfPager(blocks, paging);
  const main = paged ?? heaviest(blocks);
  return {
    outline,
    base,
    breadcrumb,
    article,
    blocks,
    main,
    isPaged: paged !== undefined,
    paging,
    topic: topicOf(outline, breadcrumb, { url, base, firstRowPiece: main?.firstPiece ?? 0 }),
    shell: shellSigns(outline),
    pointsElsewhere: !hasOwnText(article) && bodyUrlOf(outline, base) !== null,
  };
}

function blockOfPager(blocks: RowBlock[], { position, next }: Paging): RowBlock | undefined {
  if (position === undefined) return undefined;
  const before = blocks.filter(({ firstPiece }) => firstPiece <= position);
  const near = before.filter(({ endPiece }) => position - endPiece <= PAGER_REACH);
  const below = blocks.find(({ firstPiece }) => firstPiece > position && firstPiece - position <= PAGER_REACH);
  const candidates = [...near.toReversed(), ...(below?.isDated ? [below] : [])];
  // A slight block, such as one stray link, may stand between a list and its pager.
  const leastWeight = (heaviest(near)?.weight ?? 0) / 4;
  const nearest = candidates.find(({ isAside, weight }) => !isAside && weight >= leastWeight);
  // A pager's script may stand at the page's end, far from its list.
  return nearest ?? heaviest(next ? before : near);
}
