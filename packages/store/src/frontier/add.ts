import { urlPattern } from '@bidmine/core/structure';
import { firstRow, rows, type Sql } from '../database.ts';
import { storableJson } from '../notices/storable.ts';
import { adoptFormerAddresses } from './former-addresses.ts';
import { PRIORITY, type NewPage } from './page.ts';

const INSERT_PAGES = `
  INSERT INTO pages AS old (site_id, key, url, request, role, priority, parent_id, node_id, depth, link_title,
                            link_date, link_subject, backfill, walk)
  SELECT $1, key, url, request, role, priority, "parentId",
         (SELECT id FROM url_nodes WHERE site_id = $1 AND pattern = page.pattern),
         coalesce(depth, 0), title, date, coalesce(subject, 'unknown'), coalesce(backfill, false), walk
  FROM jsonb_to_recordset($2) AS page (key text, url text, request jsonb, role text, priority smallint,
    "parentId" bigint, pattern text, depth integer, title text, date text, subject text, backfill boolean, walk jsonb)`;

/** Serialises the transactions that add to one site's frontier, whose rows overlap in any order. */
export async function lockFrontier(sql: Sql, siteId: number): Promise<void> {
  await sql.query('SELECT FROM private.site_settings WHERE site_id = $1 FOR NO KEY UPDATE', [siteId]);
}

/** Places the pages in the URL tree; returns them as the parameter of INSERT_PAGES. */
async function placeInTree(sql: Sql, siteId: number, pages: NewPage[]): Promise<string> {
  await adoptFormerAddresses(sql, siteId, pages);
  const distinct = new Map(pages.toReversed().map((page) => [page.key, page]));
  const placed = [...distinct.values()].toReversed().map((page) => ({ ...page, pattern: urlPattern(page.url) }));
  await sql.query(
    `INSERT INTO url_nodes (site_id, pattern)
     SELECT $1, fresh FROM jsonb_array_elements_text($2) AS fresh
     WHERE NOT EXISTS (SELECT FROM url_nodes WHERE site_id = $1 AND pattern = fresh)
     ON CONFLICT DO NOTHING`,
    [siteId, storableJson([...new Set(placed.map(({ pattern }) => pattern))].sort())],
  );
  return storableJson(placed);
}

/** Adds the pages that are new, and returns them. */
export async function addPages(sql: Sql, siteId: number, pages: NewPage[]): Promise<Pick<NewPage, 'role' | 'date'>[]> {
  if (pages.length === 0) return [];
  return rows(sql, `${INSERT_PAGES} ON CONFLICT DO NOTHING RETURNING role, link_date AS date`, [
    siteId,
    await placeInTree(sql, siteId, pages),
  ]);
}

/**
 * Adds a list's main rows, and returns how many are new to the site. A row knows more than a sidebar did, so it
 * replaces what is known of a row that has no snapshot yet, and has one that was turned down judged again.
 */
export async function addRows(sql: Sql, siteId: number, listed: NewPage[]): Promise<number> {
  if (listed.length === 0) return 0;
  const written = await rows<{ inserted: boolean }>(
    sql,
    `${INSERT_PAGES}
     ON CONFLICT (site_id, key) DO UPDATE SET
       role = 'entry', request = coalesce(excluded.request, old.request), parent_id = excluded.parent_id,
       link_title = excluded.link_title, link_date = coalesce(excluded.link_date, old.link_date),
       link_subject = CASE WHEN old.link_subject = 'tender' THEN 'tender' ELSE excluded.link_subject END,
       priority = excluded.priority, due_at = now(), attempts = 0,
       state = CASE WHEN old.state = 'queued' THEN 'queued' ELSE 'pending' END
     WHERE old.snapshot_id IS NULL
       AND (old.role = 'entry' OR old.role = 'column' AND old.state IN ('pending', 'skipped') AND old.label IS NULL)
       AND (old.role = 'column'
         OR old.priority = ${PRIORITY.aside} AND old.state IN ('pending', 'skipped')
         OR old.request IS NULL AND excluded.request IS NOT NULL
         OR old.state = 'failed' AND old.request <> excluded.request
         OR old.link_subject <> 'tender' AND excluded.link_subject = 'tender' AND old.state <> 'failed')
     RETURNING xmax = 0 AS inserted`,
    [siteId, await placeInTree(sql, siteId, listed)],
  );
  const added = written.filter(({ inserted }) => inserted).length;
  if (added < listed.length) await reopenChanged(sql, siteId, listed);
  return added;
}

/** A new row for a project's page means a new tab there, and a row that holds its notice may have been edited. */
async function reopenChanged(sql: Sql, siteId: number, listed: NewPage[]): Promise<void> {
  await sql.query(
    `UPDATE pages SET state = 'pending', due_at = now(), attempts = 0, priority = ${PRIORITY.newNotice},
       request = CASE WHEN listed.request ? 'given' THEN listed.request ELSE pages.request END,
       project_rows = CASE WHEN project_rows IS NOT NULL THEN project_rows || concat(title, date) END
     FROM jsonb_to_recordset($2) AS listed (key text, title text, date text, request jsonb)
     WHERE site_id = $1 AND pages.key = listed.key AND state = 'done'
       AND (concat(title, date) <> ALL(project_rows) OR pages.request->>'given' <> listed.request->>'given')`,
    [siteId, storableJson(listed)],
  );
}

/** Whether a page, other than the one in hand, waits to carry a reading on. */
export async function isOnWalk(sql: Sql, siteId: number, key: string, fromId: number): Promise<boolean> {
  const query = `SELECT FROM pages
    WHERE site_id = $1 AND key = $2 AND id <> $3 AND state IN ('pending', 'queued') AND walk ? 'listId'`;
  return (await rows(sql, query, [siteId, key, fromId])).length > 0;
}

/** Has a page fetched, whether or not it is known, and returns its id. A plain refresh displaces no walk that waits there. */
export async function requestPage(sql: Sql, siteId: number, page: NewPage): Promise<number> {
  const keepsWalk = `old.state IN ('pending', 'queued') AND old.walk IS NOT NULL
    AND (excluded.walk IS NULL OR excluded.walk = '{"kind": "refresh"}')`;
  const written = await firstRow<{ id: number }>(
    sql,
    `${INSERT_PAGES}
     ON CONFLICT (site_id, key) DO UPDATE SET
       walk = CASE WHEN ${keepsWalk} THEN old.walk ELSE excluded.walk END,
       role = CASE WHEN excluded.role = 'start' OR old.role IN ('entry', 'paging') THEN excluded.role ELSE old.role END,
       request = excluded.request, due_at = now(), attempts = 0,
       priority = CASE WHEN old.state = 'queued' THEN old.priority ELSE excluded.priority END,
       state = CASE WHEN old.state = 'queued' THEN 'queued' ELSE 'pending' END
     RETURNING id`,
    [siteId, await placeInTree(sql, siteId, [page])],
  );
  return written!.id;
}

/** Has rows' notices fetched again, to see whether they changed. One that another list has just rechecked is left. */
export async function recheckRows(sql: Sql, siteId: number, keys: string[]): Promise<void> {
  await sql.query(
    `UPDATE pages SET state = 'pending', due_at = now(), attempts = 0, priority = ${PRIORITY.history}
     WHERE site_id = $1 AND key = ANY($2) AND role = 'entry'
       AND (state = 'failed' AND snapshot_id IS NULL OR state = 'done' AND fetched_at < now() - interval '1 hour')`,
    [siteId, keys],
  );
}

export async function noteSkippedLinks(sql: Sql, siteId: number, links: { url: string; reason: string }[]) {
  if (links.length === 0) return;
  await sql.query(
    `INSERT INTO skipped_links (site_id, key, url, reason)
     SELECT $1, md5(url), url, reason FROM jsonb_to_recordset($2) AS link (url text, reason text)
     ON CONFLICT DO NOTHING`,
    [siteId, storableJson(links)],
  );
}
