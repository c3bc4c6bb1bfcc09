import { randomBytes } from 'node:crypto';
import { InputError } from '@bidmine/core/errors';
import { TEXTS } from '@bidmine/core/language';
import { parseFilter, type Filter } from '@bidmine/core/search';
import { shorten } from '@bidmine/core/text';
import type pg from 'pg';
import { firstRow, inTransaction, rows, type Sql } from '../database.ts';
import { LONGEST_NAME, parseWatchInput, type WatchInput } from './input.ts';
import { WATCH_COLUMNS, type WatchSettings, type WatchWithSecrets } from './watch.ts';

interface DeliveryState {
  /** Matches that have not been delivered yet. */
  pending: number;
  lastError: string | null;
  /** What was amiss with the last delivery, though it was accepted. */
  warning: string | null;
  /** The name of whose it is. */
  person: string | null;
  lastDeliveredAt: Date | null;
}

export interface Watch extends WatchSettings, DeliveryState {
  /** The mailboxes, or only a webhook's host: the rest of its address is a secret. */
  destination: string;
}

interface Subject {
  name: string;
  filter?: Filter;
  noticeId?: number;
  siteId?: number;
}

/** What is watched, with a name for a watch that was given none. */
async function findSubject(sql: Sql, input: ReturnType<typeof parseWatchInput>): Promise<Subject> {
  const { kind, noticeId, siteId } = input;
  const { everything, kinds } = TEXTS[input.language].watches;
  if (kind === 'search') {
    const filter = parseFilter(input.filter ?? {});
    const words = Object.entries(filter).map(([key, value]) => (key === 'q' ? value : `${key}=${String(value)}`));
    return { filter, name: words.join(' ') || everything };
  }
  if (kind === 'project') {
    const project = await firstRow<Subject>(
      sql,
      'SELECT id AS "noticeId", coalesce(project_name, title, url) AS name FROM notices WHERE id = $1',
      [noticeId],
    );
    if (!project) throw new InputError(`there is no notice ${noticeId}; give the id of any notice of the project`);
    return project;
  }
  if (kind === 'leads' || siteId === undefined || siteId === null) return { name: kinds[kind] };
  const site = await firstRow<{ host: string }>(sql, 'SELECT host FROM sites WHERE id = $1', [siteId]);
  if (!site) throw new InputError(`there is no site ${siteId}; see bidmine sites list`);
  return { siteId, name: `${kinds.health} ${site.host}` };
}

const STATE_COLUMNS = `w.last_error AS "lastError", w.last_delivered_at AS "lastDeliveredAt", w.warning,
  (SELECT name FROM private.people WHERE id = w.person_id) AS person,
  (SELECT count(*) FROM private.watch_matches WHERE watch_id = w.id AND pending) AS pending`;

function withoutSecrets({ address, secret: _secret, ...watch }: WatchWithSecrets & DeliveryState): Watch {
  return { ...watch, destination: watch.channel === 'email' ? address : (URL.parse(address)?.host ?? '') };
}

const SETTINGS = 'name, kind, filter, notice_id, site_id, channel, address, secret, digest_hour, language, person_id';
const SETTING_VALUES = '$1, $2, $3::jsonb, $4::bigint, $5::integer, $6, $7, $8, $9::smallint, $10, $11::integer';

/** A watch hears only of what is stored after it was added. Adding the same again, as a double click does, adds none. */
export async function addWatch(pool: pg.Pool, input: WatchInput): Promise<Watch> {
  const settings = parseWatchInput(input);
  const { kind, channel, address, secret, digestHour, language, personId } = settings;
  const { filter, noticeId, siteId, ...subject } = await findSubject(pool, settings);
  const name = settings.name ?? shorten(subject.name, LONGEST_NAME);
  const values = [name, kind, filter, noticeId, siteId, channel, address, secret, digestHour, language, personId];
  const watch = await inTransaction(pool, async (sql) => {
    await sql.query(`SELECT pg_advisory_xact_lock(hashtext('bidmine new watch'))`);
    const same = await firstRow<WatchWithSecrets & DeliveryState>(
      sql,
      `SELECT ${WATCH_COLUMNS}, ${STATE_COLUMNS} FROM private.watches w
       WHERE (${SETTINGS}) IS NOT DISTINCT FROM (${SETTING_VALUES}) AND paused_at IS NULL`,
      values,
    );
    return (
      same ??
      firstRow<WatchWithSecrets & DeliveryState>(
        sql,
        `INSERT INTO private.watches AS w (${SETTINGS}, feed_token) VALUES (${SETTING_VALUES}, $12)
         RETURNING ${WATCH_COLUMNS}, ${STATE_COLUMNS}`,
        [...values, randomBytes(16).toString('hex')],
      )
    );
  });
  return withoutSecrets(watch!);
}

export async function listWatches(sql: Sql): Promise<Watch[]> {
  const query = `SELECT ${WATCH_COLUMNS}, ${STATE_COLUMNS} FROM private.watches w ORDER BY w.id`;
  return (await rows<WatchWithSecrets & DeliveryState>(sql, query)).map(withoutSecrets);
}

/** Says whether there was such a watch. */
export async function removeWatch(sql: Sql, id: number): Promise<boolean> {
  return (await firstRow(sql, 'DELETE FROM private.watches WHERE id = $1::bigint RETURNING id', [id])) !== undefined;
}
