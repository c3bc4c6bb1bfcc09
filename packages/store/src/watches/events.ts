import type { ChinaTime, NoticeType, Yuan } from '@bidmine/core/record';
import { rows, type Sql } from '../database.ts';
import { IS_RELEASED } from './watch.ts';
import type WORDING from './wording.json';

interface NoticeSummary {
  id: number;
  url: string;
  title: string | null;
  noticeType: NoticeType | null;
  projectId: number | null;
  projectName: string | null;
  projectNumber: string | null;
  buyer: string | null;
  province: string | null;
  city: string | null;
  budget: Yuan | null;
  ceilingPrice: Yuan | null;
  awardAmount: Yuan | null;
  winners: string[];
  publishedAt: ChinaTime | null;
  bidDeadline: ChinaTime | null;
}

interface HealthChange {
  id: number;
  host: string;
  health: keyof typeof WORDING.en.health;
  reason: string | null;
}

/** One match, as the plain webhook sends it. It has a notice or a site; a test has neither. */
export interface WatchEvent {
  id: number;
  matchedAt: Date;
  notice: NoticeSummary | null;
  site: HealthChange | null;
}

const chinaTime = (column: string) =>
  `to_char(${column} AT TIME ZONE interval '+08:00',
     CASE WHEN '${column}' = ANY(day_only) THEN 'YYYY-MM-DD' ELSE 'YYYY-MM-DD"T"HH24:MI:SS+08:00' END)`;

const RELEASED_EVENTS = `SELECT m.id, m.matched_at AS "matchedAt", m.site, (
    SELECT to_json(summary) FROM (
      SELECT id, url, title, notice_type AS "noticeType", project_id AS "projectId", project_name AS "projectName",
        project_number AS "projectNumber", buyer, province, city, budget, ceiling_price AS "ceilingPrice",
        award_amount AS "awardAmount",
        ARRAY(SELECT DISTINCT unnest(suppliers) FROM awards WHERE notice_id = m.notice_id) AS winners,
        ${chinaTime('published_at')} AS "publishedAt", ${chinaTime('bid_deadline')} AS "bidDeadline"
      FROM notices WHERE id = m.notice_id
    ) summary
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
