import { afterAll, beforeAll, expect, test } from 'vitest';
import { lightestBrowser } from '../../chromium.js';
import { runBidmine } from '../../cli.js';
import { openTestStore } from '../../environment.js';
import { portalsIn, startPortal } from './portal.js';

const LONGEST_CRAWL_MS = 900_000;

/**
 * Crawls every portal of a folder from its home page, in one run to share a browser, and tests each.
 * With `newNotices`, each first list then gains so many, and is crawled again.
 * BIDMINE_TEST_PORTALS, a regular expression, picks some by name.
 */
export async function testPortals(folder, { inBrowser, newNotices = 0 }) {
  const declared = (await portalsIn(folder)).filter(([name]) => name.match(process.env.BIDMINE_TEST_PORTALS ?? ''));
  const portals = new Map();
  let store, crawl;

  beforeAll(async () => {
    store = await openTestStore();
    const env = { ...store.env, ...lightestBrowser() };
    for (const [name, declare] of declared) portals.set(name, await startPortal(declare));
    crawl = await runBidmine(['crawl', ...[...portals.values()].map(({ url }) => url), '--delay', '0'], env);
    if (newNotices === 0) return;
    for (const { columns } of portals.values()) Array.from({ length: newNotices }, columns[0].publish);
    crawl = await runBidmine(['crawl'], env);
  }, LONGEST_CRAWL_MS);

  afterAll(async () => {
    for (const portal of portals.values()) portal.close();
    await store?.close();
  });

  test.each(declared.map(([name]) => name))('%s: every notice is stored, with its body', async (name) => {
    const portal = portals.get(name);
    const ofSite = async (select) =>
      (await store.pool.query(`${select} WHERE host = $1`, [new URL(portal.url).host])).rows;
    const stored = await ofSite('SELECT title, project_number FROM notices JOIN sites ON sites.id = site_id');
    const recipes = await ofSite('SELECT recipe FROM lists JOIN sites ON sites.id = site_id');
    const [site] = await ofSite('SELECT health, health_reason FROM sites');

    const found = stored.map((notice) => `${notice.project_number} ${notice.title}`);
    const published = portal.notices().map(({ number, title }) => `${number} ${title}`);
    expect(found.toSorted(), JSON.stringify({ site, recipes })).toEqual(published.toSorted());
    expect(site).toMatchObject({ health: 'ok' });
    expect(recipes.some(({ recipe }) => recipe?.mode === 'browser')).toBe(inBrowser.includes(name));
  });

  test('the crawl succeeds', () => {
    expect(crawl.status, crawl.stdout + crawl.stderr).toBe(0);
  });
}
