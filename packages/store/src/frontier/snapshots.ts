import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { togetherOrAlone, type IfLocked } from '../batches.ts';
import { rows, type Sql } from '../database.ts';
import { storableJson } from '../notices/storable.ts';
import type { ClaimedPage } from './claim.ts';

export interface Snapshot {
  url: string;
  contentType?: string;
  bytes: Buffer;
  fingerprint: string;
  /** A better title than the list gave, for a body that may have none. */
  headline?: string;
}

/** Keeps a notice's or an attachment's bytes, and marks the notice for extraction. Of two workers, only the first does. */
export type SaveSnapshot = (page: Pick<ClaimedPage, 'id' | 'role'>, snapshot: Snapshot) => Promise<void>;

type Compressed = Omit<Snapshot, 'bytes'> & { pageId: number; isFile: boolean; gzipped: Buffer };

const LARGEST_BATCHED_BYTES = 2 ** 18;
const compress = promisify(gzip);

/** The bodies travel end to end in one binary value, where an array of them would be spelt out in hexadecimal. */
async function insertSnapshots(sql: Sql, batch: readonly Compressed[], ifLocked: IfLocked) {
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
         LATERAL (SELECT parent_id FROM pages WHERE id = "pageId" AND state = 'queued'
                  FOR NO KEY UPDATE ${ifLocked}) AS page
     ),
     snapshot AS (
       INSERT INTO snapshots (page_id, url, content_type, fingerprint, body)
       SELECT "pageId", url, "contentType", fingerprint, substr($2::bytea, start + 1, length) FROM claimed
       RETURNING id, page_id
     ),
     notice AS (
       UPDATE pages SET state = 'extracting', queued_at = NULL, attempts = 0
       WHERE id = (SELECT parent_id FROM claimed WHERE "isFile")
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
  return batch.map(({ pageId }) => saved.find(({ id }) => id === pageId));
}

export function openSnapshots(sql: Sql): SaveSnapshot {
  const insert = togetherOrAlone((batch: readonly Compressed[], ifLocked) => insertSnapshots(sql, batch, ifLocked));
  return async ({ id: pageId, role }, { url, contentType, bytes, fingerprint, headline }) => {
    const isFile = role === 'attachment';
    const gzipped = await compress(bytes, { level: 3 });
    const snapshot = { pageId, url, contentType, fingerprint, headline, isFile, gzipped };
    // An attachment may have to wait for its notice's row.
    const goesAlone = isFile || gzipped.length > LARGEST_BATCHED_BYTES;
    await (goesAlone ? insertSnapshots(sql, [snapshot], '') : insert(snapshot));
  };
}
