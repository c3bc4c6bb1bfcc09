import { firstRow, rows } from '@bidmine/store/database';
import { openClaims } from '@bidmine/store/frontier/claim';
import { openSnapshots } from '@bidmine/store/frontier/snapshots';
import { addSite } from '@bidmine/store/sites/sites';
import { randomBytes, randomUUID } from 'node:crypto';
import { gunzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { onPostgres, openTestStore } from '../support/environment.js';

let store;
let site;
beforeAll(async () => {
  store = await openTestStore();
  site = await addSite(store.pool, 'https://bids.example/');
});
afterAll(() => store.close());

const addPage = ({ state = 'queued' } = {}) =>
  firstRow(
    store.pool,
    `INSERT INTO pages (site_id, key, url, role, state, link_title)
     VALUES ($1, $2, $2, 'entry', $3, 'as listed') RETURNING id, role`,
    [site.id, `https://bids.example/${randomUUID()}`, state],
  );
const pageOf = ({ id }) => firstRow(store.pool, 'SELECT * FROM pages WHERE id = $1', [id]);
const snapshot = (bytes, more) => ({ url: 'https://bids.example/n', bytes, fingerprint: 'print', ...more });

async function bodiesOf({ id }) {
  const stored = await rows(store.pool, 'SELECT body FROM snapshots WHERE page_id = $1', [id]);
  return stored.map(({ body }) => gunzipSync(body).toString('base64'));
}

test('pages claimed together each count one try, and one that is done is not claimed', async () => {
  const pages = [await addPage(), await addPage({ state: 'done' }), await addPage({ state: 'failed' })];
  const claim = openClaims(store.pool);
  expect(await Promise.all(pages.map(({ id }) => claim(id)))).toMatchObject([
    { id: pages[0].id, attempts: 1 },
    undefined,
    { id: pages[2].id, attempts: 1 },
  ]);
});

test('snapshots saved together each keep their own bytes and title, and a page sent twice is kept once', async () => {
  const bodies = [10, 0, 5000, 300_000].map((length) => randomBytes(length));
  const pages = await Promise.all(bodies.map(() => addPage()));
  const save = openSnapshots(store.pool);
  const saveNth = (index) => save(pages[index], snapshot(bodies[index], index === 2 && { headline: '书架\0采购' }));
  await Promise.all([0, 1, 2, 3, 0].map(saveNth));
  expect(await Promise.all(pages.map(bodiesOf))).toEqual(bodies.map((body) => [body.toString('base64')]));
  expect(await Promise.all(pages.map(pageOf))).toMatchObject(
    ['as listed', 'as listed', '书架采购', 'as listed'].map((title) => ({ state: 'extracting', link_title: title })),
  );
});

test('a snapshot that the database refuses fails alone', async () => {
  const [good, bad] = [await addPage(), await addPage()];
  const save = openSnapshots(store.pool);
  const bytes = randomBytes(10);
  const outcomes = await Promise.allSettled([save(bad, snapshot(bytes, { url: null })), save(good, snapshot(bytes))]);
  expect(outcomes.map(({ status }) => status)).toEqual(['rejected', 'fulfilled']);
  expect([await pageOf(bad), await pageOf(good)]).toMatchObject([{ state: 'queued' }, { state: 'extracting' }]);
});

// The embedded database has one session, so no row is ever locked.
test.skipIf(!onPostgres).each([
  ['claimed', openClaims, (claim, page) => claim(page.id), { attempts: 1 }],
  ['saved', openSnapshots, (save, page) => save(page, snapshot(randomBytes(10))), { state: 'extracting' }],
])('a locked page holds up no other, and is %s once it is free', async (_, open, write, written) => {
  const [locked, free] = [await addPage(), await addPage()];
  const holder = await store.pool.connect();
  await holder.query(`BEGIN; SELECT FROM pages WHERE id = ${locked.id} FOR UPDATE`);
  const writer = open(store.pool);
  const waiting = write(writer, locked);
  await write(writer, free);
  expect(await pageOf(free)).toMatchObject(written);
  expect(await pageOf(locked)).toMatchObject({ attempts: 0, state: 'queued' });
  holder.release(true);
  await waiting;
  expect(await pageOf(locked)).toMatchObject(written);
});
