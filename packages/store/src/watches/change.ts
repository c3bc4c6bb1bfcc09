import { InputError } from '@bidmine/core/errors';
import type pg from 'pg';
import { parseFilter } from '@bidmine/core/search';
import { firstRow, inTransaction, type Sql } from '../database.ts';
import { parseWatchInput, type WatchInput } from './input.ts';
import { WATCH_COLUMNS, type WatchWithSecrets } from './watch.ts';

export type WatchChanges = Partial<
  Pick<WatchInput, 'name' | 'filter' | 'channel' | 'address' | 'secret' | 'digestHour' | 'language'>
>;

const NEW_FEED_TOKEN = `feed_token = replace(gen_random_uuid()::text, '-', '')`;

export async function watchWithSecrets(sql: Sql, id: number): Promise<WatchWithSecrets> {
  const query = `SELECT ${WATCH_COLUMNS} FROM private.watches w WHERE id = $1::bigint`;
  const watch = await firstRow<WatchWithSecrets>(sql, query, [id]);
  if (!watch) throw new InputError(`there is no watch ${id}; see bidmine watch list`);
  return watch;
}

/** What is undefined stays as it is, but an address goes with its channel, and a secret with its address. */
export function changeWatch(pool: pg.Pool, id: number, changes: WatchChanges): Promise<void> {
  return inTransaction(pool, async (sql) => {
    const before = await watchWithSecrets(sql, id);
    const given = Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined));
    const isMoved = 'address' in given || (changes.channel ?? before.channel) !== before.channel;
    const after = parseWatchInput({ ...before, ...(isMoved && { address: null, secret: null }), ...given });
    const { name, channel, address, secret, digestHour, language } = after;
    const filter = before.kind === 'search' ? parseFilter(after.filter ?? {}) : null;
    await sql.query(
      `UPDATE private.watches SET (name, filter, channel, address, secret, digest_hour, language)
         = (coalesce($2, name), $3, $4, $5, $6, $7, $8) WHERE id = $1`,
      [id, name, filter, channel, address, secret, digestHour, language],
    );
    if (channel !== before.channel || (address ?? '') !== before.address || secret !== before.secret) {
      await forgetTrouble(sql, id);
    }
    if (channel === 'feed') {
      await sql.query('UPDATE private.watch_matches SET pending = false WHERE watch_id = $1 AND pending', [id]);
    }
  });
}

/** What is waiting is then tried again at once. */
export async function forgetTrouble(sql: Sql, id: number): Promise<void> {
  await sql.query(
    'UPDATE private.watches SET retry_at = NULL, failures = 0, last_error = NULL, warning = NULL WHERE id = $1',
    [id],
  );
}

/** What matches during a pause is never sent. It shows in the feed and on the first page once the pause is over. */
export async function pauseWatch(sql: Sql, id: number, paused: boolean): Promise<void> {
  await watchWithSecrets(sql, id);
  await sql.query(
    'UPDATE private.watches SET paused_at = CASE WHEN $2 THEN coalesce(paused_at, now()) END WHERE id = $1',
    [id, paused],
  );
}

/** Withdraws the feed's address, and gives it another. */
export async function renewFeed(sql: Sql, id: number): Promise<void> {
  await watchWithSecrets(sql, id);
  await sql.query(`UPDATE private.watches SET ${NEW_FEED_TOKEN} WHERE id = $1`, [id]);
}

/** For someone who is leaving: their watches stop, and the feed addresses that they know are replaced. */
export async function releaseWatchesOf(sql: Sql, personId: number): Promise<void> {
  await sql.query(
    `UPDATE private.watches SET paused_at = coalesce(paused_at, now()), ${NEW_FEED_TOKEN} WHERE person_id = $1`,
    [personId],
  );
}
