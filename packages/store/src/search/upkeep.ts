import { setTimeout as sleep } from 'node:timers/promises';
import type { Pool } from 'pg';
import { clauseSet, FEWEST_PROJECTS, learnClauses, searchDocument } from '@bidmine/core/search';
import { DETAIL_COLUMNS, SUMMARY_COLUMNS } from '../browse/notices.ts';
import type { Notice } from '../browse/shapes.ts';
import { firstRow, inTransaction, rows, type Sql } from '../database.ts';
import { loadBoilerplates } from './boilerplates.ts';
import { BOILERPLATE_LOCK, indexNotices } from './write.ts';

const SAMPLE_NOTICES = 200;
const SAMPLE_CHARACTERS = 20_000;
/** A site is looked at again each time that it has doubled. */
const GROWTH = 2;
/** A new edition indexes the whole site again, so a few clauses more or less do not make one. */
const CHANGE_WORTH_AN_EDITION = 0.15;

const BATCH_NOTICES = 50;
const BATCH_MS = 200;

interface GrownSite {
  id: number;
  notices: number;
}

/** Only those with a notice first seen after `since` are counted. */
const grownSites = (sql: Sql, since: Date): Promise<GrownSite[]> =>
  rows(
    sql,
    `SELECT id, counted.notices
     FROM (SELECT id FROM sites WHERE (SELECT max(first_seen_at) FROM notices WHERE site_id = sites.id) > $1 OFFSET 0) AS active
     LEFT JOIN private.boilerplate known ON known.site_id = id,
       LATERAL (SELECT count(*) AS notices FROM notices WHERE site_id = active.id) AS counted
     WHERE counted.notices >= coalesce(known.notices * ${GROWTH}, ${FEWEST_PROJECTS})`,
    [since],
  );

/** Bodies from all through the site's history, at most one of a project. */
async function sampleBodies(sql: Sql, siteId: number): Promise<string[]> {
  const sample = await rows<{ body: string }>(
    sql,
    `SELECT left(body, ${SAMPLE_CHARACTERS}) AS body FROM notice_texts WHERE notice_id = ANY(ARRAY(
       SELECT DISTINCT ON (coalesce(project_id, -id)) id
       FROM (SELECT id, project_id FROM notices WHERE site_id = $1 ORDER BY hashint8(id) LIMIT ${SAMPLE_NOTICES}) AS drawn
       ORDER BY coalesce(project_id, -id), id))`,
    [siteId],
  );
  return sample.map(({ body }) => body);
}

/** Says whether that made a new edition. */
async function learnBoilerplate(pool: Pool, { id, notices }: GrownSite): Promise<boolean> {
  const bodies = await sampleBodies(pool, id);
  return inTransaction(pool, async (sql) => {
    await sql.query(`SELECT pg_advisory_xact_lock(${BOILERPLATE_LOCK})`);
    // With too few projects to learn from, the site is looked at again as soon as it has one more notice.
    const counted = bodies.length < FEWEST_PROJECTS ? Math.ceil((notices + 1) / GROWTH) : notices;
    const known = await firstRow<{ clauses: string; all: string }>(
      sql,
      `INSERT INTO private.boilerplate SELECT id, $2, 0, '', '' FROM sites WHERE id = $1
       ON CONFLICT (site_id) DO UPDATE SET notices = $2 RETURNING clauses, all_clauses AS "all"`,
      [id, counted],
    );
    const before = clauseSet(known?.clauses);
    const clauses = learnClauses(bodies, before);
    const kept = clauses.filter((clause) => before.has(clause)).length;
    if (clauses.length + before.size - 2 * kept <= before.size * CHANGE_WORTH_AN_EDITION) return false;
    await sql.query(
      `WITH learnt AS (
         UPDATE private.boilerplate SET edition = edition + 1, clauses = $2, all_clauses = $3 WHERE site_id = $1
       )
       INSERT INTO private.search_backlog SELECT id FROM notices WHERE site_id = $1 ON CONFLICT DO NOTHING`,
      [id, clauses.join('\n'), [...new Set([...clauseSet(known?.all), ...clauses])].join('\n')],
    );
    return true;
  });
}

async function fileTextsOf(sql: Sql, noticeId: number): Promise<string[]> {
  const query = 'SELECT text FROM attachment_texts WHERE notice_id = $1 ORDER BY page_id, position';
  return (await rows<{ text: string }>(sql, query, [noticeId])).map(({ text }) => text);
}

/** Indexes some of the backlog, the latest stored first. Says whether there was any. */
function indexBacklog(pool: Pool): Promise<boolean> {
  return inTransaction(pool, async (sql) => {
    // The lock keeps an extractor from saving a newer record meanwhile.
    const locked = await rows<{ id: number }>(
      sql,
      `SELECT id FROM private.search_backlog JOIN notices n ON n.id = notice_id
       ORDER BY notice_id DESC LIMIT ${BATCH_NOTICES} FOR NO KEY UPDATE OF n SKIP LOCKED`,
    );
    if (locked.length === 0) return false;
    const notices = await rows<Notice & { siteId: number; hasFiles: boolean }>(
      sql,
      `SELECT ${SUMMARY_COLUMNS}, ${DETAIL_COLUMNS}, n.site_id AS "siteId",
         EXISTS (SELECT FROM attachment_texts WHERE notice_id = n.id OFFSET 0) AS "hasFiles"
       FROM notices n LEFT JOIN notice_texts t ON t.notice_id = n.id WHERE n.id = ANY($1)`,
      [locked.map(({ id }) => id)],
    );
    const boilerplates = await loadBoilerplates(
      sql,
      notices.map(({ siteId }) => siteId),
    );
    const documents = [];
    const stopAt = performance.now() + BATCH_MS;
    for (const { id, body, siteId, hasFiles, ...record } of notices) {
      const fileTexts = hasFiles ? await fileTextsOf(sql, id) : [];
      documents.push({ id, ...searchDocument(record, body ?? '', fileTexts, boilerplates.get(siteId)) });
      if (performance.now() > stopAt) break;
    }
    await indexNotices(sql, documents);
    return true;
  });
}

/** Allows for a transaction that commits long after it began, and for the database's clock. */
const LOOK_BACK_MS = 600_000;
/** A large backlog gives way this often, so that a new site is learnt meanwhile, and a crawl can end. */
const TURN_MS = 60_000;
/** Between batches, so that a crawl and the pages get the embedded database's one session. */
const PAUSE_MS = 20;

const BEHIND_FROM_PAGES = 64;

const isExtractionBehind = async (sql: Sql): Promise<boolean> =>
  Boolean(await firstRow(sql, `SELECT FROM pages WHERE state = 'extracting' OFFSET ${BEHIND_FROM_PAGES} LIMIT 1`));

/** A chore that learns each site's boilerplate, and indexes again the notices that this or an upgrade has outdated. */
export function searchUpkeep(pool: Pool) {
  let since = new Date(0);
  return async (stopping?: AbortSignal): Promise<void> => {
    const startedAt = Date.now();
    let isEditionNew = false;
    for (const site of await grownSites(pool, since)) {
      if (stopping?.aborted) return;
      if (await learnBoilerplate(pool, site)) isEditionNew = true;
    }
    since = new Date(startedAt - LOOK_BACK_MS);
    // A site that grows this fast may have another edition by the next turn.
    if (isEditionNew && (await isExtractionBehind(pool))) return;
    while (!stopping?.aborted && Date.now() < startedAt + TURN_MS && (await indexBacklog(pool))) await sleep(PAUSE_MS);
  };
}
