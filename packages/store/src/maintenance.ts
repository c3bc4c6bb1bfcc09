import type { Store } from './store.ts';

const BATCH_ROWS = 200;
/** One call does a bounded share of a large backlog. */
const MOST_BATCHES = 100;

/** An attachment is extracted with the page that links to it, so it waits for that page too. */
const DELETE_OLD_SNAPSHOTS = `
  DELETE FROM snapshots WHERE id = ANY (ARRAY(
    SELECT id FROM snapshots s
    WHERE fetched_at < now() - $1 * interval '1 day'
      AND NOT EXISTS (
        SELECT FROM pages p LEFT JOIN pages parent ON p.role = 'attachment' AND parent.id = p.parent_id
        WHERE p.id = s.page_id AND p.snapshot_id = s.id AND (p.state <> 'done' OR parent.state <> 'done')
      )
      AND NOT EXISTS (SELECT FROM corrections c JOIN pages p ON p.id = c.page_id WHERE p.snapshot_id = s.id)
    ORDER BY fetched_at LIMIT ${BATCH_ROWS}
    FOR UPDATE SKIP LOCKED
  ))`;

/**
 * Deletes snapshots past their retention, except those that have yet to become a record or are a correction's example. Safe in several processes at
 * once. Workers trim finished jobs, and the embedded database vacuums itself.
 */
export async function maintain({ pool, snapshotDays }: Store): Promise<{ deletedSnapshots: number }> {
  let deletedSnapshots = 0;
  for (let batch = 0; snapshotDays !== undefined && batch < MOST_BATCHES; batch++) {
    const { rowCount } = await pool.query(DELETE_OLD_SNAPSHOTS, [snapshotDays]);
    deletedSnapshots += rowCount ?? 0;
    if (rowCount !== BATCH_ROWS) break;
  }
  return { deletedSnapshots };
}
