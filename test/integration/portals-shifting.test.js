import { beforeAll, describe, expect, test } from 'vitest';
import { findChromium, lightestBrowser } from '../support/chromium.js';
import { runBidmine } from '../support/cli.js';
import { openTestStore } from '../support/environment.js';
import { portalsIn, startPortal } from '../support/portals/kit/portal.js';
import { dayAgo } from '../support/portals/kit/shifting.js';

const declared = (await portalsIn('shifting')).filter(([name]) => name.match(process.env.BIDMINE_TEST_PORTALS ?? ''));
const names = declared.map(([name]) => name);
const among = (...wanted) => names.filter((name) => wanted.includes(name));
const RENUMBERING = among('sealed-paths', 'sealed-bodies', 'signed-links', 'session-in-path', 'session-in-every-reply');
const NEED_BROWSER = among('bare-rows', 'decoy-pager', 'fragment-lists', 'fragment-tabs');

describe.skipIf(!findChromium())('lists whose addresses and periods shift (needs Chromium)', () => {
  const portals = new Map();
  let store, first, second, quiet;

  async function stateOf({ url, notices, requests }) {
    const select = async (columns, from) =>
      (
        await store.pool.query(`SELECT ${columns} FROM ${from} JOIN sites ON sites.id = site_id WHERE host = $1`, [
          new URL(url).host,
        ])
      ).rows;
    const stored = await select('title, project_number', 'notices');
    return {
      stored: stored.map((notice) => `${notice.project_number} ${notice.title}`).toSorted(),
      published: notices()
        .map(({ number, title }) => `${number} ${title}`)
        .toSorted(),
      lists: await select('health, health_reason, kind, recipe', 'lists'),
      warnings: await select('message', 'site_warnings'),
      requests: requests.splice(0).filter((request) => !request.includes('robots.txt')),
    };
  }

  async function crawl(chosen, options = [], env = {}) {
    const urls = chosen.map((name) => portals.get(name).url);
    await runBidmine(['crawl', ...urls, '--delay', '0', ...options], { ...store.env, ...lightestBrowser(), ...env });
    return Object.fromEntries(await Promise.all(chosen.map(async (name) => [name, await stateOf(portals.get(name))])));
  }

  /** Makes a recipe what the first release stored ten days ago, when it took such dates for fixed text. */
  async function freezeDates({ url }) {
    const spelt = (days) => dayAgo(days).replace(/-0?(\d+)-0?(\d+)/, '年$1月$2日');
    const body = String(new URLSearchParams({ ksrq: spelt(17), jsrq: spelt(10) }));
    await store.pool.query(
      `UPDATE lists SET recipe = jsonb_set(recipe, '{request,body}', to_jsonb($2::text)) || '{"variables": {}}',
         learnt_at = now() - interval '10 days' WHERE starts_with(recipe->>'page', $1)`,
      [url, body],
    );
  }

  beforeAll(async () => {
    store = await openTestStore();
    for (const [name, declare] of declared) portals.set(name, await startPortal(declare));
    first = await crawl(names);

    for (const { columns } of portals.values()) for (const list of columns) list.publish();
    for (const name of among('spelt-dates')) await freezeDates(portals.get(name));
    second = await crawl(names);

    // The last crawl has no browser, and some portals that it has not seen.
    for (const [name, declare] of declared)
      if (NEED_BROWSER.includes(name)) portals.set(`new ${name}`, await startPortal(declare));
    for (const name of among('spelt-dates')) {
      const [list] = portals.get(name).columns;
      list.publish();
      Object.assign(list.notices[0], { day: dayAgo(450) });
      list.notices.push(list.notices.shift());
    }
    const again = [
      ...RENUMBERING,
      ...among('capped-range', 'spelt-dates'),
      ...NEED_BROWSER.map((name) => `new ${name}`),
    ];
    quiet = await crawl(again, ['--since', dayAgo(500)], { BIDMINE_BROWSER: '/no/such/browser' });
    return async () => {
      for (const portal of portals.values()) portal.close();
      await store.close();
    };
  }, 900_000);

  test.each(names)('%s: every notice is stored once, and again after new ones', (name) => {
    for (const { stored, published, ...rest } of [first[name], second[name]]) {
      expect(stored, JSON.stringify(rest)).toEqual(published);
      expect(rest.lists[0], JSON.stringify(rest)).toMatchObject({ health: 'ok' });
    }
  });

  test.each(RENUMBERING)('%s: reading its lists through again fetches no notice and adds no list', (name) => {
    const { stored, published, lists, requests } = quiet[name];
    expect(stored).toEqual(published);
    expect(
      requests.filter((request) => /\/n\/|view/.test(request)),
      requests.join('\n'),
    ).toEqual([]);
    expect(lists.filter(({ kind }) => kind === 'list')).toHaveLength(portals.get(name).columns.length);
  });

  test.each(among('capped-range'))('%s: a date beyond what the search allows is reported', (name) => {
    expect(second[name].warnings).toEqual([]);
    expect(quiet[name].warnings).toEqual([{ message: expect.stringContaining('reaches back only 89 days') }]);
  });

  test.each(among('spelt-dates'))('%s: --since reaches past the range that was learnt', (name) => {
    expect(quiet[name].stored).toEqual(quiet[name].published);
  });

  test.each(NEED_BROWSER)('%s: with no browser, the site is not ok and says what to install', (name) => {
    const { lists, warnings } = quiet[`new ${name}`];
    expect(lists[0].health).not.toBe('ok');
    expect(warnings).toContainEqual({ message: expect.stringContaining('playwright install') });
  });

  test.each(among('date-fields'))('%s: a request that hides its dates is left to the browser', (name) => {
    expect(first[name].lists.flatMap(({ recipe }) => recipe?.mode ?? [])).toEqual(['browser']);
  });
});
