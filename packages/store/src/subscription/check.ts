import { groupBy } from '@bidmine/core/collections';
import {
  listedNotices,
  publisherFinder,
  type FilledSheet,
  type ListedNotice,
  type Publisher,
} from '@bidmine/core/subscription';
import type { Pool } from 'pg';
import { hasOldRows } from '../search/plan.ts';
import { scanning } from '../search/scan.ts';
import { listSites } from '../sites/sites.ts';
import { matchRow, type RowMatch } from './match.ts';

export interface CheckedRow extends RowMatch, Pick<ListedNotice, 'sheet' | 'row' | 'title' | 'day' | 'source'> {
  url: string | null;
  /** Where to get a missing notice. */
  publishers: Publisher[];
}

export interface SubscriptionReport {
  rows: CheckedRow[];
  /** Of the missing rows: the sure ones first, and then those with the most. */
  publishers: (Publisher & { rows: number })[];
  /** Those with no column of titles. */
  unreadSheets: string[];
  /** The rows that were checked without their dates. */
  unreadDates: { row: number; text: string }[];
}

/** The embedded database is free between batches. */
const BATCH_ROWS = 20;

function tallyPublishers(rows: CheckedRow[]): SubscriptionReport['publishers'] {
  const isGuess = ({ basis }: Publisher) => Number(basis === 'region');
  const named = rows.flatMap(({ publishers }) => publishers).sort((a, b) => isGuess(a) - isGuess(b));
  return groupBy(named, ({ host }) => host)
    .map((same) => ({ ...same[0]!, rows: same.filter((each) => isGuess(each) === isGuess(same[0]!)).length }))
    .sort((a, b) => isGuess(a) - isGuess(b) || b.rows - a.rows);
}

/** Holds another service's export against the stored notices. It changes nothing. */
export async function checkSubscription(pool: Pool, sheets: FilledSheet[]): Promise<SubscriptionReport> {
  const { notices, unreadSheets } = listedNotices(sheets);
  const publishersOf = publisherFinder(notices, await listSites(pool));
  const isUpgrading = await hasOldRows(pool);
  const rows: CheckedRow[] = [];
  while (rows.length < notices.length) {
    await scanning(pool, async (sql) => {
      for (const listed of notices.slice(rows.length, rows.length + BATCH_ROWS)) {
        const { sheet, row, title, day, source, links } = listed;
        const match = await matchRow(sql, listed, isUpgrading);
        const publishers = match.status === 'missing' ? publishersOf(listed) : [];
        rows.push({ sheet, row, title, day, source, url: links[0]?.url ?? null, ...match, publishers });
      }
    });
  }
  const unreadDates = notices.flatMap(({ row, unreadDate }) => (unreadDate ? { row, text: unreadDate } : []));
  return { rows, publishers: tallyPublishers(rows), unreadSheets, unreadDates };
}
