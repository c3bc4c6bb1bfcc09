import { rows, type Sql } from '../database.ts';
import { DUE_FILES } from './attachments.ts';
import { PRIORITY } from './page.ts';

/** A lower priority goes first. */
export interface DuePage {
  pageId: number;
  site: string;
  url: string;
  priority: number;
}

/** How many pages of a site with no pace are claimed before their turn. Twice as many are queued. */
export const CLAIMED_AHEAD = { forEachRequest: 16, most: 128 };

const RETURNING_JOB = `RETURNING pages.id AS "pageId", pages.url, pages.priority,
  (SELECT host FROM sites WHERE id = pages.site_id) AS site`;

/**
 * Marks due pages as queued, of the given sites or of all. Each site may have only a few jobs in each queue, so sites take
 * turns, a slow one holds up no other, and a new notice never waits behind a queue of backfill.
 */
export function takeDuePages(sql: Sql, siteIds: number[] | null): Promise<DuePage[]> {
  // In a subquery, the ids are hidden from the planner, so that it plans only once.
  return rows(
    sql,
    `WITH open_site AS MATERIALIZED (
       SELECT sites.id,
         2 * CASE WHEN settings->>'delayMs' = '0'
           THEN least(${CLAIMED_AHEAD.forEachRequest} * coalesce((settings->>'concurrency')::int, 8), ${CLAIMED_AHEAD.most})
           ELSE 1 END AS room,
         EXISTS (SELECT FROM pages WHERE site_id = sites.id AND state = 'queued' AND priority < ${PRIORITY.aside})
           OR EXISTS (SELECT FROM pages WHERE site_id = sites.id AND state = 'pending'
                        AND priority < ${PRIORITY.aside} AND due_at <= now()) AS busy
       FROM sites JOIN private.site_settings ON site_id = sites.id
       WHERE NOT paused AND coalesce(sites.id = ANY((SELECT $1::int[])::int[]), true)
         AND NOT EXISTS (SELECT FROM private.hosts WHERE host = sites.host AND resting_until > now())
     )
     UPDATE pages SET state = 'queued', queued_at = now()
     WHERE id = ANY(ARRAY(
       SELECT due.id
       FROM open_site,
         LATERAL (VALUES (${PRIORITY.refresh}, ${PRIORITY.refresh}),
                         (${PRIORITY.refresh + 1}, ${PRIORITY.aside} - busy::int)) AS lane (first, last),
         LATERAL (
           SELECT id FROM pages
           WHERE site_id = open_site.id AND state = 'pending' AND priority BETWEEN first AND last AND due_at <= now()
           ORDER BY priority, due_at
           LIMIT greatest(0, room - (SELECT count(*) FROM pages WHERE site_id = open_site.id AND state = 'queued'
                                       AND priority BETWEEN first AND last))
           FOR UPDATE SKIP LOCKED
         ) AS due) || ARRAY(${DUE_FILES}))
     ${RETURNING_JOB}`,
    [siteIds],
  );
}

/** Pages queued so long ago that their jobs may have been lost. */
export function takeLostPages(sql: Sql): Promise<DuePage[]> {
  return rows(
    sql,
    `UPDATE pages SET queued_at = now()
     WHERE id = ANY(ARRAY(SELECT id FROM pages WHERE state = 'queued' AND queued_at < now() - interval '10 seconds'
                          FOR UPDATE SKIP LOCKED))
     ${RETURNING_JOB}`,
  );
}

/** Gives another try to failed pages whose fault may have passed. */
export async function reviveFailedPages(sql: Sql): Promise<void> {
  await sql.query(
    `UPDATE pages SET state = 'pending' WHERE state = 'failed' AND snapshot_id IS NULL AND due_at <= now()`,
  );
}
