import { InputError } from '@bidmine/core/errors';
import type { Fields } from '@bidmine/core/record';
import { pathOf, readCorrection } from '@bidmine/core/wrapper';
import type pg from 'pg';
import { firstRow, inTransaction, rows, type Sql } from '../database.ts';
import { siteDictionary } from '../dictionary/site-dictionary.ts';
import { storableJson } from '../notices/storable.ts';

/** The page and the fields that a change touched. */
export interface Change {
  pageId: number;
  nodeId: number | null;
  fields: string[];
}

const LONGEST_TEXT = 10_000;

interface Target {
  pageId: number;
  nodeId: number | null;
  hasSnapshot: boolean;
  dictionary: string | null;
  fields: Fields | null;
  /** How many rows each of the record's lists has. */
  lengths: Record<string, number> | null;
}

async function loadTarget(sql: Sql, noticeId: number) {
  const target = await firstRow<Target>(
    sql,
    `SELECT p.id AS "pageId", p.node_id AS "nodeId", settings ->> 'dictionary' AS dictionary, n.fields,
       EXISTS (SELECT FROM snapshots WHERE id = coalesce(n.snapshot_id, p.snapshot_id))
         OR EXISTS (SELECT FROM notice_versions WHERE notice_id = n.id) AS "hasSnapshot",
       (SELECT json_object_agg(list, length) FROM (
          SELECT list, count(*) AS length FROM (
            SELECT 'awards' AS list FROM awards WHERE notice_id = n.id
            UNION ALL SELECT 'candidates' FROM candidates WHERE notice_id = n.id
            UNION ALL SELECT 'lots' FROM lots WHERE notice_id = n.id
            UNION ALL SELECT 'items' FROM items WHERE notice_id = n.id
            UNION ALL SELECT CASE party WHEN 'project' THEN 'projectContacts' ELSE party || '.contacts' END
              FROM contacts WHERE notice_id = n.id) AS list_rows
          GROUP BY list) AS lists) AS lengths
     FROM notices n JOIN pages p ON p.id = n.page_id
     LEFT JOIN private.site_settings s ON s.site_id = p.site_id
     WHERE n.id = $1`,
    [noticeId],
  );
  if (!target) throw new InputError(`there is no notice ${noticeId}`);
  if (!target.hasSnapshot)
    throw new InputError("this notice's page is no longer kept, so its record cannot be rebuilt");
  const dictionary = siteDictionary(target.dictionary);
  return {
    ...target,
    dictionary,
    pathOf: (name: string) => pathOf(name, dictionary, Object.keys(target.fields ?? {})),
  };
}

/** A correction may add a row at the end of a list, but leave no gap. */
function checkPosition(path: string, lengths: Target['lengths']): void {
  const [, list = '', position] = /^(.+)\.(\d+)\.\w+$/.exec(path) ?? [];
  const length = lengths?.[list] ?? 0;
  if (Number(position) > length)
    throw new InputError(`${path}: rows count from 0, and the next new one is ${list}.${length}`);
}

/** A notice's page, and the paths of the fields named. */
export async function correctionTarget(sql: Sql, noticeId: number, names: string[]): Promise<Change> {
  const { pageId, nodeId, pathOf } = await loadTarget(sql, noticeId);
  return { pageId, nodeId, fields: names.map(pathOf) };
}

/** A correction that has followed its row elsewhere must not be replaced by one for the row that took its place. */
async function checkNotMoved(sql: Sql, { pageId, fields }: Change): Promise<void> {
  const moved = await firstRow<{ field: string; text: string }>(
    sql,
    `SELECT field, c.text FROM corrections c JOIN notices n USING (page_id) JOIN notice_texts t ON t.notice_id = n.id
     WHERE page_id = $1 AND field = ANY($2) AND list_row IS NOT NULL AND corrected_at < extracted_at
       AND NOT evidence @> jsonb_build_object(field, jsonb_build_object('rule', 'correction', 'text', c.text))`,
    [pageId, fields],
  );
  if (moved)
    throw new InputError(
      `${moved.field}=${moved.text} was given for a row that has since moved or gone; withdraw it, and give it again where that row is now`,
    );
}

/** Has the page extracted again, and its node's proposals learnt again. The write also outdates any extraction under way. */
async function announce(sql: Sql, { pageId, nodeId, fields }: Change): Promise<void> {
  await sql.query(
    `UPDATE pages SET state = CASE WHEN state IN ('pending', 'queued') THEN state ELSE 'extracting' END, attempts = 0,
       outdated = true, queued_at = CASE WHEN state = 'queued' THEN queued_at END
     WHERE id = $1`,
    [pageId],
  );
  if (nodeId === null) return;
  await sql.query(
    `INSERT INTO wrappers (node_id, field) SELECT $1, unnest($2::text[]) ORDER BY 2
     ON CONFLICT (node_id, field) DO UPDATE SET revision = wrappers.revision + 1`,
    [nodeId, fields],
  );
}

/** Stores all of a notice's corrections or, with an InputError, none. An empty text says that the field has no value. */
export async function saveCorrections(pool: pg.Pool, noticeId: number, given: Record<string, string>): Promise<Change> {
  const target = await loadTarget(pool, noticeId);
  const texts = new Map<string, string>();
  const values: string[] = [];
  for (const [name, typed] of Object.entries(given)) {
    const [path, text] = [target.pathOf(name), typed.replaceAll('\0', '').trim()];
    if (texts.has(path)) throw new InputError(`${path} is given twice; keep one`);
    if (text.length > LONGEST_TEXT)
      throw new InputError(`${path}: the value is over the limit of ${LONGEST_TEXT} characters`);
    checkPosition(path, target.lengths);
    values.push(storableJson(readCorrection(text, path, target.dictionary)));
    texts.set(path, text);
  }
  const change = { pageId: target.pageId, nodeId: target.nodeId, fields: [...texts.keys()] };
  await inTransaction(pool, async (sql) => {
    await checkNotMoved(sql, change);
    await sql.query(
      `INSERT INTO corrections (page_id, field, text, value, list_row)
       SELECT $1::bigint, *, private.list_row($1, field) FROM unnest($2::text[], $3::text[], $4::jsonb[]) AS given (field, text, value)
       ON CONFLICT (page_id, field) DO UPDATE SET text = excluded.text, value = excluded.value, corrected_at = now()`,
      [change.pageId, change.fields, [...texts.values()], values],
    );
    await announce(sql, change);
  });
  return change;
}

/** Withdraws the corrections of the fields named or, with none named, all that the notice has. */
export async function withdrawCorrections(pool: pg.Pool, noticeId: number, names: string[]): Promise<Change> {
  const { pageId, nodeId, pathOf } = await loadTarget(pool, noticeId);
  const paths = names.map(pathOf);
  return inTransaction(pool, async (sql) => {
    const withdrawn = await rows<{ field: string }>(
      sql,
      'DELETE FROM corrections WHERE page_id = $1 AND (field = ANY($2) OR cardinality($2) = 0) RETURNING field',
      [pageId, paths],
    );
    const change = { pageId, nodeId, fields: withdrawn.map(({ field }) => field) };
    const missing = paths.find((path) => !change.fields.includes(path));
    if (missing || withdrawn.length === 0)
      throw new InputError(`this notice has no correction${missing ? ` of ${missing}` : 's'}`);
    await announce(sql, change);
    return change;
  });
}
