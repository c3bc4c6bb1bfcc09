import type { PageRequest } from '@bidmine/core/page';
import type { Lessons } from '@bidmine/core/recipe';
import { siteSettingsSchema, type SiteSettings } from '@bidmine/core/site-settings';
import type { PageLabel, Subject, Votes } from '@bidmine/core/structure';
import type { Pool } from 'pg';
import { AT_ONCE, sharedWrite } from '../batches.ts';
import { rows } from '../database.ts';
import type { PageRole, Walk } from './page.ts';

export interface CrawledSite {
  id: number;
  host: string;
  since: string | null;
  /** The day on which it was added, in China. */
  addedOn: string;
  settings: SiteSettings;
  cookiesVersion: number;
}

export interface ClaimedPage {
  id: number;
  key: string;
  url: string;
  request: PageRequest | null;
  role: PageRole;
  priority: number;
  parentId: number | null;
  /** The address of the page that led here. */
  referrer: string | null;
  depth: number;
  label: PageLabel | null;
  title: string | null;
  date: string | null;
  subject: Subject;
  backfill: boolean;
  /** Counting this one. */
  attempts: number;
  walk: Walk | null;
  etag: string | null;
  lastModified: string | null;
  /** Of its latest snapshot. Null only if it has never had one. */
  fingerprint: string | null;
  isMarked: boolean;
  /** A person said that it is a notice. */
  isTakenIn: boolean;
  /** Its site or its node has a wrapper. */
  hasWrapper: boolean;
  node: { id: number; votes: Votes; fruitful: number; barren: number; lessons: Lessons };
  site: CrawledSite;
}

/** The ids stand in a subquery, which hides their number from the planner, so that it plans only once. */
async function claimPages(pool: Pool, pageIds: readonly number[], ifLocked: '' | 'SKIP LOCKED') {
  const pages = await rows<ClaimedPage & { paused: boolean }>(
    pool,
    `UPDATE pages SET state = CASE WHEN paused THEN 'pending' ELSE 'queued' END,
       attempts = CASE WHEN state = 'failed' THEN 0 ELSE attempts END + (NOT paused)::int
     FROM sites JOIN private.site_settings ON site_id = sites.id
     WHERE sites.id = pages.site_id AND pages.id = ANY(ARRAY(
       SELECT free.id FROM unnest((SELECT $1::bigint[])) AS wanted,
         LATERAL (SELECT id FROM pages WHERE id = wanted AND state IN ('queued', 'failed') FOR NO KEY UPDATE ${ifLocked}) AS free))
     RETURNING pages.id, key, url, request, role, priority, parent_id AS "parentId", depth, label, link_title AS title,
       link_date AS date, link_subject AS subject, backfill, attempts, walk, etag, last_modified AS "lastModified", paused,
       (SELECT url FROM pages AS parent WHERE parent.id = pages.parent_id) AS referrer,
       CASE WHEN snapshot_id IS NOT NULL
         THEN coalesce((SELECT fingerprint FROM snapshots WHERE id = snapshot_id), 'expired') END AS fingerprint,
       mark IS NOT NULL AS "isMarked", taken_in AS "isTakenIn",
       settings ? 'wrapper' OR EXISTS (SELECT FROM wrappers WHERE node_id = pages.node_id AND rules IS NOT NULL) AS "hasWrapper",
       (SELECT json_build_object('id', id, 'votes', votes, 'fruitful', fruitful, 'barren', barren, 'lessons', lessons)
        FROM url_nodes WHERE id = node_id) AS node,
       json_build_object('id', sites.id, 'host', host, 'since', since, 'settings', settings - 'wrapper',
         'cookiesVersion', cookies_version, 'addedOn', (added_at AT TIME ZONE 'Asia/Shanghai')::date) AS site`,
    [pageIds],
  );
  return pageIds.map((pageId) => pages.find(({ id }) => id === pageId));
}

const claimWithOthers = sharedWrite(AT_ONCE, (pool, pageIds: readonly number[]) =>
  claimPages(pool, pageIds, 'SKIP LOCKED'),
);

/**
 * Begins a try at a page, unless it is already done or its site is paused. The try is counted first, so that a page
 * which kills its worker also runs out of tries. A failed page can be claimed, for a retry from Bull Board.
 */
export async function claimPage(pool: Pool, pageId: number): Promise<ClaimedPage | undefined> {
  const page = (await claimWithOthers(pool, pageId)) ?? (await claimPages(pool, [pageId], ''))[0];
  if (!page || page.paused) return undefined;
  return { ...page, site: { ...page.site, settings: siteSettingsSchema.parse(page.site.settings) } };
}
