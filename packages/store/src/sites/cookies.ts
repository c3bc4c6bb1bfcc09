import { firstRow, type Sql } from '../database.ts';

/** A site's serialised cookie jar, which all crawlers share. */
export const readCookies = (sql: Sql, siteId: number): Promise<{ cookies: string | null } | undefined> =>
  firstRow(sql, 'SELECT cookies FROM private.site_settings WHERE site_id = $1', [siteId]);

/** Returns the jar's new version. */
export async function saveCookies(sql: Sql, siteId: number, cookies: string): Promise<number> {
  const saved = await firstRow<{ version: number }>(
    sql,
    `UPDATE private.site_settings SET cookies = $2, cookies_version = cookies_version + 1
     WHERE site_id = $1 RETURNING cookies_version AS version`,
    [siteId, cookies],
  );
  return saved?.version ?? 0;
}
