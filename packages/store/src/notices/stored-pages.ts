import { rows, type Sql } from '../database.ts';

const PAGE_SIZE = 500;

/** The pages that have a notice, or failed to give one, a batch at a time. */
export async function* extractablePages(sql: Sql, siteId: number | undefined): AsyncGenerator<number[]> {
  for (let after = 0; ;) {
    const pages = await rows<{ id: number }>(
      sql,
      `SELECT id FROM pages
       WHERE id > $1 AND ($2::integer IS NULL OR site_id = $2) AND role <> 'attachment' AND snapshot_id IS NOT NULL
       ORDER BY id LIMIT ${PAGE_SIZE}`,
      [after, siteId],
    );
    const last = pages.at(-1);
    if (!last) return;
    yield pages.map(({ id }) => id);
    after = last.id;
  }
}
