import { promisify } from 'node:util';
import { gzip, gzipSync } from 'node:zlib';
import type { Pool } from 'pg';
import { sharedWrite } from '../batches.ts';
import { rows, type Sql } from '../database.ts';
import { storableJson } from '../notices/storable.ts';
import type { ClaimedPage } from './claim.ts';

export interface NewSnapshot {
  url: string;
  contentType?: string;
  bytes: Buffer;
  fingerprint: string;
  /** A better title than the list gave, for a body that may have none. */
  headline?: string;
}

type Page = Pick<ClaimedPage, 'id' | 'role'>;
type Compressed = Omit<NewSnapshot, 'bytes'> & { pageId: number; isFile: boolean; gzipped: Buffer };

/** Up to this, compressing takes less than handing it to another thread. */
const SMALL_PAGE_BYTES = 2 ** 18;
const COMPRESSION = { level: 3 };

const compressed = ({ id, role }: Page, { url, contentType, fingerprint, headline }: NewSnapshot, gzipped: Buffer) =>
  ({
    pageId: id,
    isFile: role === 'attachment',
    url,
    contentType,
    fingerprint,
    headline,
    gzipped,
  }) satisfies Compressed;

/** The bodies travel end to end in one binary value, where an array of them would be spelt out in hexadecimal. */
async function insertSnapshots(sql: Sql, batch: readonly Compressed[], condition: string) {
  const distinct = [...new Map(batch.map((snapshot) => [snapshot.pageId, snapshot])).values()];
  let end = 0;
  const given = distinct.map(({ gzipped: { length }, ...rest }) => ({
    ...rest,
    length,
    start: (end += length) - length,
  }));
  const saved = await rows<{ id: number }>(
    sql,
    `WITH claimed AS (
       SELECT page.*, given.*
       FROM json_to_recordset($1) AS given ("pageId" bigint, url text, "contentType" text, fingerprint text,
                                            headline text, "isFile" boolean, start integer, length integer),
         LATERAL (SELECT site_id, priority FROM pages WHERE id = "pageId" AND state = 'queued' ${condition}) AS page
     ),
     snapshot AS (
       INSERT INTO snapshots (page_id, url, content_type, fingerprint, body)
       SELECT "pageId", url, "contentType", fingerprint, substr($2::bytea, start + 1, length) FROM claimed
       RETURNING id, page_id
     ),
     file AS (
       INSERT INTO private.files_to_read (page_id, site_id, snapshot_id, priority)
       SELECT page_id, site_id, snapshot.id, priority FROM claimed JOIN snapshot ON page_id = "pageId" WHERE "isFile"
       ON CONFLICT (page_id) DO UPDATE SET snapshot_id = excluded.snapshot_id
     )
     UPDATE pages SET (state, label, link_title) = (
         SELECT CASE WHEN "isFile" THEN 'done' ELSE 'extracting' END, CASE WHEN "isFile" THEN 'other' ELSE 'detail' END,
           coalesce(headline, link_title)
         FROM claimed WHERE "pageId" = pages.id),
       snapshot_id = (SELECT id FROM snapshot WHERE page_id = pages.id),
       walk = NULL, error = NULL, attempts = 0, due_at = NULL, queued_at = NULL, fetched_at = now()
     WHERE id = ANY(ARRAY(SELECT page_id FROM snapshot)) RETURNING id`,
    [storableJson(given), Buffer.concat(distinct.map(({ gzipped }) => gzipped))],
  );
  return batch.map(({ pageId }) => saved.some(({ id }) => id === pageId));
}

/** Keeps a notice's bytes for extraction, or an attachment's for reading. Of two workers, only the first does. */
export async function saveSnapshot(sql: Sql, page: Page, snapshot: NewSnapshot): Promise<void> {
  const gzipped = await promisify(gzip)(snapshot.bytes, COMPRESSION);
  await insertSnapshots(sql, [compressed(page, snapshot, gzipped)], 'FOR NO KEY UPDATE');
}

const HAS_NO_NAMESAKE = `AND NOT EXISTS (
  SELECT FROM pages other
  WHERE other.site_id = pages.site_id AND md5(other.link_title) = ANY(ARRAY[md5(pages.link_title), md5(headline)])
    AND other.id <> pages.id OFFSET 0)`;

const insertWithOthers = sharedWrite({ quietMs: 20, longestMs: 150 }, (pool, batch: readonly Compressed[]) =>
  insertSnapshots(pool, batch, `${HAS_NO_NAMESAKE} FOR NO KEY UPDATE SKIP LOCKED`),
);

/** The quick way for the usual notice: a small page, whose title no other of its site has. Says whether it was kept. */
export async function saveUsualSnapshot(pool: Pool, page: Page, snapshot: NewSnapshot): Promise<boolean> {
  if (snapshot.bytes.length > SMALL_PAGE_BYTES) return false;
  return (await insertWithOthers(pool, compressed(page, snapshot, gzipSync(snapshot.bytes, COMPRESSION)))) ?? false;
}
