import { rowsInScripts } from './data/data-rows.ts';
import { normaliseUrl } from './identity.ts';
import { labelOf } from './label.ts';
import { fingerprintOf, headlineOf, readArticle, type Article } from './markup/article.ts';
import { findBlocks, heaviest, type Block } from './markup/blocks.ts';
import { bodyUrlOf } from './markup/body-url.ts';
import { anchorLinks, linksOf } from './markup/links.ts';
import { outlineOf, type Box, type Outline } from './markup/outline.ts';
import { shellSigns } from './markup/shell.ts';
import { findBreadcrumb, topicOf } from './markup/topic.ts';
import { isMissingPage, refusalOfPage } from './page-errors.ts';
import { findPaging } from './pager/paging.ts';
import { subjectOfColumn, subjectOfTitle, subjectOfTopic, isNotice } from './subject.ts';
import { tidy } from './titles.ts';
import { blankAnalysis, type KnownContext, type PageAnalysis, type Row } from './types.ts';

import { words } from './vocabulary.ts';

interface Page {
  outline: Outline;
  base: string;
  blocks: Block[];
  article: Article;
  breadcrumb: Box | null;
}

const NEXT_PAGE = words('next-page');

/** With this much prose, or a few of a notice's labels, a page has a text of its own. */
const OWN_TEXT_LENGTH = 200;
/** How many pieces of text may stand between a list and its pager. */
const PAGER_REACH = 25;

export function analyseMarkup(html: string, context: KnownContext): PageAnalysis {
  const { url, now, expected } = context;
  const outline = outlineOf(html);
  const base = normaliseUrl(outline.boxes.find(({ tag }) => tag === 'base')?.attributes.href ?? url, url) ?? url;
  const article = readArticle(outline);
  const breadcrumb = findBreadcrumb(outline);
  const isPlainNotice =
    expected === 'detail' &&
    hasOwnText(article) &&
    !outline.pieces.some(({ text }) => text.length < 12 && NEXT_PAGE.occurIn(text));
  if (isPlainNotice) return detailOf({ outline, base, article, breadcrumb }, context);

  const blocks = findBlocks(outline, { base, now });
  const page = { outline, base, blocks, article, breadcrumb };
  if (!blocks.some(({ isDated, isAside }) => isDated && !isAside)) {
    const refusal = refusalOfPage(outline, page.article, context);
    if (refusal) return { ...blankAnalysis('blocked'), title: tidy(outline.title) || null, refusal };
    if (isMissingPage(outline, page.article)) return blankAnalysis('other');
  }
  return analyseWhole(page, context);
}

const hasOwnText = ({ proseLength, noticeSigns }: Article): boolean =>
  proseLength >= OWN_TEXT_LENGTH || (noticeSigns >= 3 && proseLength >= OWN_TEXT_LENGTH / 2);

const isLongList = ({ rows, isDated, isAside }: Block): boolean => isDated && !isAside && rows.length >= 10;

function analyseWhole(page: Page, context: KnownContext): PageAnalysis {
  const { outline, base, blocks, breadcrumb } = page;
  const article = readArticle(outline, blocks);
  const paging = findPaging(outline, context.url, base, context.pageNumber);
  const paged = blockOfPager(blocks, paging.position);
  const main = paged ?? heaviest(blocks);
  const pointsElsewhere = !hasOwnText(article) && bodyUrlOf(outline, base) !== null;
  const evidence = {
    outline,
    article,
    blocks,
    main,
    isPaged: Boolean(paged),
    paging,
    hasBreadcrumb: Boolean(breadcrumb),
    pointsElsewhere,
  };
  let label = labelOf(evidence, context);

  const drawn = main?.rows.map(({ row }) => row) ?? [];
  const scripted = label === 'detail' && hasOwnText(article) ? [] : rowsInScripts(outline, { base, now: context.now });
  const usesScripted =
    label !== 'home' &&
    scripted.length > 0 &&
    (label !== 'list' || !main?.isDated || main.isAside || scripted.length > drawn.length);
  if (usesScripted && context.expected !== 'detail') label = 'list';
  else if (context.expected === 'detail') label = labelOfRowTarget(label, page, Boolean(paged), pointsElsewhere);

  const items = label === 'list' ? distinct(usesScripted ? scripted : drawn) : [];
  const skipped = new Set([...paging.urls, ...items.flatMap(({ url }) => url ?? [])]);
  const links = linksOf(outline, base, blocks, skipped);
  if (label === 'home')
    links.push(
      ...scripted.flatMap(({ url, title, date }) => (url ? [{ url, text: title, kind: 'entry' as const, date }] : [])),
    );
  if (label === 'detail') return { ...detailOf(page, context), links };

  const topic = label === 'home' && !breadcrumb ? null : topicOf(outline, breadcrumb, main?.firstPiece ?? 0);
  const analysis = { ...blankAnalysis(label), title: tidy(outline.title) || null, topic, links };
  if (label === 'shell') return { ...analysis, subject: subjectOfTopic(topic), needsBrowser: 'shell' };
  if (label !== 'list') return analysis;

  const lacksLinks = items.filter(({ url }) => !url).length > items.length / 2;
  const lacksPager = !paging.next && paging.hasMore(items.length);
  return {
    ...analysis,
    subject: subjectOfColumn(
      topic,
      items.map(({ title }) => title),
    ),
    items,
    next: paging.next,
    afterNext: paging.afterNext,
    needsBrowser: lacksLinks ? 'rows' : lacksPager ? 'pager' : null,
  };
}

/** A row's target is a notice however little it shows, unless it is plainly a list or has yet to be drawn. */
function labelOfRowTarget(
  label: PageAnalysis['label'],
  { outline, article, blocks }: Page,
  isPaged: boolean,
  pointsElsewhere: boolean,
) {
  if (label === 'list' && (isPaged || (blocks.some(isLongList) && !article.hasByline && !pointsElsewhere)))
    return 'list';
  if (label === 'home' && !article.hasByline && !pointsElsewhere && blocks.length >= 3) return 'home';
  if (pointsElsewhere || hasOwnText(article) || article.files.length > 0) return 'detail';
  const shell = shellSigns(outline);
  const hasPicture = outline.boxes.some(
    ({ tag, attributes }) => tag === 'img' && /upload|attach|\d{6}/i.test(attributes.src ?? ''),
  );

  const hasBody = hasPicture || article.hasSentence;
  if (shell && !hasBody && article.noticeSigns < 2) return 'shell';
  if (shell === 'sure' && outline.pieces.some(({ text }) => text.includes('{{'))) return 'shell';
  return outline.root.length > 0 || hasPicture ? 'detail' : 'other';
}

function blockOfPager(blocks: Block[], position: number | undefined): Block | undefined {
  if (position === undefined) return undefined;
  const before = blocks.filter(
    ({ firstPiece, endPiece }) => firstPiece <= position && position - endPiece <= PAGER_REACH,
  );
  const nearest = before.findLast(({ rows, isAside }) => rows.length > 1 && !isAside) ?? before.at(-1);
  return (
    nearest ??
    blocks.find(({ firstPiece, isDated }) => isDated && firstPiece > position && firstPiece - position <= PAGER_REACH)
  );
}

/** A pinned row is often listed again in its place. */
function distinct(rows: Row[]): Row[] {
  const seen = new Set<string>();
  return rows.filter(({ url, title }) => !url || (!seen.has(url + title) && seen.add(url + title)));
}

function detailOf(
  { outline, base, article, breadcrumb }: Omit<Page, 'blocks'>,
  { linkTitle }: KnownContext,
): PageAnalysis {
  const title = headlineOf(outline, linkTitle);
  const analysis: PageAnalysis = {
    ...blankAnalysis('detail'),
    title,
    topic: topicOf(outline, breadcrumb),
    links: breadcrumb ? anchorLinks(outline, breadcrumb, base).filter(({ kind }) => kind === 'column') : [],
    bodyUrl: hasOwnText(article) ? null : bodyUrlOf(outline, base),
    fingerprint: fingerprintOf(article),
    noticeSigns: article.noticeSigns,
  };
  const isOther = subjectOfTitle(linkTitle ?? title ?? '') === 'other' || subjectOfTopic(analysis.topic) === 'other';
  return { ...analysis, subject: isNotice(analysis, { linkTitle }) ? 'tender' : isOther ? 'other' : 'unknown' };
}
