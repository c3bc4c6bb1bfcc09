import type { Health } from '@bidmine/core/names';
import type { DoubtfulValue } from '@bidmine/core/checks';
import type { ProjectChange } from '@bidmine/core/projects';
import { IN_WATCH_EVENT, type PlainName, type TenderRecord } from '@bidmine/core/record';
import { GATHERED, selectList } from '../browse/notices.ts';
import { rows, type Sql } from '../database.ts';
import { CHANGES_SQL } from '../projects/steps.ts';
import type { Occasion } from './occasions.ts';
import { IS_RELEASED } from './watch.ts';

interface NoticeSummary extends Pick<TenderRecord, PlainName & (typeof IN_WATCH_EVENT)[number]> {
  id: number;
  url: string;
  projectId: number | null;
  buyer: string | null;
  province: string | null;
  city: string | null;
  winners: string[];
  openUntil: string | null;
  documentsOpenUntil: string | null;
  ocrFields?: string[];
  /** What it changed in its project. */
  changes?: ProjectChange[];
  doubts?: DoubtfulValue[];
}

interface HealthChange {
  id: number;
  host: string;
  health: Health;
  reason: string | null;
}

/** One match, as the plain webhook sends it. It has a notice or a site; a test has neither. */
export interface WatchEvent {
  id: number;
  matchedAt: Date;
  notice: NoticeSummary | null;
  site: HealthChange | null;
  occasion: Occasion | null;
}

const NOTICE_COLUMNS = selectList([...IN_WATCH_EVENT, 'changes'], {
  ...GATHERED,
  changes: CHANGES_SQL,
  buyer: 'n.buyer',
  winners: 'ARRAY(SELECT DISTINCT unnest(suppliers) FROM awards WHERE notice_id = n.id)',
});

const RELEASED_EVENTS = `SELECT m.id, m.matched_at AS "matchedAt", m.site, m.occasion, (
    SELECT to_json(summary) FROM (SELECT ${NOTICE_COLUMNS} FROM notices n WHERE n.id = m.notice_id) summary
  ) AS notice
  FROM private.watch_matches m JOIN private.watches w ON w.id = m.watch_id
  WHERE w.id = $1 AND ${IS_RELEASED}`;

/** The oldest first. */
export function pendingEvents(sql: Sql, watchId: number, limit: number): Promise<WatchEvent[]> {
  return rows(sql, `${RELEASED_EVENTS} AND m.pending ORDER BY m.id LIMIT $2`, [watchId, limit]);
}

/** The newest first. */
export function latestEvents(sql: Sql, watchId: number, limit: number): Promise<WatchEvent[]> {
  return rows(sql, `${RELEASED_EVENTS} ORDER BY m.id DESC LIMIT $2`, [watchId, limit]);
}
