/** Stores a site with `count` extracted notices, each with its page and snapshot, by plain SQL. */
export async function seedNotices(sql, count, host = 'example.test') {
  await sql.query(
    `WITH site AS (INSERT INTO sites (host, start_urls) VALUES ($1, ARRAY['http://' || $1 || '/']) RETURNING id),
     page AS (
       INSERT INTO pages (site_id, key, url, role, state)
       SELECT id, n::text, 'http://' || $1 || '/' || n, 'entry', 'done' FROM site, generate_series(1, $2) AS n RETURNING *
     ),
     snapshot AS (
       INSERT INTO snapshots (page_id, url, fingerprint, body) SELECT id, url, key, sha256(key::bytea) FROM page
     )
     INSERT INTO notices (page_id, site_id, url, title, budget, published_at)
     SELECT id, site_id, url, '青禾县第' || key || '号采购公告', key::numeric * 1000.25, '2026-01-05 09:30+08' FROM page`,
    [host, count],
  );
  await sql.query('UPDATE pages SET snapshot_id = s.id FROM snapshots s WHERE s.page_id = pages.id');
}
