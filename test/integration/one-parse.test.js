import { readFileSync } from 'node:fs';
import { crawlOnce } from '@bidmine/crawler';
import { startExtractor } from '@bidmine/extractor';
import { rows } from '@bidmine/store/database';
import { addSite, changeSettings } from '@bidmine/store/sites';
import { expect, onTestFinished, test } from 'vitest';
import { openTestStore, silentLog } from '../support/environment.js';
import { startPlainSite } from '../support/plain-site.js';

/** Crawls with an extractor alongside. Each tree that the crawler leaves has its numbers changed on the way. */
async function crawlWithMarkedTrees(settings) {
  const [site, store] = await Promise.all([startPlainSite({ count: 4 }), openTestStore()]);
  onTestFinished(() => store.close());
  const { id } = await addSite(store.pool, site.url);
  await changeSettings(store.pool, id, { delayMs: 0, ...settings });
  const marked = (tree) => ({ ...tree, text: tree.text.replace('QL-', 'ZZ-') });
  const trees = { ...store.trees, leave: (pageId, pack) => store.trees.leave(pageId, () => marked(pack())) };
  const options = { siteIds: [id], stopping: new AbortController().signal, onProgress() {} };
  const extractor = await startExtractor(store, silentLog);
  await crawlOnce({ ...store, trees }, silentLog, options).finally(() => extractor.stop());
  const stored = await rows(store.pool, 'SELECT project_number AS number FROM notices ORDER BY 1');
  return stored.map(({ number }) => number);
}

const MARKED = ['ZZ-1001', 'ZZ-1002', 'ZZ-1003', 'ZZ-1004'];

test("an extractor in the crawler's process reads the crawler's tree", async () => {
  expect(await crawlWithMarkedTrees()).toEqual(MARKED);
});

test('it does so for a site with a wrapper too', async () => {
  const wrapper = JSON.parse(readFileSync(new URL('../fixtures/releases/0.1.0/wrapper.json', import.meta.url), 'utf8'));
  expect(await crawlWithMarkedTrees({ wrapper })).toEqual(MARKED);
});
