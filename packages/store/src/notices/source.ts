import type { Correction, FieldWrapper } from '@bidmine/core/wrapper/overlay';
import { rows, type Sql } from '../database.ts';

export interface Snapshot {
  url: string;
  contentType: string | null;
  gzipped: Uint8Array;
}

/** All that is needed to extract one page. */
export interface Source extends Snapshot {
  pageId: number;
  siteId: number;
  /** The address that a person can open; `url` is where the bytes came from. */
  pageUrl: string;
  state: string;
  /** Changes with every write to the page's row, so a newer snapshot or request cannot go unnoticed. */
  version: string;
  linkTitle: string | null;
  linkDate: string | null;
  encoding: string | null;
  dictionary: string | null;
  wrapper: unknown;
  /** Of its node in the URL tree. */
  pattern: string | null;
  nodeWrappers: (FieldWrapper & { predatesPage: boolean })[];
  corrections: Correction[];
  attachments: (Snapshot & { name: string })[];
}

/** Leaves out a page that is gone, or has no snapshot. */
export async function loadSources(sql: Sql, pageIds: readonly number[]): Promise<Source[]> {
  const pages = await rows<Omit<Source, 'attachments'> & { hasAttachments: boolean }>(
    sql,
    `SELECT p.id AS "pageId", p.site_id AS "siteId", p.url AS "pageUrl", p.state, p.xmin::text AS version,
       p.link_title AS "linkTitle", p.link_date AS "linkDate",
       s.url, s.content_type AS "contentType", s.body AS gzipped,
       settings ->> 'encoding' AS encoding, settings ->> 'dictionary' AS dictionary, settings -> 'wrapper' AS wrapper,
       (SELECT pattern FROM url_nodes WHERE id = p.node_id),
       (SELECT coalesce(json_agg(w ORDER BY field), '[]') FROM (
          SELECT field, rules, unit, learnt_at < s.fetched_at AS "predatesPage"
          FROM wrappers WHERE node_id = p.node_id AND rules IS NOT NULL) w) AS "nodeWrappers",
       (SELECT coalesce(json_agg(c ORDER BY corrected_at, field), '[]') FROM corrections c WHERE page_id = p.id) AS corrections,
       (SELECT true FROM pages WHERE parent_id = p.id AND role = 'attachment' LIMIT 1) AS "hasAttachments"
     FROM pages p
     CROSS JOIN LATERAL (SELECT * FROM snapshots WHERE id = p.snapshot_id LIMIT 1) s
     LEFT JOIN private.site_settings USING (site_id)
     WHERE p.id = ANY($1)`,
    [pageIds],
  );
  const sources: Source[] = [];
  for (const { hasAttachments, ...page } of pages) {
    sources.push({ ...page, attachments: hasAttachments ? await loadAttachments(sql, page.pageId) : [] });
  }
  return sources;
}

function loadAttachments(sql: Sql, pageId: number): Promise<Source['attachments']> {
  return rows(
    sql,
    `SELECT coalesce(p.link_title, '') AS name, s.url, s.content_type AS "contentType", s.body AS gzipped
     FROM pages p JOIN snapshots s ON s.id = p.snapshot_id
     WHERE p.parent_id = $1 AND p.role = 'attachment' ORDER BY p.id`,
    [pageId],
  );
}
