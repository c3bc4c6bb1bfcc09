import { isDeepStrictEqual } from 'node:util';
import { InputError } from '@bidmine/core/errors';
import type { Health } from '@bidmine/core/names';
import { hostOf, parseSiteUrl } from '@bidmine/core/site-address';
import { parseSiteSettings, siteSettingsSchema, type SiteSettings } from '@bidmine/core/site-settings';
import { requestKey } from '@bidmine/core/structure';
import type pg from 'pg';
import { firstRow, inTransaction, rows, type Sql } from '../database.ts';
import { lockFrontier, requestPage } from '../frontier/add.ts';
import { retryDownloads } from '../frontier/attachments.ts';
import { exploreAgain } from '../frontier/check-now.ts';
import { PRIORITY } from '../frontier/page.ts';
import { moveMarksOffSite } from '../leads/marks.ts';
import { mendProjects } from '../projects/link.ts';
import { forgetGarbledNames } from './garbled-names.ts';
import { startForm, useFormIfFailing } from './start-forms.ts';
import { clearWarnings } from './warnings.ts';

export interface Site {
  id: number;
  host: string;
  name: string | null;
  startUrls: string[];
  paused: boolean;
  since: string | null;
  health: Health;
  healthReason: string | null;
  healthSince: Date;
  addedAt: Date;
}

export const SITE_COLUMNS = `sites.id, sites.host, sites.name, start_urls AS "startUrls", paused, since::text, health,
  health_reason AS "healthReason", health_since AS "healthSince", added_at AS "addedAt"`;

export const listSites = (sql: Sql): Promise<Site[]> => rows(sql, `SELECT ${SITE_COLUMNS} FROM sites ORDER BY id`);

/** Finds a site by its id, its host or any of its addresses. */
export async function findSite(sql: Sql, name: string | number): Promise<Site> {
  const id = /^\d{1,9}$/.test(String(name)) ? Number(name) : null;
  const host = id === null ? hostOf(parseSiteUrl(String(name))) : null;
  const site = await firstRow<Site>(sql, `SELECT ${SITE_COLUMNS} FROM sites WHERE id = $1 OR host = $2`, [id, host]);
  if (!site) throw new InputError(`there is no site ${host ?? id}; see "bidmine sites list"`);
  return site;
}

/** Adds the address as a start URL of its host's site, and the site too if it is new. */
export function addSite(pool: pg.Pool, address: string, settings: Partial<SiteSettings> = {}): Promise<Site> {
  const url = parseSiteUrl(address);
  return inTransaction(pool, async (sql) => {
    const site = await addStartUrl(sql, url);
    await changeSettings(sql, site.id, settings);
    return site;
  });
}

export async function addStartUrl(sql: Sql, url: string, host = hostOf(url)): Promise<Site> {
  const { rowCount } = await sql.query(
    `INSERT INTO sites (host, start_urls) SELECT $1, '{}' WHERE NOT EXISTS (SELECT FROM sites WHERE host = $1)
     ON CONFLICT DO NOTHING`,
    [host],
  );
  const site = (await firstRow<Site>(sql, `SELECT ${SITE_COLUMNS} FROM sites WHERE host = $1`, [host]))!;
  if (rowCount) await sql.query('INSERT INTO private.site_settings (site_id) VALUES ($1)', [site.id]);
  await lockFrontier(sql, site.id);
  const added = await sql.query(
    'UPDATE sites SET start_urls = start_urls || $2::text WHERE id = $1 AND $2 <> ALL(start_urls)',
    [site.id, url],
  );
  await useFormIfFailing(sql, site.id, url);
  if (!added.rowCount) return site;
  await requestPage(sql, site.id, {
    key: requestKey({ url }),
    url: startForm(url),
    role: 'start',
    priority: PRIORITY.refresh,
  });
  return { ...site, startUrls: [...site.startUrls, url] };
}

export async function readSettings(sql: Sql, siteId: number): Promise<SiteSettings> {
  const row = await firstRow<{ settings: unknown }>(
    sql,
    'SELECT settings FROM private.site_settings WHERE site_id = $1',
    [siteId],
  );
  return siteSettingsSchema.parse(row?.settings ?? {});
}

const SCOPE_SETTINGS = ['hosts', 'include', 'exclude', 'headers', 'encoding', 'subject'] as const;
const EXTRACTION_SETTINGS = ['encoding', 'dictionary', 'wrapper'] as const;

/** Changes some settings (undefined restores a default), and redoes the work that they bear on. Needs a transaction. */
export async function changeSettings(sql: Sql, siteId: number, changes: Partial<SiteSettings>): Promise<void> {
  await lockFrontier(sql, siteId);
  const before = await readSettings(sql, siteId);
  const after = parseSiteSettings({ ...before, ...changes });
  const differs = (name: keyof SiteSettings) => !isDeepStrictEqual(before[name], after[name]);
  await sql.query('UPDATE private.site_settings SET settings = $2 WHERE site_id = $1', [siteId, JSON.stringify(after)]);
  if (differs('refreshMinSeconds') || differs('refreshMaxSeconds')) {
    await sql.query(
      `UPDATE lists SET next_refresh_at = read_at + least($3, greatest($2, interval_seconds)) * interval '1 second'
       WHERE site_id = $1 AND kind <> 'source' AND read_at IS NOT NULL`,
      [siteId, after.refreshMinSeconds, after.refreshMaxSeconds],
    );
  }
  if (differs('wrapper')) await clearWarnings(sql, siteId, ['wrapper'], 'site');
  if (differs('encoding')) await forgetGarbledNames(sql, siteId);
  if (SCOPE_SETTINGS.some(differs)) await exploreAgain(sql, siteId);
  if (differs('attachments') || differs('attachmentMegabytes')) await retryDownloads(sql, siteId);
  if (EXTRACTION_SETTINGS.some(differs)) {
    await sql.query(
      `UPDATE pages SET state = 'extracting', queued_at = NULL, attempts = 0
       WHERE site_id = $1 AND snapshot_id IS NOT NULL AND role <> 'attachment'`,
      [siteId],
    );
  }
}

export async function nameSite(sql: Sql, siteId: number, name: string | null): Promise<void> {
  await sql.query('UPDATE sites SET name = $2 WHERE id = $1', [siteId, name]);
}

export async function nameSiteIfUnnamed(sql: Sql, siteId: number, name: string): Promise<void> {
  await sql.query('UPDATE sites SET name = $2 WHERE id = $1 AND name IS NULL', [siteId, name.replaceAll('\0', '')]);
}

export async function setPaused(sql: Sql, siteId: number, paused: boolean): Promise<void> {
  await sql.query('UPDATE sites SET paused = $2 WHERE id = $1', [siteId, paused]);
}

/** Deletes a site with its pages, snapshots and notices. */
export async function removeSite(pool: pg.Pool, siteId: number): Promise<void> {
  await moveMarksOffSite(pool, siteId);
  await pool.query('DELETE FROM sites WHERE id = $1', [siteId]);
  await mendProjects(pool);
}
