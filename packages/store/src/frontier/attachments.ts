import { normaliseUrl, requestKey } from '@bidmine/core/structure';
import type { Sql } from '../database.ts';
import { storableJson } from '../notices/storable.ts';
import type { SavedNotice } from '../notices/rows.ts';
import { PRIORITY } from './page.ts';

/** Downloads pause while a site has so many files to be read, so that unread bytes do not fill the disk. */
const MOST_UNREAD = 20;

/** Has notices' attachments fetched. One that a record depends on has the subject `tender`. */
export async function addAttachments(sql: Sql, saved: SavedNotice[]): Promise<void> {
  const files = saved.flatMap(({ notice, attachmentsToFetch, needsAttachments }) =>
    attachmentsToFetch.flatMap(({ name, url }) => {
      const address = normaliseUrl(url);
      // Two notices may attach the same file, and each needs it as its own child.
      const key = address && `${requestKey({ url: address })}:${notice.page_id}`;
      return key ? { key, url, name, parent: notice.page_id, needed: needsAttachments } : [];
    }),
  );
  if (files.length === 0) return;
  await sql.query(
    `INSERT INTO pages AS old (site_id, key, url, role, parent_id, link_title, link_subject, backfill, priority)
     SELECT site_id, file.key, file.url, 'attachment', parent, name,
       CASE WHEN needed THEN 'tender' ELSE 'unknown' END, backfill,
       ${PRIORITY.lastFile} - needed::int - (NOT backfill AND first_seen_at > now() - interval '2 days')::int
     FROM ROWS FROM (json_to_recordset($1) AS (key text, url text, name text, parent bigint, needed boolean))
       WITH ORDINALITY AS file (key, url, name, parent, needed, place)
     JOIN pages ON id = parent ORDER BY parent, place
     ON CONFLICT (site_id, key) DO UPDATE SET url = excluded.url WHERE old.url <> excluded.url`,
    [storableJson([...new Map(files.map((file) => [file.key, file])).values()])],
  );
}

const waits = (priorities: string) =>
  `(EXISTS (SELECT FROM pages WHERE site_id = open_site.id AND state = 'queued' AND priority ${priorities})
    OR EXISTS (SELECT FROM pages WHERE site_id = open_site.id AND state = 'pending' AND priority ${priorities} AND due_at <= now()))`;

/**
 * The next download of each `open_site`, which has one at a time. Files wait for every page, except that those which
 * new notices depend on do not wait for history. It is chosen before it is locked, or two dispatchers would take one each.
 */
export const DUE_FILES = `
  SELECT file.id FROM open_site, LATERAL (
    SELECT id FROM pages WHERE state = 'pending' AND due_at <= now() AND id = (
      SELECT id FROM pages
      WHERE site_id = open_site.id AND state = 'pending' AND due_at <= now()
        AND priority BETWEEN ${PRIORITY.firstFile}
          AND CASE WHEN ${waits(`< ${PRIORITY.firstFile}`)} THEN ${PRIORITY.firstFile} ELSE ${PRIORITY.lastFile} END
      ORDER BY priority, due_at, id LIMIT 1)
    FOR UPDATE SKIP LOCKED
  ) AS file
  WHERE CASE WHEN EXISTS (SELECT FROM pages WHERE site_id = open_site.id AND state = 'pending' AND priority >= ${PRIORITY.firstFile})
    THEN NOT ${waits(`< ${PRIORITY.history}`)}
      AND NOT EXISTS (SELECT FROM pages WHERE site_id = open_site.id AND state = 'queued' AND priority >= ${PRIORITY.firstFile})
      AND NOT EXISTS (SELECT FROM private.files_to_read WHERE site_id = open_site.id OFFSET ${MOST_UNREAD - 1}) END`;

/** Leaves a site's downloads alone for a while. Its notices go on. */
export async function putOffDownloads(sql: Sql, siteId: number, until: Date, reason: string): Promise<void> {
  await sql.query(
    `UPDATE pages SET due_at = $2, error = $3 WHERE id = ANY(ARRAY(
       SELECT id FROM pages WHERE site_id = $1 AND state = 'pending' AND priority >= ${PRIORITY.firstFile} AND due_at < $2
       FOR UPDATE SKIP LOCKED))`,
    [siteId, until, reason],
  );
}

/** After a change of the settings that kept them from being fetched. */
export async function retryDownloads(sql: Sql, siteId: number): Promise<void> {
  await sql.query(
    `UPDATE pages SET state = 'pending', due_at = now(), attempts = 0, error = NULL
     WHERE site_id = $1 AND role = 'attachment' AND state IN ('failed', 'skipped')`,
    [siteId],
  );
}
