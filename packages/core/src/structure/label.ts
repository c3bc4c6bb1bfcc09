import { hasFullDate } from './dates.ts';
import { DOCUMENT_FILE, INDEX_FILE } from './identity.ts';
import type { Article } from './markup/article.ts';
import type { Block } from './markup/blocks.ts';
import type { Outline } from './markup/outline.ts';
import { shellSigns } from './markup/shell.ts';
import type { Paging } from './pager/paging.ts';
import type { KnownContext, PageLabel } from './types.ts';
import { looksLikeEntry } from './url-pattern.ts';
import { words } from './vocabulary.ts';

/** What was read from a page of markup, from which its label follows. */
export interface Evidence {
  outline: Outline;
  article: Article;
  blocks: Block[];
  main: Block | undefined;
  /** Whether the pager belongs to the main block. */
  isPaged: boolean;
  paging: Paging;
  hasBreadcrumb: boolean;
  /** Whether a frame, viewer or redirect holds the content. */
  pointsElsewhere: boolean;
}

const EMPTY_LIST = words('empty-list');
const LONG_PROSE = 300;
const SHORT_PROSE = 60;

const isSiteRoot = (url: string): boolean => {
  const { pathname, search, hash } = new URL(url);
  return pathname.replace(INDEX_FILE, '') === '/' && !search && !hash;
};

const textLengthOf = ({ rows }: Block): number => rows.reduce((sum, { box }) => sum + box.length, 0);

export function labelOf(evidence: Evidence, { url, expected }: KnownContext): Exclude<PageLabel, 'blocked'> {
  const { outline, article, blocks, main, isPaged, paging } = evidence;
  const isRoot = isSiteRoot(url);
  // A long article may have a pager of its own, with related reading beside it.
  const isBesideArticle =
    main &&
    (main.rows.length < 3 || !main.isDated || main.isAside) &&
    article.proseLength > textLengthOf(main) &&
    readsAsArticle(evidence, url);
  if (main && isPaged && !isBesideArticle) return isRoot && panelsOf(blocks).length >= 4 ? 'home' : 'list';
  if (!isRoot && readsAsArticle(evidence, url) && !(expected === 'list' && main?.isDated && !main.isAside))
    return 'detail';

  const shell = shellSigns(outline);
  if (main && !(shell === 'sure' && !isRoot && blocks.every(({ isAside, isDated }) => isAside || !isDated))) {
    if (expected === 'list') return 'list';
    return isRoot || isPortal(evidence, main) ? 'home' : 'list';
  }
  if (shell === 'sure') return 'shell';
  if (paging.saysEmpty || (!shell && article.lines.some((line) => line.length < 40 && EMPTY_LIST.occurIn(line))))
    return 'list';
  if (shell && !evidence.pointsElsewhere && article.proseLength < LONG_PROSE) return 'shell';
  if (isRoot) return 'home';
  return paging.position !== undefined && article.proseLength < SHORT_PROSE ? 'list' : 'other';
}

const panelsOf = (blocks: Block[]): Block[] => blocks.filter(({ rows, isAside }) => rows.length >= 2 && !isAside);

/** Several panels of which none stands out: the front page of a site or of a section. */
function isPortal({ blocks, hasBreadcrumb }: Evidence, main: Block): boolean {
  const panels = panelsOf(blocks);
  const rivals = panels.filter(({ weight, isDated }) => weight >= main.weight * 0.4 && isDated === main.isDated);
  if (rivals.length >= 3 || (panels.length >= 4 && !hasBreadcrumb)) return true;
  const [first, second] = rivals;
  return (
    first !== undefined &&
    second !== undefined &&
    first.container.attributes.class === second.container.attributes.class
  );
}

function readsAsArticle({ article, blocks, main, pointsElsewhere }: Evidence, url: string): boolean {
  const { proseLength, noticeSigns, hasByline, files, lines } = article;
  const isEntry = looksLikeEntry(url);
  const isLinked = ({ rows }: Block) => rows.some(({ link, row }) => link && !DOCUMENT_FILE.test(row.url ?? ''));
  const listed = blocks
    .filter((block) => !block.isAside && isLinked(block))
    .reduce((sum, block) => sum + textLengthOf(block), 0);
  // Rows with no links are part of the article's text, so on their own they prove nothing.
  if (main && !isLinked(main) && !isEntry && proseLength < textLengthOf(main) * 1.3 && noticeSigns < 3) return false;
  if (panelsOf(blocks).length >= 4 && proseLength < listed && !isEntry) return false;
  if (noticeSigns >= 3 && proseLength >= SHORT_PROSE) return true;
  if (proseLength >= LONG_PROSE && (proseLength > listed || hasByline || isEntry)) return true;
  const isDated = lines.some(hasFullDate);
  const hasContent = proseLength >= SHORT_PROSE || files.length > 0 || pointsElsewhere;
  return (
    (hasByline && isDated && (listed === 0 || isEntry || hasContent)) ||
    (isEntry && hasContent && (listed === 0 || isDated))
  );
}
