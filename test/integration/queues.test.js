import { once } from 'node:events';
import { notifierForPages } from '@bidmine/notifier';
import { dropMendedFailures } from '@bidmine/queue';
import { addSite } from '@bidmine/store/sites';
import { startWeb } from '@bidmine/web';
import pg from 'pg';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { eventually } from '../support/cli.js';
import { openTestStore, silentLog } from '../support/environment.js';

const job = (pageId, priority) => ({ pageId, site: 'example.test', url: `http://example.test/${pageId}`, priority });

let store;
beforeAll(async () => void (store = await openTestStore()));
afterAll(() => store.close());

test('a page has one job at a time, and a lower priority goes first', async () => {
  await store.queues.enqueue('crawl', [job(1, 9), job(2, 5), job(3, 1)]);
  await store.queues.enqueue('crawl', [job(2, 5)]);
  const seen = [];
  const worker = store.queues.work('crawl', async ({ data }) => void seen.push(data.pageId));
  await eventually(async () => (await store.queues.all.crawl.getCompletedCount()) === 3);
  await store.queues.enqueue('crawl', [job(2, 5)]);
  await eventually(() => seen.length === 4);
  await worker.close();
  expect(seen).toEqual([3, 2, 1, 2]);
});

test('a failed job keeps its reason and can be retried from Bull Board', async () => {
  let tries = 0;
  const worker = store.queues.work('refresh', async () => {
    if (++tries === 1) throw new Error('the page is broken');
  });
  await store.queues.enqueue('refresh', [job(1)]);
  const failed = await eventually(async () => (await store.queues.all.refresh.getFailed())[0]);
  expect(failed.failedReason).toBe('the page is broken');
  const web = await startWeb(store, notifierForPages(store.pool), silentLog, { host: '127.0.0.1', port: 0 });
  const reply = await fetch(new URL(`/queues/api/queues/refresh/${failed.id}/retry`, web.url), { method: 'PUT' });
  await web.stop();
  expect(reply.ok).toBe(true);
  await eventually(() => failed.isCompleted());
  await worker.close();
  expect(tries).toBe(2);
});

test('finished jobs are trimmed', async () => {
  let done = 0;
  const worker = store.queues.work('extract', async () => done++, { concurrency: 8 });
  await store.queues.enqueue(
    'extract',
    Array.from({ length: 300 }, (_, index) => job(index)),
  );
  await eventually(() => done === 300);
  await worker.close();
  expect(await store.queues.all.extract.getCompletedCount()).toBeLessThan(250);
});

test('the job of a worker that vanished goes to another', async () => {
  const started = [];
  const vanishing = store.queues.work('refresh', () => new Promise(() => started.push('first')), {
    lockDuration: 1000,
  });
  await store.queues.enqueue('refresh', [job(7)]);
  await eventually(() => started.length === 1);
  await vanishing.close(true);
  const other = store.queues.work('refresh', async () => started.push('second'));
  await eventually(() => started.length === 2);
  await other.close();
  expect(started).toEqual(['first', 'second']);
});

test('Bull Board shows the workers of each queue, for as long as they live', async () => {
  const web = await startWeb(store, notifierForPages(store.pool), silentLog, { host: '127.0.0.1', port: 0 });
  const ask = async (path) => (await fetch(new URL(`/queues/api/queues${path}`, web.url))).json();
  const staffed = async () => (await ask('')).queues.flatMap(({ name, hasWorkers }) => (hasWorkers ? name : []));
  const workers = ['crawl', 'crawl', 'extract'].map((name) => store.queues.work(name, async () => {}));
  await eventually(async () => (await ask('/crawl/workers')).workers.length === 2 && (await staffed()).length === 2);
  expect(await staffed()).toEqual(['crawl', 'extract']);
  await Promise.all(workers.map((worker) => worker.close()));
  await store.pool.query(
    `INSERT INTO private.workers VALUES (gen_random_uuid(), 'refresh', 'killed', 1, '2020-01-01', '2020-01-01')`,
  );
  await eventually(async () => (await staffed()).length === 0);
  await web.stop();
});

test('a failed job goes once its page is put right, and a page that still fails keeps one', async () => {
  await addSite(store.pool, 'http://example.test/mended');
  await addSite(store.pool, 'http://example.test/failing');
  const [mended, failing] = (await store.pool.query('SELECT id FROM pages ORDER BY id')).rows.map(({ id }) => id);
  await store.pool.query(`UPDATE pages SET state = CASE id WHEN $1 THEN 'done' ELSE 'failed' END`, [mended]);
  const worker = store.queues.work('crawl', () => Promise.reject(new Error('the server answered HTTP 500')));
  for (const count of [3, 6]) {
    await store.queues.enqueue('crawl', [job(mended), job(failing), job(999)]);
    await eventually(async () => (await store.queues.all.crawl.getFailedCount()) === count);
  }
  await worker.close();
  await dropMendedFailures(store);
  expect((await store.queues.all.crawl.getFailed()).map(({ data }) => data.pageId)).toEqual([failing]);
});

test('a lock that cannot be renewed is reported only while its job runs', async () => {
  let jobId, end;
  const worker = store.queues.work('refresh', ({ id }) => new Promise((resolve) => ([jobId, end] = [id, resolve])));
  await store.queues.enqueue('refresh', [job(8)]);
  await eventually(() => jobId);
  const lost = () => worker.extendJobLocks([jobId], ['the token of another worker'], 1000);
  expect(await lost()).toEqual([jobId]);
  end();
  await once(worker, 'completed');
  expect(await lost()).toEqual([]);
  await worker.close();
});

test('a worker takes a crowd of jobs once each, and no more at a time than it may', async () => {
  const seen = [];
  let [running, most] = [0, 0];
  await store.queues.enqueue(
    'extract',
    Array.from({ length: 100 }, (_, index) => job(1000 + index)),
  );
  const worker = store.queues.work(
    'extract',
    async ({ data }) => {
      most = Math.max(most, ++running);
      await eventually(() => most >= 20);
      running -= 1;
      seen.push(data.pageId);
    },
    { concurrency: 20 },
  );
  await eventually(() => seen.length >= 100);
  await worker.close();
  expect([most, seen.length, new Set(seen).size]).toEqual([20, 100, 100]);
});

test("on the embedded database, BullMQ's calls for each job go in shared statements", async ({ skip }) => {
  skip(!store.embedded || Boolean(store.env.REDIS_URL), 'a server gets them one by one');
  const queries = vi.spyOn(pg.Client.prototype, 'query');
  onTestFinished(() => queries.mockRestore());
  const worker = store.queues.work('crawl', async () => {});
  await store.queues.enqueue('crawl', [job(31)]);
  await once(worker, 'completed');
  await worker.close();
  const texts = queries.mock.calls.map(([query]) => query.text ?? query);
  for (const name of ['move_to_active(', 'move_to_completed_fetch(', 'next_signal(']) {
    const areShared = texts.filter((text) => text.includes(name)).map((text) => text.includes('WITH ORDINALITY'));
    expect(new Set(areShared), name).toEqual(new Set([true]));
  }
});

test('of jobs that end at once, one that has lost its lock does not hold back the others', async () => {
  const [jobs, completed, errors] = [[], [], []];
  let end;
  const ending = new Promise((resolve) => (end = resolve));
  await store.queues.enqueue('refresh', [job(21), job(22), job(23)]);
  const worker = store.queues
    .work('refresh', (each) => jobs.push(each) && ending, { concurrency: 4, lockDuration: 60_000 })
    .on('completed', ({ data }) => completed.push(data.pageId))
    .on('error', ({ message }) => errors.push(message));
  await eventually(() => jobs.length === 3);
  await jobs[1].moveToDelayed(Date.now() + 3_600_000, jobs[1].token);
  end();
  await eventually(() => completed.length === 2 && errors.length > 0);
  await worker.close();
  expect(completed.toSorted((a, b) => a - b)).toEqual([21, 22, 23].filter((id) => id !== jobs[1].data.pageId));
  expect(errors[0]).toContain(jobs[1].id);
});
