import { readFileSync } from 'node:fs';
import { saveSnapshot } from '@bidmine/store/frontier';
import { beforeAll, describe, expect, test } from 'vitest';
import { findChromium, lightestBrowser } from '../support/chromium.js';
import { runBidmine } from '../support/cli.js';
import { openTestStore } from '../support/environment.js';
import { NOT_NOTICES, SLIGHT_NOTICES, standingIn, withTwoEmpty } from '../support/portals/kit/stand-ins.js';
import { portalsIn, startPortal } from '../support/portals/kit/portal.js';

const NO_BROWSER = { BIDMINE_BROWSER: '/no/such/browser' };
const declared = await portalsIn('bodies');
const names = declared.map(([name]) => name);

/** Starts some portals on one database. `stateOf` gives what has been stored of one, and what has failed. */
async function openPortals(entries) {
  const store = await openTestStore();
  const portals = Object.fromEntries(
    await Promise.all(entries.map(async ([name, declare]) => [name, await startPortal(declare)])),
  );
  const crawl = (some, env) =>
    runBidmine(['crawl', ...some.map((name) => portals[name].url), '--delay', '0'], {
      ...store.env,
      ...lightestBrowser(),
      ...env,
    });

  async function stateOf(name) {
    const { url, notices, requests } = portals[name];
    const select = async (what, condition = 'true') => {
      const query = `SELECT ${what} JOIN sites ON sites.id = site_id WHERE host = $1 AND ${condition}`;
      return (await store.pool.query(query, [new URL(url).host])).rows;
    };
    const stored = await select('notices.id, title, project_number, budget FROM notices');
    return {
      stored,
      found: stored.map(({ title, project_number, budget }) => `${project_number} ${title} ${budget > 0}`).sort(),
      published: notices()
        .map(({ number, title }) => `${number} ${title} true`)
        .sort(),
      failed: await select('label, error, due_at FROM pages', `state = 'failed' AND role = 'entry'`),
      marks: await select('mark FROM pages', 'mark IS NOT NULL'),
      lists: await select('kind FROM lists'),
      warnings: await select('kind FROM site_warnings'),
      health: (await select('health FROM private.site_settings'))[0].health,
      requests: [...requests],
    };
  }

  const statesOf = async (some) => {
    const states = {};
    for (const name of some) states[name] = await stateOf(name);
    return states;
  };
  async function close() {
    for (const portal of Object.values(portals)) portal.close();
    await store.close();
  }
  return { portals, pool: store.pool, crawl, statesOf, close };
}

describe.skipIf(!findChromium())('a notice that its link alone does not give (needs Chromium)', () => {
  const NEED_BROWSER = ['rewritten-by-cipher', 'project-tabs-by-listeners'];
  const overHttp = names.filter((name) => !NEED_BROWSER.includes(name));
  let first, later;

  beforeAll(async () => {
    const { portals, crawl, statesOf, close } = await openPortals(declared);
    await crawl(names);
    first = await statesOf(names);
    for (const name of overHttp) {
      // The project's later stage comes to a page that is known already.
      for (const list of portals[name].columns.slice(0, 2)) list.publish();
      portals[name].requests.length = 0;
    }
    await crawl(overHttp, NO_BROWSER);
    later = await statesOf(overHttp);
    return close;
  }, 600_000);

  test.each(names)('%s: every notice is stored once, with its body', (name) => {
    const { found, published, failed, health, requests } = first[name];
    expect(found, JSON.stringify({ failed, requests })).toEqual(published);
    expect({ failed, health }).toEqual({ failed: [], health: 'ok' });
  });

  test.each(overHttp)('%s: later notices come with no browser', (name) => {
    const { found, published, health, requests } = later[name];
    expect(found).toEqual(published);
    expect(health).toBe('ok');
    expect(requests.length, requests.join('\n')).toBeLessThanOrEqual(name === 'project-tabs' ? 15 : 6);
  });
});

describe('with no browser', () => {
  const PLAIN = ['download-in-page', 'neighbours-only', 'project-summary', 'project-tabs'];
  const standIns = Object.entries({ ...NOT_NOTICES, ...SLIGHT_NOTICES }).map(([name, { page }]) => [
    name,
    standingIn(page),
  ]);
  const faulty = Object.keys(NOT_NOTICES);
  const STORED_HOLLOW = ['a dated maintenance article', 'a heading over small print'];
  const legacy = STORED_HOLLOW.map((name) => [`stored: ${name}`, standingIn(NOT_NOTICES[name].page)]);
  const upgraded = [...legacy.map(([name]) => name), ...Object.keys(SLIGHT_NOTICES)];
  let states, mended, beforeUpgrade, afterUpgrade;

  /** Keeps whatever a portal's addresses show, as an earlier release did. */
  async function storeBlindly(pool, { url }) {
    const claim = `UPDATE pages SET state = 'queued' WHERE role = 'entry' AND starts_with(url, $1) RETURNING id, url, role`;
    for (const page of (await pool.query(claim, [url])).rows) {
      const bytes = Buffer.from(await (await fetch(page.url)).arrayBuffer());
      await saveSnapshot(pool, page, { url: page.url, bytes, fingerprint: `old ${page.id}` });
    }
  }

  beforeAll(async () => {
    const all = [...declared, ...standIns, ...legacy, ['two empty', withTwoEmpty]];
    const { portals, pool, crawl, statesOf, close } = await openPortals(all);
    await crawl(Object.keys(portals), NO_BROWSER);
    states = await statesOf(Object.keys(portals));
    for (const name of faulty) delete portals[name].routes['ANY /gg/:id.html'];
    for (const [name] of legacy) await storeBlindly(pool, portals[name]);
    await crawl([...faulty, ...upgraded, 'two empty'], NO_BROWSER);
    mended = await statesOf([...faulty, 'two empty']);

    beforeUpgrade = await statesOf(upgraded);
    const migration = readFileSync(new URL('../../migrations/010_bodies.sql', import.meta.url), 'utf8');
    await pool.query(migration.slice(migration.indexOf('UPDATE pages')));
    for (const [name] of legacy) delete portals[name].routes['ANY /gg/:id.html'];
    for (const name of upgraded) portals[name].requests.length = 0;
    await crawl(upgraded, NO_BROWSER);
    afterUpgrade = await statesOf(upgraded);
    return close;
  }, 600_000);

  test.each(PLAIN)('%s is complete', (name) => {
    expect(states[name].found).toEqual(states[name].published);
  });

  test.each(names.filter((name) => !PLAIN.includes(name)))('%s says that it needs one', (name) => {
    const { stored, warnings, health } = states[name];
    expect(stored).toEqual([]);
    expect(warnings).toContainEqual({ kind: 'browser' });
    expect(health).not.toBe('ok');
  });

  test.each(faulty)('%s is not stored, and is got when the site is well', (name) => {
    const { stored, failed, lists, health } = states[name];
    const { label = null, reason } = NOT_NOTICES[name];
    expect(stored).toEqual([]);
    expect(failed).toEqual(Array(3).fill({ label, error: expect.stringMatching(reason), due_at: expect.any(Date) }));
    expect(lists.filter(({ kind }) => kind === 'list')).toHaveLength(1);
    expect(health).not.toBe('ok');
    expect(mended[name].found).toEqual(mended[name].published);
    expect(mended[name].health).toBe('ok');
  });

  test('among whole notices, an old one with no text is stored, and a new one is tried again', () => {
    const { stored, failed } = mended['two empty'];
    expect(stored).toHaveLength(39);
    expect(stored.map(({ title }) => title)).toContainEqual(expect.stringContaining('第40批'));
    expect(failed).toMatchObject([{ error: expect.stringContaining('heading and no body') }]);
  });

  test.each(Object.keys(SLIGHT_NOTICES))('%s is stored', (name) => {
    expect(states[name].stored).toHaveLength(3);
    expect(states[name]).toMatchObject({ failed: [], health: 'ok' });
  });

  test.each(legacy.map(([name]) => name))('%s gets its body after the upgrade, under the same id', (name) => {
    const idsOf = ({ stored }) => new Set(stored.map(({ id }) => id));
    const { found, published, marks } = afterUpgrade[name];
    expect(beforeUpgrade[name].found).not.toEqual(published);
    expect({ found, marks }).toEqual({ found: published, marks: [] });
    expect(idsOf(afterUpgrade[name])).toEqual(idsOf(beforeUpgrade[name]));
  });

  test.each(Object.keys(SLIGHT_NOTICES))('%s is not fetched again by the upgrade', (name) => {
    expect(afterUpgrade[name].requests.filter((request) => request.endsWith('.html'))).toEqual([]);
  });
});
