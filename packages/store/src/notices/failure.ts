import { shorten } from '@bidmine/core/values/text';
import { firstRow, type Sql } from '../database.ts';

/** Counts a try at extracting a page, and says whether the page has now failed, having had `tries` of them. */
export async function recordFailedTry(sql: Sql, pageId: number, reason: string, tries: number): Promise<boolean> {
  const page = await firstRow<{ state: string }>(
    sql,
    `UPDATE pages SET attempts = attempts + 1, error = $2,
       state = CASE WHEN attempts + 1 >= $3 THEN 'failed' ELSE 'extracting' END
     WHERE id = $1 AND state IN ('extracting', 'failed', 'done') RETURNING state`,
    [pageId, shorten(reason.replaceAll('\0', ''), 500), tries],
  );
  return page?.state !== 'extracting';
}

/** A page whose snapshots were deleted keeps the record that it has. */
export async function settleWithoutSnapshot(sql: Sql, pageId: number): Promise<void> {
  await sql.query(
    `UPDATE pages p SET error = 'its snapshot is no longer kept, so it cannot be extracted again',
       state = CASE WHEN EXISTS (SELECT FROM notices WHERE page_id = p.id) THEN 'done' ELSE 'failed' END
     WHERE id = $1 AND state = 'extracting' AND NOT EXISTS (SELECT FROM snapshots WHERE id = p.snapshot_id)`,
    [pageId],
  );
}
