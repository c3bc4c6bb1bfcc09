import { readFileSync } from 'node:fs';
import { learnClauses, searchDocument } from '@bidmine/core/search';
import { inTransaction } from '@bidmine/store/database';
import { indexNotices } from '@bidmine/store/search';
import { generateNotice, SITE_COUNT } from './notices.js';

const BATCH = 500;
const MIGRATION = readFileSync(new URL('../../migrations/003_search.sql', import.meta.url), 'utf8');
const [KEYS_INDEX] = /^CREATE INDEX notice_search_keys .*/m.exec(MIGRATION);

const COLUMNS = {
  id: ({ id }) => id,
  page_id: ({ id }) => id,
  site_id: ({ siteId }) => siteId,
  url: ({ id, siteId }) => `https://site${siteId}.example/notices/${id}.html`,
  title: ({ record }) => record.title,
  notice_type: ({ record }) => record.noticeType,
  category: ({ record }) => record.category,
  project_number: ({ record }) => record.projectNumber,
  buyer: ({ record }) => record.buyer.name,
  agency: ({ record }) => record.agency.name,
  method: ({ record }) => record.method,
  sme_only: ({ record }) => record.smeOnly,
  scope: ({ record }) => record.scope,
  province: ({ record }) => record.region.province,
  region_code: ({ record }) => record.region.code,
  budget: ({ record }) => record.budget,
  published_at: ({ publishedAt }) => publishedAt,
  open_until: ({ openUntil }) => openUntil,
  duplicate_of: ({ duplicateOf }) => duplicateOf,
};

async function writeBatch(sql, notices, entries) {
  const names = Object.keys(COLUMNS).join();
  const rows = notices.map((notice) =>
    Object.fromEntries(Object.entries(COLUMNS).map(([name, valueOf]) => [name, valueOf(notice)])),
  );
  // There are no pages behind these notices, so foreign keys are not checked.
  await sql.query('SET LOCAL session_replication_role = replica');
  await sql.query(
    `INSERT INTO notices (${names}) OVERRIDING SYSTEM VALUE
     SELECT ${names} FROM json_populate_recordset(NULL::notices, $1)`,
    [JSON.stringify(rows)],
  );
  await sql.query('INSERT INTO notice_texts (notice_id, body) SELECT * FROM unnest($1::bigint[], $2::text[])', [
    notices.map(({ id }) => id),
    notices.map(({ body }) => body),
  ]);
  await indexNotices(sql, entries);
}

/** Brings the database up to `count` notices. An interrupted load goes on where it stopped. */
export async function loadNotices(pool, count) {
  const { rows } = await pool.query('SELECT coalesce(max(id), 0) AS stored FROM notices');
  const [{ stored }] = rows;
  const now = Date.now();
  // Every site has the same stock sentences, so one sample teaches them all.
  const sample = Array.from({ length: 200 }, (_, at) => generateNotice(at + 1, now).body);
  const boilerplate = { edition: 1, clauses: learnClauses(sample).join('\n') };
  if (stored < count) {
    await pool.query('DROP INDEX IF EXISTS private.notice_search_keys');
    await pool.query(
      `INSERT INTO sites (host, start_urls) SELECT 'site' || n || '.example', '{}' FROM generate_series(1, $1) n
       ON CONFLICT DO NOTHING`,
      [SITE_COUNT],
    );
    await pool.query('INSERT INTO private.boilerplate SELECT id, $1, 1, $2, $2 FROM sites ON CONFLICT DO NOTHING', [
      count,
      boilerplate.clauses,
    ]);
  }
  let writing;
  for (let first = stored + 1; first <= count; first += BATCH) {
    const notices = Array.from({ length: Math.min(BATCH, count - first + 1) }, (_, at) =>
      generateNotice(first + at, now),
    );
    const entries = notices.map(({ id, record, body }) => ({ id, ...searchDocument(record, body, [], boilerplate) }));
    await writing;
    writing = inTransaction(pool, (sql) => writeBatch(sql, notices, entries));
    if (first % 50_000 === 1) console.error(`generating notices: ${first - 1} of ${count}`);
  }
  await writing;
  console.error('building the index');
  // Building the index once is several times quicker than keeping it up through the load.
  await pool.query(KEYS_INDEX.replace('CREATE INDEX', 'CREATE INDEX IF NOT EXISTS'));
  await pool.query('VACUUM ANALYZE notices, notice_texts, private.notice_search');
  return Math.max(stored, count);
}
