import { exportNotices } from '@bidmine/export';
import { notifierForPages } from '@bidmine/notifier';
import { startWeb } from '@bidmine/web';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { eventually, runBidmine, startBidmine } from '../support/cli.js';
import { databasePids, embeddedEnvironment, openTestStore, silentLog } from '../support/environment.js';
import { startPlainSite } from '../support/plain-site.js';
import { seedNotices } from '../support/seed.js';

const ENDLESS = 'WITH RECURSIVE r AS (SELECT 1 UNION ALL SELECT 1 FROM r) SELECT count(*) FROM r';

describe('long reads on the embedded database', () => {
  let store;
  beforeAll(async () => void (store = await openTestStore(embeddedEnvironment())));
  afterAll(() => store.close());

  const valueOf = async (pool, query) => Object.values((await pool.query(query)).rows[0])[0];
  const inFolder = (path) => join(store.env.BIDMINE_DATA, path);
  const copies = () => (existsSync(inFolder('copies')) ? readdirSync(inFolder('copies')) : []);
  const isCopyRunning = () => copies().some((name) => existsSync(inFolder(`run/${name}`)));

  test('a copy stays as it was while the database is rewritten, and changes nothing there', async () => {
    const tables = ['updated', 'shrunk', 'dropped', 'rewritten'];
    for (const table of tables) {
      await store.pool.query(`CREATE TABLE ${table} AS SELECT n, md5(n::text) AS text FROM generate_series(1, 20000) n;
        CREATE INDEX ON ${table} (n)`);
    }
    const digestOf = (pool, table) => valueOf(pool, `SELECT md5(string_agg(text, '' ORDER BY n)) FROM ${table}`);
    const before = await digestOf(store.pool, 'updated');
    await store.apart(async (copy) => {
      for (const change of [
        `UPDATE updated SET text = 'new'`,
        'DELETE FROM shrunk WHERE n > 10',
        'DROP TABLE dropped',
        'VACUUM updated, shrunk',
        'VACUUM FULL rewritten',
        'CHECKPOINT',
      ]) {
        await store.pool.query(change);
      }
      for (const table of tables) expect(await digestOf(copy, table), table).toBe(before);
      await copy.query('DELETE FROM rewritten; TRUNCATE shrunk; CHECKPOINT');
      expect(await digestOf(copy, 'updated')).toBe(before);
    });
    expect(await digestOf(store.pool, 'rewritten')).toBe(before);
    expect(await valueOf(store.pool, 'SELECT count(*) FROM shrunk')).toBe(10);
    expect(copies()).toEqual([]);
  });

  test.runIf(process.platform === 'linux')(
    'a copy fails, and does not misread, once the database has restarted',
    async () => {
      const reading = store.apart(async (copy) => {
        await copy.query('SELECT 1');
        process.kill(databasePids(store.env)[0], 'SIGKILL');
        await eventually(() => store.pool.query(`UPDATE rewritten SET text = 'new'; CHECKPOINT`).catch(() => false));
        return copy.query('TABLE rewritten');
      });
      await expect(reading).rejects.toThrow('the database restarted');
    },
  );

  test('a statement that runs out of memory, or is killed, leaves nothing behind', async () => {
    const greedy = `SELECT length(string_agg(repeat('x', 1000000), '')) FROM generate_series(1, 3000)`;
    expect(await runBidmine(['sql', greedy], store.env)).toMatchObject({
      status: 1,
      stderr: 'bidmine: the statement needs more memory than it may have. Narrow it.\n',
    });
    const spilling = startBidmine(['sql', 'SELECT count(*) FROM generate_series(1, 1e11)'], store.env);
    await eventually(() => copies().some((name) => existsSync(inFolder(`copies/${name}/postgres/base/pgsql_tmp`))));
    await spilling.stop('SIGKILL');
    await eventually(() => copies().length === 0);
    expect(readdirSync(inFolder('run')).sort()).toEqual(['.s.PGSQL.5432', 'copies', 'lock']);
  });

  test('a large export or report is read from a copy, and gives every notice', async () => {
    await seedNotices(store.pool, 2100);
    await store.pool.query(`INSERT INTO private.notice_search SELECT id, published_at, title, '{}' FROM notices`);
    let copiesUsed = 0;
    const watched = { ...store, apart: (work) => (copiesUsed++, store.apart(work)) };
    expect((await text(exportNotices(watched, {}, 'jsonl'))).trim().split('\n')).toHaveLength(2100);
    expect(copiesUsed).toBe(1);

    const web = await startWeb(watched, notifierForPages(store.pool), silentLog, { host: '127.0.0.1', port: 0 });
    onTestFinished(() => web.stop());
    const get = (query) => fetch(new URL(`/api/totals/notices?${query}`, web.url));
    expect((await (await get('limit=5')).json()).total.rows).toBe(2100);
    expect(copiesUsed).toBe(1);
    expect((await (await get('format=jsonl')).text()).trim().split('\n')).toHaveLength(2100);
    expect(copiesUsed).toBe(2);
    await store.pool.query('DELETE FROM sites');
  });

  test('the service crawls and answers beside an endless statement and a stalled backup', async () => {
    const site = await startPlainSite({ count: 3 });
    await runBidmine(
      ['sites', 'add', site.url, '--delay', '0', '--refresh-min', '1s', '--refresh-max', '1s'],
      store.env,
    );
    await store.pool.query(
      `INSERT INTO private.robot_turns SELECT md5(n::text), now() FROM generate_series(1, 50000) n`,
    );
    const service = startBidmine(['serve', '--port', '0'], store.env);
    onTestFinished(() => service.stop());
    const [, url] = await service.waitFor(/Dashboard: (\S+)/);

    const statement = startBidmine(['sql', '--timeout', '0', ENDLESS], store.env);
    await eventually(isCopyRunning);
    const backup = startBidmine(['backup', '-'], store.env);
    await eventually(() => backup.stdout.length > 0, { interval: 1 });
    backup.child.stdout.pause();

    site.publish();
    await eventually(async () => (await (await fetch(url)).text()).includes(site.notices[0].title));
    expect([statement.child.exitCode, backup.child.exitCode]).toEqual([null, null]);
    expect(await statement.stop('SIGINT')).toMatchObject({
      status: 1,
      stderr: 'bidmine: the statement was cancelled.\n',
    });
    backup.child.stdout.resume();
    expect(await backup.exited).toMatchObject({ status: 0 });
    await eventually(() => copies().length === 0);
    expect(service.stderr).not.toContain('"warn"');
  });
});
