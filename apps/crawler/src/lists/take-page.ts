import type { PageRequest } from '@bidmine/core/page';
import { requestKey, type Row, type Stated } from '@bidmine/core/structure';
import type { Sql } from '@bidmine/store/database';
import { isOnWalk, PRIORITY, requestPage, type CrawledSite, type LostPage } from '@bidmine/store/frontier';
import { openAccount, saveAccount, type Account, type Ending } from '@bidmine/store/ledger';
import { recordReading, retireMovedLists, setHorizon, type List } from '@bidmine/store/lists';
import { clearWarnings, raiseWarning } from '@bidmine/store/sites';
import { floorOf, howFar, isDeepWalk, type Course } from './how-far.ts';
import { closeReading, isOwedRows, listName, noteStep, type ListReading } from './ledger.ts';
import { nextInterval } from './refresh-interval.ts';
import { stepOver } from './step-over.ts';
import { reviewFrom, takeRows } from './take-rows.ts';
import { believedTotal, countPage, endsFull, isPromised } from './tally.ts';

export interface PageOfRows {
  rows: Row[];
  next: PageRequest | null;
  afterNext?: PageRequest | null;
  stated?: Stated;
}

/** A reading after one of its pages. Its walk is that of the next page. */
export interface ReadingStep {
  reading: ListReading;
  account: Account;
  go: Course['go'];
  hasNext: boolean;
  isHunting: boolean;
  /** Notices new to the site. */
  added: number;
}

export function noteReading(sql: Sql, site: CrawledSite, list: List, hasRows: boolean, newRowDates: (string | null)[]) {
  const schedule = nextInterval(list, newRowDates, site.settings, new Date());
  return recordReading(sql, list.id, { hasRows, hasNewRows: newRowDates.length > 0, ...schedule });
}

/** Takes one page's rows, counts them, and decides whether the reading goes on. */
export async function takeStep(
  sql: Sql,
  reading: ListReading,
  page: Omit<PageOfRows, 'next'>,
  offersNext: boolean,
): Promise<ReadingStep> {
  const { site, list, walk } = reading;
  const { rows, unmet, hasWanted, added, newDates } = await takeRows(sql, reading, page.rows);
  if (walk.pageNumber === 1) {
    await noteReading(sql, site, list, rows.length > 0, newDates);
    if (isDeepWalk(walk)) await clearWarnings(sql, site.id, ['depth', 'limit'], listName(list));
    if (walk.kind === 'backfill') await clearWarnings(sql, site.id, ['gap'], listName(list));
    if (!list.hadRows && rows.length > 0) await retireMovedLists(sql, site.id);
  }

  const tally = countPage(walk.tally, walk, { rows, unmet, stated: page.stated ?? {} });
  const before = await openAccount(sql, list.id);
  const found = tally.newRows - walk.tally.newRows;
  const account = { ...before, seen: before.seen + found, owed: before.owed - found };
  if (found > 0) await saveAccount(sql, list.id, account);

  const isHunting = await isOwedRows(sql, reading, account);
  const isSettled = account.stated !== null && !account.drifts && account.owed === account.unseen;
  const bounds = { since: site.since, horizon: list.horizon, reviewFrom: reviewFrom(), floor: floorOf(site) };
  // A recipe always has a next page to ask for, but a short page that makes up the total is the last.
  const isLast = walk.recipe && tally.pages > 1 && !endsFull(tally) && believedTotal(tally) === tally.seen;
  const hasNext = offersNext && !isLast;
  const course = howFar(walk, rows, hasNext, { ...bounds, isHunting, isSettled, isAllMet: unmet === 0 });
  // A news list that once carried a tender is watched, but its history is not worth reading through.
  const go = list.subject !== 'other' || hasWanted ? course.go : 'complete';
  return { reading: { site, list, walk: { ...course.walk, tally } }, account, go, hasNext, isHunting, added };
}

function withLostPage(reading: ListReading, lost: LostPage): ListReading {
  const { walk } = reading;
  return { ...reading, walk: { ...walk, tally: { ...walk.tally, lost: [...walk.tally.lost, lost] } } };
}

async function warnOfGap(sql: Sql, { site, list, walk }: ListReading, account: Account): Promise<void> {
  if (isDeepWalk(walk) || walk.metKnownRow || account.unseen > 0) return;
  const message = `possible gap: the list ended at page ${walk.tally.pages} before it reached a known row, so notices may have been missed`;
  await raiseWarning(sql, site.id, { kind: 'gap', subject: listName(list), message });
}

async function warnOfDepth(sql: Sql, { site, list, walk: { tally } }: ListReading): Promise<void> {
  const older = (believedTotal(tally) ?? 0) - tally.seen;
  const reach = `${tally.pages} pages deep${tally.lastDay ? `, back to ${tally.lastDay}` : ''}`;
  const more = `more remains${older > 0 ? ` (${older.toLocaleString('en')} older rows)` : ''}`;
  const message = `read ${reach}; ${more}, which "crawl --since DATE" fetches`;
  await raiseWarning(sql, site.id, { kind: 'depth', subject: listName(list), message });
}

function endingOf({ reading: { walk }, go, hasNext, isHunting }: ReadingStep): Ending {
  if (go === 'ended') return walk.repeats && hasNext && walk.tally.seen > 0 ? 'repeated' : 'end';
  if (!isDeepWalk(walk)) return go === 'limit' ? 'cut' : isHunting ? 'depth' : 'caught up';
  // A recipe always has a next page to ask for.
  const mayGoOn = hasNext && believedTotal(walk.tally) !== walk.tally.seen;
  return mayGoOn || isPromised(walk.tally, walk.pageNumber!) ? 'depth' : 'end';
}

/** Ends a reading at the page just taken, and says so if more remains. */
export async function endAtStep(sql: Sql, step: ReadingStep): Promise<void> {
  let { reading } = step;
  const { list, walk } = reading;
  const { tally, pageNumber = 2 } = walk;
  const ending = endingOf(step);
  const isNeeded = isDeepWalk(walk) || !walk.metKnownRow;
  // With a total, the ledger finds such a shortfall by itself.
  const stopsEarly =
    step.go === 'ended' && isNeeded && believedTotal(tally) === undefined && isPromised(tally, pageNumber);
  if (stopsEarly || ending === 'cut') {
    const reason = stopsEarly ? 'the pager gives no way to it' : 'a refresh goes no deeper';
    reading = withLostPage(reading, { pageNumber, reason, isSure: true });
  }
  const account = await closeReading(sql, reading, step.account, stopsEarly ? 'cut' : ending);
  const leavesMore = step.go === 'limit' && ending === 'depth';
  if (isDeepWalk(walk)) await setHorizon(sql, list.id, leavesMore ? tally.lastDay : null);
  if (leavesMore) await warnOfDepth(sql, reading);
  if (step.go !== 'complete') await warnOfGap(sql, reading, account);
}

/** Puts the list's next page in the frontier, to carry the walk on. */
async function handOn(sql: Sql, reading: ListReading, account: Account, next: PageRequest, fromId: number) {
  const { site, list, walk } = reading;
  const isPlainLink = (next.method ?? 'GET') === 'GET' && !next.headers;
  // Where another reading waits at that page, this one gets a page of its own, so that neither is lost.
  const isSpare = await isOnWalk(sql, site.id, requestKey(next), fromId);
  const pageId = await requestPage(sql, site.id, {
    key: requestKey(next) + (isSpare ? `:${walk.tally.id}` : ''),
    url: list.recipe ? list.url : next.url,
    request: isPlainLink && !list.recipe ? undefined : next,
    role: 'paging',
    priority: isDeepWalk(walk) ? PRIORITY.otherList : PRIORITY.refresh,
    parentId: list.id,
    walk,
  });
  await noteStep(sql, reading, account, pageId);
}

export const isSparePage = ({ key }: { key: string }): boolean => key.includes(':');

export interface Loss {
  reason: string;
  /** `gone` is how many lists end: a page that is empty or does not exist. */
  kind: 'gone' | 'failed' | 'refused';
}

/** For a later page that gave no rows: steps over it if the list may go on, and else ends the reading there. */
export async function losePage(
  sql: Sql,
  asked: ListReading,
  page: { id: number; request: PageRequest },
  { reason, kind }: Loss,
) {
  const { list, walk } = asked;
  const { tally, pageNumber = 2 } = walk;
  const account = await openAccount(sql, list.id);
  if (!isDeepWalk(walk) && walk.metKnownRow && !(await isOwedRows(sql, asked, account))) {
    await closeReading(sql, asked, account, 'caught up');
    return;
  }
  const isLikely = kind !== 'gone' && believedTotal(tally) === undefined && endsFull(tally);
  const isSure = isPromised(tally, pageNumber) || (isLikely && tally.lost.at(-1)?.pageNumber !== pageNumber - 1);
  const reading = withLostPage(asked, { pageNumber, reason, isRefused: kind === 'refused', isSure });
  const next = stepOver(walk, reading.walk.tally, page.request);
  if (next) {
    const onward = { ...reading.walk, pageNumber: pageNumber + 1, fallback: undefined };
    return handOn(sql, { ...reading, walk: onward }, account, next, page.id);
  }
  const isCut = reading.walk.tally.lost.some((lost) => lost.isSure && lost.pageNumber > pageNumber - 2);
  const ending = isCut ? (kind === 'refused' ? 'refused' : 'cut') : 'end';
  if (isDeepWalk(walk) && !isCut) await setHorizon(sql, list.id, null);
  await warnOfGap(sql, reading, await closeReading(sql, reading, account, ending));
}

/** Takes a list page that came over HTTP, in one transaction with the step that follows it. Returns the notices added. */
export async function takeListPage(sql: Sql, reading: ListReading, page: PageOfRows, pageId: number): Promise<number> {
  const next = page.next && requestKey(page.next) !== reading.list.key ? page.next : null;
  const step = await takeStep(sql, reading, page, next !== null);
  if (next && step.go === 'on') {
    const walk = { ...step.reading.walk, fallback: page.afterNext ?? undefined };
    await handOn(sql, { ...reading, walk }, step.account, next, pageId);
  } else {
    await endAtStep(sql, step);
  }
  return step.added;
}
