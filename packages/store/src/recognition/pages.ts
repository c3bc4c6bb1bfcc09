import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import type { PageRequest, Reply } from '@bidmine/core/page';
import { firstRow, rows, type Sql } from '../database.ts';
import { storableJson } from '../notices/storable.ts';

const MOST_NAMESAKES = 2000;
const MOST_RENEWED_TRIES = 3;

/** A known page that was linked to by the same words as another. */
export interface Namesake {
  id: number;
  key: string;
  url: string;
  request: PageRequest | null;
  parentId: number | null;
  title: string;
  day: string | null;
  /** Of its latest snapshot, if it has one. */
  fingerprint: string | null;
}

/** The newest first. Repeats are left out. */
export const namesakes = (sql: Sql, siteId: number, titles: string[]): Promise<Namesake[]> =>
  rows(
    sql,
    `SELECT id, key, url, request, parent_id AS "parentId", link_title AS title, left(link_date, 10) AS day,
       (SELECT fingerprint FROM snapshots WHERE id = snapshot_id) AS fingerprint
     FROM pages
     WHERE site_id = $1 AND md5(link_title) = ANY(ARRAY(SELECT md5(title) FROM jsonb_array_elements_text($2) AS title))
       AND NOT EXISTS (SELECT FROM private.repeated_pages WHERE page_id = pages.id)
     ORDER BY id DESC LIMIT ${MOST_NAMESAKES}`,
    [siteId, storableJson(titles)],
  );

/** Those of some keys that are a page's, each with itself or, for a repeat, with its original's. */
export async function originalKeys(sql: Sql, siteId: number, keys: string[]): Promise<Map<string, string>> {
  const found = await rows<{ key: string; original: string }>(
    sql,
    `SELECT pages.key, coalesce(original.key, pages.key) AS original
     FROM pages LEFT JOIN private.repeated_pages ON page_id = pages.id LEFT JOIN pages AS original ON original.id = original_id
     WHERE pages.site_id = $1 AND pages.key = ANY($2)`,
    [siteId, keys],
  );
  return new Map(found.map(({ key, original }) => [key, original]));
}

/** The title and day that a list first gave at these keys. A project's page has many rows, and is left out. */
export const rowsShownBefore = (sql: Sql, siteId: number, listId: number, keys: string[]) =>
  rows<Pick<Namesake, 'key' | 'title' | 'day'>>(
    sql,
    `SELECT key, link_title AS title, left(link_date, 10) AS day
     FROM unnest($3::text[]) AS wanted, LATERAL (SELECT * FROM pages WHERE site_id = $1 AND key = wanted LIMIT 1) AS page
     WHERE parent_id = $2 AND role = 'entry' AND link_title IS NOT NULL AND project_rows IS NULL`,
    [siteId, listId, keys],
  );

export async function snapshotOfPage(sql: Sql, pageId: number): Promise<(Reply & { url: string }) | undefined> {
  const stored = await firstRow<{ url: string; contentType: string | null; body: Buffer }>(
    sql,
    `SELECT url, content_type AS "contentType", body FROM snapshots WHERE id = (SELECT snapshot_id FROM pages WHERE id = $1)`,
    [pageId],
  );
  if (!stored) return undefined;
  return { url: stored.url, contentType: stored.contentType ?? undefined, bytes: await promisify(gunzip)(stored.body) };
}

/** In each list that showed the repeat, the original takes its place. */
export async function markRepeat(sql: Sql, pageId: number, originalId: number): Promise<void> {
  await sql.query('INSERT INTO private.repeated_pages VALUES ($1, $2) ON CONFLICT DO NOTHING', [pageId, originalId]);
  await sql.query(
    `WITH repeated AS (
       DELETE FROM private.list_rows USING lists JOIN pages USING (site_id)
       WHERE pages.id = $1 AND list_id = lists.page_id AND list_rows.key = pages.key RETURNING list_rows.*
     ),
     replaced AS (
       INSERT INTO private.list_rows (list_id, key, seen_at, found_in, shown_in)
       SELECT list_id, (SELECT key FROM pages WHERE id = $2), seen_at, found_in, shown_in FROM repeated
       ON CONFLICT DO NOTHING RETURNING list_id
     )
     UPDATE private.accounts SET seen = seen - 1
     WHERE list_id IN (SELECT list_id FROM repeated EXCEPT SELECT list_id FROM replaced)`,
    [pageId, originalId],
  );
}

/**
 * Gives known pages the addresses that the page `fromId` now links to them by, since the old ones may have run out, and
 * has those tried again that failed. A list keeps the address that it is known by, and heeds only the page that led to it.
 */
export async function renewAddresses(
  sql: Sql,
  siteId: number,
  fromId: number,
  renewed: { key: string; url: string | null; request?: PageRequest }[],
): Promise<void> {
  if (renewed.length === 0) return;
  const hasFailed = `snapshot_id IS NULL AND attempts < ${MOST_RENEWED_TRIES} AND (state = 'failed'
    OR state = 'done' AND EXISTS (SELECT FROM lists WHERE page_id = id AND fault IS NOT NULL))`;
  await sql.query(
    `UPDATE pages SET url = CASE WHEN role = 'entry' THEN coalesce(given.url, pages.url) ELSE pages.url END,
       request = CASE WHEN role = 'entry' THEN given.request ELSE jsonb_build_object('url', given.url) END,
       state = CASE WHEN ${hasFailed} THEN 'pending' ELSE state END,
       due_at = CASE WHEN ${hasFailed} THEN now() ELSE due_at END
     FROM jsonb_to_recordset($3) AS given (key text, url text, request jsonb)
     WHERE site_id = $1 AND pages.key = given.key
       AND (role = 'entry' AND (coalesce(given.url, pages.url), given.request) IS DISTINCT FROM (pages.url, pages.request)
         OR role = 'column' AND parent_id = $2 AND given.url <> coalesce(pages.request->>'url', pages.url))`,
    [siteId, fromId, storableJson(renewed)],
  );
}
