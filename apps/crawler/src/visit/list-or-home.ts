import { createHash } from 'node:crypto';
import { guessesNext } from '@bidmine/core/recipe';
import {
  narrows,
  noticeLinks,
  requestKey,
  subjectOfList,
  type PageAnalysis,
  type Subject,
} from '@bidmine/core/structure';
import type { Sql } from '@bidmine/store/database';
import { finishPage, recordYield, setBack, voteOnNode, type ClaimedPage, type Fetched } from '@bidmine/store/frontier';
import { isKnownSignature, seenRows, watchList, type List } from '@bidmine/store/lists';
import { clearWarnings, nameSiteIfUnnamed } from '@bidmine/store/sites';
import type { SiteReply } from '../fetch/fetcher.ts';
import { failList, SUDDENLY_EMPTY } from '../lists/faults.ts';
import { beginReading, noteBareReading } from '../lists/ledger.ts';
import { noteReading, takeListPage } from '../lists/take-page.ts';
import { isWanted, leadsSomewhere, rowKey } from '../lists/take-rows.ts';
import { reachBody } from '../notices/frames.ts';
import { keepIfNotice } from '../notices/keep.ts';
import { recognisePage } from '../recognition/rows.ts';
import { isSiteHost } from '../scope.ts';
import { asFrontList, isSentHome } from './front-page.ts';
import { learnPage, needsLearning } from './learn.ts';
import { followLinks, isCalendarPage, isView } from './links.ts';
import { showsNewestNotice, takeNewestNotice } from './newest-notice.ts';
import { sessionIsFree } from './site-session.ts';
import { changeFrontier, examine, refuseIfWalled, requestOf, type Seen, type Visit } from './visit.ts';

function conditionalHeaders(page: ClaimedPage): Record<string, string> {
  return {
    ...(page.etag && { 'if-none-match': page.etag }),
    ...(page.lastModified && { 'if-modified-since': page.lastModified }),
  };
}

function validatorsOf({ headers }: SiteReply): Pick<Fetched, 'etag' | 'lastModified'> {
  // Validators often count whole seconds, so those of a page changed just now could hide its next change.
  const isSettled = !(Date.parse(headers.date ?? '') - Date.parse(headers['last-modified'] ?? '') < 2000);
  return isSettled ? { etag: headers.etag, lastModified: headers['last-modified'] } : {};
}

function subjectOf(page: ClaimedPage, analysis: PageAnalysis): Subject {
  if (page.site.settings.subject === 'any') return 'unknown';
  if (analysis.subject !== 'unknown' || analysis.topic) return analysis.subject;
  return subjectOfList(
    page.title,
    analysis.rows.map(({ title }) => title),
  );
}

async function takeHome(sql: Sql, page: ClaimedPage, analysis: PageAnalysis, known?: List): Promise<boolean> {
  const newDates = await followLinks(sql, page, analysis.links, false);
  if (known || page.role === 'start' || newDates.length > 0 || page.subject === 'tender') {
    const list = await watchList(sql, page.site.id, page.id, {
      kind: 'home',
      topic: analysis.topic,
      subject: 'unknown',
    });
    await noteReading(sql, page.site, list, false, newDates);
  }
  return newDates.length > 0;
}

/** Whether a filtered list shows rows that the list above it shows too, so that watching that one is enough. */
async function repeatsParent(sql: Sql, { parentId }: ClaimedPage, { rows, next }: PageAnalysis): Promise<boolean> {
  const keys = rows.filter(leadsSomewhere).map(rowKey);
  const repeated = parentId === null ? 0 : (await seenRows(sql, parentId, keys)).size;
  return next ? repeated === keys.length : repeated > keys.length / 2;
}

/** Whether an empty view can only come to show rows that a wider list will show too. */
const fillsWithParent = (page: ClaimedPage, { links }: PageAnalysis): boolean =>
  isCalendarPage(page) || (page.subject !== 'tender' && links.some(({ filter }) => filter === 'all'));

/** What two addresses of one list have in common: their path or, where later pages have another, the next page. */
function seriesOf(url: string, next: PageAnalysis['next']): string {
  const { pathname } = new URL(url);
  return next && new URL(next.url).pathname !== pathname ? requestKey(next) : pathname;
}

async function takeList(sql: Sql, page: ClaimedPage, { response, analysis }: Seen, known?: List): Promise<boolean> {
  const { site } = page;
  const rows = analysis.rows.filter(leadsSomewhere);
  const subject = subjectOf(page, analysis);
  const signature = createHash('sha256')
    .update([seriesOf(response.url, analysis.next), ...rows.map(rowKey)].join())
    .digest('base64url');
  const isChosen = known !== undefined || page.role === 'start';
  // The same rows under another query: a filter that filters nothing, a sort order or a tracking parameter.
  if (!isChosen && rows.length > 0 && (await isKnownSignature(sql, site.id, signature))) return false;

  const isFilter = !isChosen && isView(page);
  const beyondFilters = analysis.links.filter(({ url, filter }) => !filter && !narrows(page.url, url));
  if (isFilter && (rows.length > 0 ? await repeatsParent(sql, page, analysis) : fillsWithParent(page, analysis))) {
    return (await followLinks(sql, page, [...noticeLinks(rows), ...beyondFilters], false)).length > 0;
  }

  let added = 0;
  if (isChosen || subject !== 'other' || rows.some(({ title }) => isWanted(site, subject, title))) {
    const topic = analysis.topic ?? page.title;
    const list = await watchList(sql, site.id, page.id, { kind: 'list', topic, subject, signature });
    const isGuessed = !list.readAt && !list.learntAt && guessesNext(response, analysis);
    const reading = await beginReading(sql, { site, list, asked: page.walk }, analysis.stated);
    const walk = { ...reading.walk, isGuessed };
    added = await takeListPage(sql, { ...reading, walk }, analysis, page.id);
  }
  await followLinks(sql, page, isFilter && rows.length === 0 ? beyondFilters : analysis.links, added > 0);
  return added > 0;
}

/** Stores what a home, list or other page leads to, and keeps the page on the schedule if notices may appear there. */
async function takeListOrHome(sql: Sql, page: ClaimedPage, seen: Seen, known?: List): Promise<void> {
  const { analysis, response } = seen;
  const hasRows = analysis.rows.some(leadsSomewhere);
  // A tender list with no notice yet looks like any other page.
  const isList = analysis.label === 'list' || (analysis.label === 'other' && page.subject === 'tender');
  const front = asFrontList(page, seen);
  let fruitful = false;
  if (known?.hadRows && !hasRows) {
    const isHome = analysis.label === 'home';
    const reason = isHome ? 'it was a list and now shows a home page' : SUDDENLY_EMPTY;
    await followLinks(sql, page, analysis.links, false);
    await failList(sql, page.site.id, known, { fault: isHome ? 'broken' : 'silent', reason, mayHaveMoved: true });
  } else if (front) {
    fruitful = await takeList(sql, page, front, known);
  } else if (isList || known?.kind === 'list') {
    fruitful = await takeList(sql, page, seen, known);
  } else if (analysis.label === 'home' || page.role === 'start' || known) {
    fruitful = await takeHome(sql, page, analysis, known);
  } else {
    await followLinks(sql, page, analysis.links, false);
  }
  if (page.label === null) await recordYield(sql, page.node.id, fruitful);
  if (!known && page.attempts > 1) await clearWarnings(sql, page.site.id, ['limit'], page.url);
  await voteOnNode(sql, page, { ...analysis, topic: analysis.topic ?? page.title });
  await finishPage(sql, page, { label: (front ?? seen).analysis.label, ...validatorsOf(response) });
}

/** Treats a page that was fetched as a list or a home page, or turned out to be one. */
export async function takeFetchedPage(visit: Visit, seen: Seen, known?: List): Promise<void> {
  const { page, deployment } = visit;
  const { analysis, response } = seen;
  if (!known && page.role !== 'start' && !isSiteHost(page.site, response.url)) {
    return setBack(deployment.pool, page, { state: 'skipped', reason: 'on another host' });
  }
  if (page.role === 'start' && analysis.title) {
    await nameSiteIfUnnamed(deployment.pool, page.site.id, analysis.title);
  }
  if (showsNewestNotice(page, seen, known)) return takeNewestNotice(visit, seen);
  if (analysis.label === 'detail' && !known) {
    await changeFrontier(visit, async (sql) => {
      await followLinks(sql, page, analysis.links, false);
      if (page.label === null) await recordYield(sql, page.node.id, false);
    });
    return keepIfNotice(visit, await reachBody(visit, seen));
  }
  const recognised = await recognisePage(visit, asFrontList(page, seen) ?? seen);
  if (needsLearning(page, seen, known))
    return learnPage(visit, recognised, (sql, taken) => takeListOrHome(sql, page, taken, known));
  await changeFrontier(visit, (sql) => takeListOrHome(sql, page, recognised, known));
}

export async function visitListOrHome(visit: Visit, known?: List): Promise<void> {
  const { page } = visit;
  const request = requestOf(page);
  const isPlainRefresh = known?.readAt && !known.fault && !page.walk;
  const headers = { ...request.headers, ...(isPlainRefresh && conditionalHeaders(page)) };
  await sessionIsFree(page.site.id);
  const response = await visit.fetch({ ...request, headers });
  if (response.status === 304 && known) {
    return changeFrontier(visit, async (sql) => {
      await noteReading(sql, page.site, known, false, []);
      await noteBareReading(sql, page.site.id, known, null);
      await finishPage(sql, page, page);
    });
  }
  // The panels of a home page must not pass for the rows of a list that now redirects there.
  const expected = known?.kind === 'list' && !isSentHome(page, response) ? 'list' : undefined;
  const seen = examine(response, { request, expected, linkTitle: page.title ?? undefined });
  const shouldHaveRows = known ? known.kind === 'list' : page.role === 'start' || page.subject === 'tender';
  await takeFetchedPage(visit, shouldHaveRows ? refuseIfWalled(seen) : seen, known);
}
