import { chinaDay, DAY_MS } from '@bidmine/core/china-time';
import { requestKey, subjectOfTitle, type Row } from '@bidmine/core/structure';
import type { Sql } from '@bidmine/store/database';
import {
  addRows,
  noteSkippedLinks,
  PRIORITY,
  recheckRows,
  type CrawledSite,
  type NewPage,
} from '@bidmine/store/frontier';
import { enterRows, type EnteredRow, type RowReason } from '@bidmine/store/ledger';
import { seenRows, type List } from '@bidmine/store/lists';
import { isExcluded } from '../scope.ts';
import { FIRST_READING_PAGES, floorOf, isDeepWalk, type JudgedRow } from './how-far.ts';
import type { ListReading } from './ledger.ts';

const REVIEW_MS = 2 * DAY_MS;

export const reviewFrom = (): string => chinaDay(Date.now() - REVIEW_MS);
export const leadsSomewhere = (row: Row): boolean => row.url !== null || row.request !== undefined;
export const rowKey = (row: Row): string => row.key ?? requestKey(row.url === null ? row.request! : { url: row.url });

/** For a notice that the page at `url` shows, and that has no address of its own. */
export const keyByTitle = (url: string, title: string | null, date: string | null): string =>
  requestKey({ url, method: 'POST', body: `${title} ${date}` });

/** In a news or policy list, only a row with a notice's title is worth fetching. */
export function isWanted(site: CrawledSite, listSubject: List['subject'], title: string): boolean {
  return site.settings.subject === 'any' || listSubject !== 'other' || subjectOfTitle(title) === 'tender';
}

function noticePageOf(row: Row, { site, list, walk }: ListReading): NewPage {
  // A list learnt anew is read as history, yet what appeared while the site was watched is news.
  const isTopOfKnownList = walk.kind === 'recheck' && walk.pageNumber === 1;
  const isHistory = isDeepWalk(walk) && !isTopOfKnownList && (row.date?.slice(0, 10) ?? '') <= site.addedOn;
  const historyPriority = walk.pageNumber === 1 ? PRIORITY.firstRows : PRIORITY.history;
  return {
    key: rowKey(row),
    url: row.url ?? list.url,
    request: row.request,
    role: 'entry',
    priority: isHistory ? historyPriority : PRIORITY.newNotice,
    parentId: list.id,
    title: row.title,
    date: row.date,
    subject: list.subject,
    backfill: isHistory,
  };
}

function reasonToPassOver({ url, title, date }: NewPage, { site, list, walk }: ListReading): RowReason | undefined {
  const isPassingThrough = walk.isOldestFirst && walk.pageNumber! > FIRST_READING_PAGES;
  if ((site.since || isPassingThrough) && date && date < floorOf(site)) return 'too old';
  if (isExcluded(site, url)) return 'excluded';
  return isWanted(site, list.subject, title!) ? undefined : 'not a notice';
}

/** A dated row that leads nowhere, among rows that do, is a notice out of reach. */
function unlinkedRows(rows: Row[], { list }: ListReading): EnteredRow[] {
  if (!rows.some(leadsSomewhere)) return [];
  return rows
    .filter((row) => !leadsSomewhere(row) && row.date)
    .map(({ title, date }) => ({
      key: keyByTitle(list.url, title, date),
      passedOver: 'no link',
      shown: { url: list.url, title, date },
    }));
}

export interface TakenRows {
  rows: JudgedRow[];
  /** For a deep reading: how many of them it had not met before. */
  unmet?: number;
  hasWanted: boolean;
  /** Notices new to the site. */
  added: number;
  newDates: (string | null)[];
}

/** Adds the wanted rows of one list page to the frontier, and enters them all in the ledger. */
export async function takeRows(sql: Sql, reading: ListReading, rows: Row[]): Promise<TakenRows> {
  const { site, list, walk } = reading;
  const notices = rows.filter(leadsSomewhere).map((row) => noticePageOf(row, reading));
  const sorted = notices.map((notice) => ({ ...notice, passedOver: reasonToPassOver(notice, reading) }));
  const entered: EnteredRow[] = [
    ...sorted.map(({ key, passedOver, url, request, title, date }) => ({
      key,
      passedOver,
      shown: { url, request, title, date },
    })),
    ...unlinkedRows(rows, reading),
  ];
  const seenAt = await seenRows(
    sql,
    list.id,
    entered.map(({ key }) => key),
  );

  const wanted = sorted.filter(({ passedOver }) => !passedOver);
  const added = await addRows(sql, site.id, wanted);
  const excluded = sorted.flatMap(({ url, passedOver }) =>
    passedOver === 'excluded' ? { url, reason: passedOver } : [],
  );
  await noteSkippedLinks(sql, site.id, excluded);
  if (walk.kind === 'review' || walk.alsoReviews) {
    const isRecent = ({ key, date }: NewPage) => (date ?? chinaDay(seenAt.get(key)?.getTime() ?? 0)) >= reviewFrom();
    await recheckRows(
      sql,
      site.id,
      wanted.filter(isRecent).map(({ key }) => key),
    );
  }

  const isDeep = isDeepWalk(walk);
  const written = await enterRows(sql, list.id, { id: walk.tally.id, isDeep }, entered);
  return {
    rows: entered.map(({ key, shown }) => ({ key, day: shown.date?.slice(0, 10) ?? null, known: seenAt.has(key) })),
    unmet: isDeep ? written : undefined,
    hasWanted: wanted.length > 0,
    added,
    newDates: entered.filter(({ key }) => !seenAt.has(key)).map(({ shown }) => shown.date ?? null),
  };
}
