import { shareOf } from '../collections.ts';
import { rowsInScripts } from './data/data-rows.ts';
import { labelOfPage } from './label.ts';
import { fingerprintOf, hasOwnText } from './markup/article.ts';
import { bodyUrlOf } from './markup/body-url.ts';
import { anchorLinks, noticeLinks, linksOf } from './markup/links.ts';
import { markFilters } from './markup/filters.ts';
import { nameOfArticle, nameOfPage } from './markup/names.ts';
import type { Outline } from './markup/outline.ts';
import { readPage, surveyPage, type MarkupPage, type Survey } from './markup/page.ts';
import { lacksMenu, mayDrawPager } from './markup/shell.ts';
import { topicOf } from './markup/topic.ts';
import { isMissingPage, refusalOfPage } from './page-errors.ts';
import { countAbove } from './pager/statement.ts';
import { isNotice, mayNameNotice, subjectOfList, subjectOfTitle, subjectOfTopic } from './subject.ts';
import { blankAnalysis, type KnownContext, type PageAnalysis, type Row, type Stated } from './types.ts';
import { words } from './vocabulary.ts';

const NEXT_PAGE = words('next-page');
/** No site puts fewer rows on a page that has another after it. */
const SMALLEST_PAGE = 5;

export function analyseMarkup(outline: Outline, context: KnownContext): PageAnalysis {
  const page = readPage(outline, context.url);
  if (context.expected === 'detail' && isPlainArticle(page)) return describeDetail(page, context);

  const survey = surveyPage(page, context);
  const { base, blocks, paging, topic } = survey;
  const scripted = rowsInScripts(outline, { base, now: context.now });
  const hasRows =
    scripted.length > 0 || blocks.some(({ rows, isDated, isAside }) => !isAside && (isDated || rows.length >= 5));
  const refusal = hasRows ? null : refusalOfPage(page, context);
  if (refusal) return { ...blankAnalysis('blocked'), refusal };
  if (!hasRows && isMissingPage(page)) return blankAnalysis('other');

  const label = labelOfPage(survey, scripted.length > 0, context);
  const listed = label === 'list' ? mainRows(survey, scripted) : [];
  const skipped = new Set([...paging.urls, ...listed.flatMap(({ url }) => url ?? [])]);
  const rows = [...blocks.flatMap((block) => block.rows.map(({ row }) => row)), ...scripted];
  const links = markFilters(linksOf(outline, base, noticeLinks(rows), skipped), survey, label === 'list');
  if (label === 'detail') return { ...describeDetail(page, context), links };

  const analysis = { ...blankAnalysis(label), title: nameOfPage(outline), topic, links };
  if (label === 'home') {
    const hidesMenu = survey.shell !== null && lacksMenu(outline);
    return { ...analysis, topic: page.breadcrumb && topic, needsBrowser: hidesMenu ? 'shell' : null };
  }
  if (label === 'shell') return { ...analysis, subject: subjectOfTopic(topic), needsBrowser: 'shell' };
  return label === 'list'
    ? { ...analysis, ...describeList(survey, listed), stated: statedOf(survey, listed) }
    : analysis;
}

/** Nearly every notice is one, and is described with no search for rows, pagers or links. */
const isPlainArticle = ({ article, outline }: MarkupPage): boolean =>
  hasOwnText(article) &&
  !outline.pieces.some(({ text }) => text.includes('{{') || (text.length < 12 && NEXT_PAGE.occurIn(text)));

function mainRows({ main, paging }: Survey, scripted: Row[]): Row[] {
  const drawn = paging.saysEmpty && main?.isAside ? [] : (main?.rows.map(({ row }) => row) ?? []);
  const isDrawnSurer = main?.isDated && !main.isAside && drawn.length >= scripted.length;
  const rows = scripted.length === 0 || isDrawnSurer ? drawn : scripted;
  // A pinned row is often listed again in its place.
  const keys = rows.map(({ url, title }, index) => (url ? url + title : index));
  return [...new Map(rows.map((row, index) => [keys[index], row])).values()];
}

function describeList({ outline, main, paging, topic }: Survey, rows: Row[]): Partial<PageAnalysis> {
  const { next, afterNext } = paging;
  const titles = rows.map(({ title }) => title);
  const lacksLinks = rows.filter(({ url }) => !url).length > rows.length / 2;
  const mayBeCut = paging.position === undefined && rows.length >= SMALLEST_PAGE;
  const lacksPager =
    !next && (paging.hasMore(rows.length) || (mayBeCut && mayDrawPager(outline, main?.endPiece ?? -1)));
  const needsBrowser = lacksLinks ? 'rows' : lacksPager ? 'pager' : null;
  const subject = subjectOfList(topic, titles);
  // With no pager, the best rows of a section's page may be a mixed sidebar, for which its name does not speak.
  const isMixed = paging.position === undefined && titles.length > 0 && shareOf(titles, mayNameNotice) < 0.7;
  return { subject: subject === 'tender' && isMixed ? 'unknown' : subject, rows, next, afterNext, needsBrowser };
}

/** A pager speaks only for the rows that it stands by. */
function statedOf({ outline, main, isPaged, paging }: Survey, rows: Row[]): Stated {
  if (!main?.rows.some(({ row }) => row === rows[0])) return paging.stated;
  const stated = isPaged || paging.next || paging.position === undefined ? paging.stated : {};
  const doubled = main.rows.length - rows.length;
  return { ...stated, rows: stated.rows ?? countAbove(outline, main.firstPiece), doubled };
}

function describeDetail({ outline, base, article, breadcrumb }: MarkupPage, { linkTitle }: KnownContext): PageAnalysis {
  const analysis: PageAnalysis = {
    ...blankAnalysis('detail'),
    title: nameOfArticle(outline, linkTitle),
    topic: topicOf(outline, breadcrumb),
    links: breadcrumb ? anchorLinks(outline, breadcrumb, base).filter(({ kind }) => kind === 'column') : [],
    bodyUrl: hasOwnText(article) ? null : bodyUrlOf(outline, base),
    fingerprint: fingerprintOf(article),
    noticeSigns: article.noticeSigns,
  };
  if (isNotice(analysis, { linkTitle })) return { ...analysis, subject: 'tender' };
  const isOther = [subjectOfTitle(linkTitle ?? analysis.title ?? ''), subjectOfTopic(analysis.topic)].includes('other');
  return { ...analysis, subject: isOther ? 'other' : 'unknown' };
}
