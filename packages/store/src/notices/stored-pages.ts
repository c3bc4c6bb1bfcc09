import { rows, type Sql } from '../database.ts';

const BATCH_SIZE = 500;

/** The ids of the pages that were stored as notices, a batch at a time. */
export async function* extractablePages(
  sql: Sql,
  { siteId, onlyFailed = false }: { siteId?: number; onlyFailed?: boolean },
): AsyncGenerator<number[]> {
  for (let after = 0; ;) {
    const pages = await rows<{ id: number }>(
      sql,
      `SELECT id FROM pages
       WHERE id > $1 AND role <> 'attachment' AND snapshot_id IS NOT NULL
         AND ($2::integer IS NULL OR site_id = $2) AND (NOT $3 OR state = 'failed')
       ORDER BY id LIMIT ${BATCH_SIZE}`,
      [after, siteId, onlyFailed],
    );
    const last = pages.at(-1);
    if (!last) return;
    yield pages.map(({ id }) => id);
    after = last.id;
  }
}
