import { firstRow, rows } from '../database.ts';
import type { PageJob } from '../queues.ts';
import type { Store } from '../store.ts';

const MOST_WAITING = 500;
/** How long after it was sent a job counts as lost. Sending one twice is harmless. */
const LOST_AFTER_SECONDS = { idleQueue: 2, busyQueue: 300 };

const UNSENT = `SELECT id FROM pages
  WHERE state = 'extracting' AND (queued_at IS NULL OR queued_at < now() - make_interval(secs => $1))
  ORDER BY backfill, queued_at NULLS FIRST`;

/** Enqueues pages that wait for extraction and have no job. To ask for one, set state 'extracting' and queued_at null. */
export async function dispatchExtraction({ pool, queues }: Store): Promise<void> {
  if (!(await firstRow(pool, `${UNSENT} LIMIT 1`, [LOST_AFTER_SECONDS.idleQueue]))) return;
  const inHand = await queues.all.extract.getJobCountByTypes('waiting', 'prioritized', 'active');
  if (inHand >= MOST_WAITING) return;
  const jobs = await rows<PageJob & { priority: number }>(
    pool,
    `UPDATE pages SET queued_at = now()
     WHERE id = ANY(ARRAY(${UNSENT} LIMIT $2 FOR UPDATE SKIP LOCKED))
     RETURNING id AS "pageId", (SELECT host FROM sites WHERE id = site_id) AS site, url,
       CASE WHEN backfill THEN 5 ELSE 1 END AS priority`,
    [LOST_AFTER_SECONDS[inHand === 0 ? 'idleQueue' : 'busyQueue'], MOST_WAITING - inHand],
  );
  await queues.enqueue('extract', jobs);
}
