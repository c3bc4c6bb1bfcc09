import type { Boilerplate } from '@bidmine/core/search';
import type { Correction, FieldWrapper } from '@bidmine/core/wrapper';
import { rows, type Sql } from '../database.ts';
import { loadFiles, type StoredFile } from '../files/stored.ts';
import { PRIORITY } from '../frontier/page.ts';
import { loadBoilerplates } from '../search/boilerplates.ts';
import { loadHistory, SNAPSHOT_COLUMNS, type DatedSnapshot, type VersionHistory } from '../versions/history.ts';

/** All that is needed to extract one page. */
export interface StoredPage {
  pageId: number;
  siteId: number;
  /** The address that a person can open. */
  pageUrl: string;
  /** The one that the record is made from, if it is still kept. */
  snapshot: DatedSnapshot | undefined;
  snapshotId: number;
  latestSnapshotId: number;
  history: VersionHistory | undefined;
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
  boilerplate: Boilerplate | null;
  files: StoredFile[];
  /** The names of attachments that an earlier release read, and of which no text is kept. */
  expiredAttachments: string[];
}

type Loaded = Omit<StoredPage, 'snapshot' | 'files' | 'expiredAttachments' | 'history' | 'boilerplate'> &
  DatedSnapshot & { hasFiles: boolean; expired: string[] | null; hasHistory: boolean };

/** Leaves out a page that is gone, or has nothing to make a record from. */
export async function loadSources(sql: Sql, pageIds: readonly number[]): Promise<StoredPage[]> {
  const pages = await rows<Loaded>(
    sql,
    `SELECT p.id AS "pageId", p.site_id AS "siteId", p.url AS "pageUrl", p.state, p.xmin::text AS version,
       p.link_title AS "linkTitle", p.link_date AS "linkDate", ${SNAPSHOT_COLUMNS},
       coalesce(n.snapshot_id, p.snapshot_id) AS "snapshotId", p.snapshot_id AS "latestSnapshotId",
       n.snapshot_id <> p.snapshot_id OR (SELECT true FROM notice_versions WHERE notice_id = n.id LIMIT 1) AS "hasHistory",
       settings ->> 'encoding' AS encoding, settings ->> 'dictionary' AS dictionary, settings -> 'wrapper' AS wrapper,
       (SELECT pattern FROM url_nodes WHERE id = p.node_id),
       (SELECT coalesce(json_agg(w ORDER BY field), '[]') FROM (
          SELECT field, rules, unit, overrules, learnt_at < s.fetched_at AS "predatesPage"
          FROM wrappers WHERE node_id = p.node_id AND rules IS NOT NULL) w) AS "nodeWrappers",
       (SELECT coalesce(json_agg(c ORDER BY corrected_at, field), '[]') FROM (
          SELECT *, list_row AS "listRow" FROM corrections WHERE page_id = p.id) c) AS corrections,
       (SELECT true FROM attachment_texts WHERE notice_id = n.id LIMIT 1) AS "hasFiles",
       (SELECT array_agg(coalesce(link_title, '')) FROM pages file
        WHERE parent_id = p.id AND role = 'attachment' AND snapshot_id IS NOT NULL AND priority < ${PRIORITY.firstFile}
          AND NOT EXISTS (SELECT FROM attachment_texts WHERE page_id = file.id)) AS expired
     FROM pages p
     LEFT JOIN LATERAL (SELECT id, snapshot_id FROM notices WHERE page_id = p.id LIMIT 1) n ON true
     LEFT JOIN LATERAL (SELECT * FROM snapshots WHERE id = coalesce(n.snapshot_id, p.snapshot_id) LIMIT 1) s ON true
     LEFT JOIN private.site_settings USING (site_id)
     WHERE p.id = ANY($1)`,
    [pageIds],
  );
  const boilerplates = await loadBoilerplates(
    sql,
    pages.map(({ siteId }) => siteId),
  );
  const sources: StoredPage[] = [];
  for (const {
    hasFiles,
    expired,
    hasHistory,
    id,
    url,
    contentType,
    gzipped,
    fingerprint,
    fetchedAt,
    ...page
  } of pages) {
    const snapshot = gzipped ? { id, url, contentType, gzipped, fingerprint, fetchedAt } : undefined;
    const files = hasFiles ? await loadFiles(sql, page.pageId) : [];
    const expiredAttachments = expired ?? [];
    const history = hasHistory || expiredAttachments.length > 0 ? await loadHistory(sql, page.pageId) : undefined;
    if (snapshot || history?.rereads.length || history?.versions.length) {
      const boilerplate = boilerplates.get(page.siteId) ?? null;
      sources.push({ ...page, snapshot, boilerplate, files, expiredAttachments, history });
    }
  }
  return sources;
}
