import { Redis } from 'ioredis';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { eventually, runBidmine, startBidmine } from '../support/cli.js';
import { createDatabase, embeddedEnvironment, queryServer } from '../support/environment.js';
import { startPlainSite, titlesOf } from '../support/plain-site.js';
import { serversMissing, startPostgres, startRedis } from '../support/servers.js';

const NOTICES = 160;

/** Answers slowly enough that a fault always finds jobs in mid-flight. */
const unhurried = (request, response, site) => setTimeout(() => site.answer(request, response), 60);
const startBusySite = () => startPlainSite({ count: NOTICES, perPage: 20, age: () => 5, intercept: unhurried });

describe.skipIf(serversMissing)('with PostgreSQL and Redis installed, every notice is stored once', () => {
  let postgres;
  let redis;
  beforeAll(async () => {
    [postgres, redis] = await Promise.all([startPostgres(), startRedis()]);
  });
  afterAll(() => Promise.all([postgres.stop(), redis.stop()]));

  async function deploy(site, delay = '0') {
    const env = { DATABASE_URL: await createDatabase(postgres.url), REDIS_URL: redis.url };
    await runBidmine(['sites', 'add', site.url, '--delay', delay], env);
    const query = (text) => queryServer(env.DATABASE_URL, text);
    const count = async (what) => (await query(`SELECT count(*)::int FROM ${what}`))[0].count;
    return {
      count,
      start(parts) {
        const service = startBidmine(['serve', '--only', parts], env);
        onTestFinished(() => service.stop('SIGKILL'));
        return service;
      },
      async expectEachOnce() {
        await eventually(async () => (await count(`pages WHERE state <> 'done'`)) === 0, {
          timeout: 200_000,
          interval: 300,
        });
        const titles = await query('SELECT title FROM notices');
        expect(titlesOf(titles)).toEqual(titlesOf(site.notices));
        expect(await count('snapshots')).toBe(site.notices.length);
        expect(await count('contacts')).toBe(site.notices.length);
      },
    };
  }

  const fetchesMore = (site, more) => {
    const goal = site.noticeRequests().length + more;
    return eventually(() => site.noticeRequests().length >= goal, { interval: 5 });
  };

  test('when a crawler is killed again and again', async () => {
    const site = await startBusySite();
    const service = await deploy(site);
    service.start('extractor');
    for (let kills = 0; kills < 4; kills += 1) {
      const crawler = service.start('crawler');
      await fetchesMore(site, 12);
      await crawler.stop('SIGKILL');
    }
    service.start('crawler');
    await service.expectEachOnce();
  });

  test('when an extractor is killed again and again', async () => {
    const site = await startBusySite();
    const service = await deploy(site, '60');
    service.start('crawler');
    for (let kills = 0; kills < 4; kills += 1) {
      const extractor = service.start('extractor');
      const stored = await service.count('notices');
      await eventually(async () => (await service.count('notices')) > Math.min(stored, NOTICES - 1), {
        interval: 20,
      });
      await extractor.stop('SIGKILL');
    }
    service.start('extractor');
    await service.expectEachOnce();
  });

  async function emptyRedis() {
    const client = new Redis(redis.url);
    await client.flushall();
    client.disconnect();
  }

  test.each([
    ['Redis is emptied', emptyRedis],
    ['Redis crashes and restarts', () => redis.restart('SIGKILL')],
    ['PostgreSQL crashes and restarts', () => postgres.restart('SIGQUIT')],
  ])('when %s, twice', async (_, fault) => {
    const site = await startBusySite();
    const service = await deploy(site);
    const workers = service.start('crawler,extractor');
    for (let faults = 0; faults < 2; faults += 1) {
      await fetchesMore(site, 40);
      await fault();
    }
    await service.expectEachOnce();
    expect((await workers.stop()).status).toBe(0);
  });

  test("when two crawlers and two extractors work together, keeping one host's pace", async () => {
    const site = await startPlainSite({ count: 60, perPage: 20 });
    const service = await deploy(site, '100');
    for (const part of ['crawler', 'crawler', 'extractor', 'extractor']) service.start(part);
    await service.expectEachOnce();
    expect(site.noticeRequests()).toHaveLength(60);
    const gaps = site.requests.slice(1).map(({ at }, index) => at - site.requests[index].at);
    expect(Math.min(...gaps)).toBeGreaterThan(98);
  });
});

test('after the embedded default is killed, the same command finishes the job', async () => {
  const site = await startBusySite();
  const env = embeddedEnvironment();
  const command = ['crawl', site.url, '--delay', '0'];
  for (const fetched of [30, 90]) {
    const crawl = startBidmine(command, env);
    await eventually(() => site.noticeRequests().length >= fetched, { interval: 5 });
    await crawl.stop('SIGKILL');
  }
  expect((await runBidmine(command, env)).status).toBe(0);
  const { stdout } = await runBidmine(
    ['sql', 'SELECT count(*) AS rows, count(DISTINCT title) AS titles FROM notices', '--json'],
    env,
  );
  expect(JSON.parse(stdout)).toEqual({ rows: NOTICES, titles: NOTICES });
});
