import { startCrawler } from '@bidmine/crawler';
import { firstRow, inTransaction, rows } from '@bidmine/store/database';
import { claimPage, PRIORITY, saveSnapshot, saveUsualSnapshot, takeDuePages } from '@bidmine/store/frontier';
import { addSite } from '@bidmine/store/sites';
import { randomBytes, randomUUID } from 'node:crypto';
import { gunzipSync } from 'node:zlib';
import { pino } from 'pino';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { eventually } from '../support/cli.js';
import { onPostgres, openTestStore } from '../support/environment.js';

let store;
let site;
beforeAll(async () => {
  store = await openTestStore();
  site = await addSite(store.pool, 'https://bids.example/');
});
afterAll(() => store.close());

const addPage = ({ state = 'queued', title = 'as listed' } = {}) =>
  firstRow(
    store.pool,
    `INSERT INTO pages (site_id, key, url, role, state, link_title)
     VALUES ($1, $2, $2, 'entry', $3, $4) RETURNING id, role`,
    [site.id, `https://bids.example/${randomUUID()}`, state, title],
  );
const pageOf = ({ id }) => firstRow(store.pool, 'SELECT * FROM pages WHERE id = $1', [id]);
const snapshot = (bytes, more) => ({ url: 'https://bids.example/n', bytes, fingerprint: 'print', ...more });

async function bodiesOf({ id }) {
  const stored = await rows(store.pool, 'SELECT body FROM snapshots WHERE page_id = $1', [id]);
  return stored.map(({ body }) => gunzipSync(body).toString('base64'));
}

test('a claim counts one try, and a page that is done is not claimed', async () => {
  const pages = [await addPage(), await addPage({ state: 'done' }), await addPage({ state: 'failed' })];
  expect(await Promise.all(pages.map(({ id }) => claimPage(store.pool, id)))).toMatchObject([
    { id: pages[0].id, attempts: 1 },
    undefined,
    { id: pages[2].id, attempts: 1 },
  ]);
});

test('a snapshot keeps its bytes and title, and a page sent twice is kept once', async () => {
  const bodies = [10, 0, 5000, 300_000].map((length) => randomBytes(length));
  const pages = await Promise.all(bodies.map(() => addPage()));
  const saveNth = (index) =>
    saveSnapshot(store.pool, pages[index], snapshot(bodies[index], index === 2 && { headline: '书架\0采购' }));
  await Promise.all([0, 1, 2, 3, 0].map(saveNth));
  expect(await Promise.all(pages.map(bodiesOf))).toEqual(bodies.map((body) => [body.toString('base64')]));
  expect(await Promise.all(pages.map(pageOf))).toMatchObject(
    ['as listed', 'as listed', '书架采购', 'as listed'].map((title) => ({ state: 'extracting', link_title: title })),
  );
});

const addNamedPage = () => addPage({ title: randomUUID() });

test('usual snapshots are kept together, and a large one, a namesake and a refused one are left to go alone', async () => {
  const pages = await Promise.all([1, 2, 3, 4, 5].map(addNamedPage));
  const bodies = [10, 5000, 300_000, 10].map((length) => randomBytes(length));
  const { link_title: taken } = await pageOf(pages[0]);
  const saveNth = (index, more) => saveUsualSnapshot(store.pool, pages[index], snapshot(bodies[index % 4], more));
  const saved = await Promise.all([saveNth(0), saveNth(1), saveNth(2), saveNth(3, { headline: taken }), saveNth(0)]);
  expect([...saved, await saveNth(4, { url: null })]).toEqual([true, true, false, false, true, false]);
  const kept = bodies.slice(0, 2).map((body) => [body.toString('base64')]);
  expect(await Promise.all(pages.map(bodiesOf))).toEqual([...kept, [], [], []]);
});

// The embedded database has one session, so no row is ever locked.
test.runIf(onPostgres)('a locked page holds up no other, and is claimed once it is free', async () => {
  const [locked, free] = [await addNamedPage(), await addNamedPage()];
  const holder = await store.pool.connect();
  await holder.query(`BEGIN; SELECT FROM pages WHERE id = ${locked.id} FOR UPDATE`);
  const waiting = claimPage(store.pool, locked.id);
  expect(await claimPage(store.pool, free.id)).toMatchObject({ attempts: 1 });
  const save = (page) => saveUsualSnapshot(store.pool, page, snapshot(randomBytes(10)));
  expect(await Promise.all([locked, free].map(save))).toEqual([false, true]);
  holder.release(true);
  expect(await waiting).toMatchObject({ attempts: 1 });
});

test.runIf(onPostgres)("two dispatchers at once start only one of a site's downloads", async () => {
  const { id } = await addSite(store.pool, 'https://files.example/');
  await store.pool.query(`UPDATE pages SET state = 'done' WHERE site_id = $1`, [id]);
  await store.pool.query(
    `INSERT INTO pages (site_id, key, url, role, priority) SELECT $1, name, name, 'attachment', $2 FROM unnest($3::text[]) name`,
    [id, PRIORITY.firstFile, ['a.pdf', 'b.pdf']],
  );
  const taken = await inTransaction(store.pool, async (sql) => [
    ...(await takeDuePages(sql, [id])),
    ...(await takeDuePages(store.pool, [id])),
  ]);
  expect(taken).toMatchObject([{ url: 'a.pdf' }]);
});

test('a page that fails before its try can begin is told of in the log', async () => {
  const lines = [];
  const { id: pageId } = await addPage();
  await store.pool.query(`UPDATE private.site_settings SET settings = '{"concurrency": 0}'`);
  const crawler = await startCrawler(store, pino({}, { write: (line) => lines.push(line) }), { scheduled: false });
  await store.queues.enqueue('crawl', [{ pageId, site: site.host, url: site.startUrls[0] }]);
  await eventually(() => lines.length > 0).finally(() => crawler.stop());
  expect(lines[0]).toMatch(/crawler: .*concurrency/);
});
