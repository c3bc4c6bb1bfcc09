import { expect, test } from 'vitest';
import { eventually, runBidmine, startBidmine } from '../support/cli.js';
import { daysAgo, openWorkbench, sendHtml, startPlainSite, titlesOf } from '../support/plain-site.js';

test('a crawl with no program but Node stores each notice and no news, and a second one adds nothing', async () => {
  const [site, bench] = await Promise.all([startPlainSite(), openWorkbench()]);
  const first = await runBidmine(['crawl', site.url, '--delay', '0'], { ...bench.env, PATH: '' });
  expect(first).toMatchObject({ status: 0, stderr: '', stdout: expect.stringContaining('12 new notices') });
  expect(await bench.titles()).toEqual(titlesOf(site.notices));
  expect(site.requests.filter(({ path }) => /^\/news\/\d/.test(path))).toEqual([]);
  const labels = Object.fromEntries(
    (await bench.query('SELECT url, label FROM pages')).map(({ url, label }) => [new URL(url).pathname, label]),
  );
  expect(labels).toMatchObject({
    '/': 'home',
    '/zbgg/index.html': 'list',
    '/zbgg/index_2.html': 'list',
    '/zbgg/1001.html': 'detail',
  });

  expect((await bench.crawl(site)).stdout).toContain('0 new notices');
  expect(site.noticeRequests()).toHaveLength(12);
  expect(site.listRequests()).toHaveLength(4);
  expect(site.listRequests().at(-1).headers['if-none-match']).toMatch(/^"\w+"$/);
});

test('a new list is read 20 pages deep, and --since goes on to its day', async () => {
  const [site, bench] = await Promise.all([startPlainSite({ count: 100, perPage: 3 }), openWorkbench()]);
  expect((await bench.crawl(site)).stdout).toMatch(/zbgg\/index\.html: read 20 pages deep.*more remains/);
  expect(await bench.titles()).toEqual(titlesOf(site.notices.slice(0, 60)));

  expect((await bench.crawl(site, '--since', daysAgo(70).replaceAll('-', '/'))).stdout).not.toContain('more remains');
  expect(await bench.titles()).toEqual(titlesOf(site.notices.slice(0, 71)));

  site.publish();
  site.requests.length = 0;
  await bench.crawl(site);
  expect(site.listRequests()).toHaveLength(2);
  expect(site.noticeRequests()).toHaveLength(1);
});

test('a refresh reads past pinned rows while it finds new ones, and no further', async () => {
  const [site, bench] = await Promise.all([startPlainSite({ count: 30 }), openWorkbench()]);
  site.pinned = [site.make(400), site.make(300)];
  await bench.crawl(site);
  site.publish(12);
  site.requests.length = 0;
  expect((await bench.crawl(site)).stdout).not.toContain('gap');
  expect(await bench.titles()).toEqual(titlesOf([...site.pinned, ...site.notices]));
  expect(site.listRequests()).toHaveLength(4);
  expect(await bench.query('SELECT count(*) FROM pages WHERE snapshot_id IS NOT NULL AND NOT backfill')).toEqual([
    { count: 12 },
  ]);
});

test('a list that ends before a known row is a possible gap, even with a pinned row', async () => {
  const [site, bench] = await Promise.all([startPlainSite({ count: 8 }), openWorkbench()]);
  site.pinned = [site.make(400)];
  await bench.crawl(site);
  site.notices = [];
  site.publish(8);
  expect((await bench.crawl(site)).stdout).toContain('possible gap');
});

test('the daily review finds late rows and changed notices, which a refresh does not', async () => {
  const age = (index) => (index < 12 ? 0 : 10 + index);
  const [site, bench] = await Promise.all([startPlainSite({ count: 30, age }), openWorkbench()]);
  await bench.crawl(site);
  site.notices.splice(11, 0, site.make(1));
  site.notices[2].budget = 95;
  await bench.crawl(site);
  expect(site.noticeRequests()).toHaveLength(30);

  await bench.query(`UPDATE lists SET reviewed_at = now() - interval '25 hours'`);
  await bench.query(`UPDATE pages SET fetched_at = now() - interval '25 hours'`);
  site.requests.length = 0;
  await bench.crawl(site);
  expect(await bench.titles()).toEqual(titlesOf(site.notices));
  expect(site.noticeRequests()).toHaveLength(13);
  expect(site.listRequests()).toHaveLength(4);
  expect(await bench.query('SELECT project_number FROM notices WHERE budget = 950000')).toEqual([
    { project_number: 'QL-1003' },
  ]);
  expect(await bench.query('SELECT count(*) FROM snapshots')).toEqual([{ count: 32 }]);
});

test('--max-pages stops a crawl, and the next one goes on', async () => {
  const [site, bench] = await Promise.all([startPlainSite({ count: 20 }), openWorkbench()]);
  expect(await bench.crawl(site, '--max-pages', '6')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/pages? left/),
  });
  expect(site.requests.filter(({ path }) => path !== '/robots.txt')).toHaveLength(6);
  await bench.crawl(site);
  expect(await bench.titles()).toEqual(titlesOf(site.notices));
  expect(site.noticeRequests()).toHaveLength(20);
});

test('bad pages fail alone, a passing fault is retried, and a dead list page is stepped over', async () => {
  let flaked = false;
  const intercept = ({ url }, response) => {
    if (url === '/zbgg/1002.html' || url === '/zbgg/index_2.html') return sendHtml(response, 'Not Found', 404);
    if (url === '/zbgg/1003.html' && !flaked) return (flaked = sendHtml(response, 'Oops', 500));
  };
  const [site, bench] = await Promise.all([startPlainSite({ count: 15, intercept }), openWorkbench()]);
  expect(await bench.crawl(site)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('about 5 rows not seen: page 2 cannot be read'),
  });
  expect(await bench.titles()).toEqual(
    titlesOf(site.notices.filter(({ id }) => id !== 1002 && (id < 1006 || id > 1010))),
  );
  expect(await bench.query(`SELECT state, error FROM pages WHERE url LIKE '%1002.html'`)).toEqual([
    { state: 'failed', error: 'the page does not exist (HTTP 404)' },
  ]);
});

test('serve finds a new notice with no command given, and stops cleanly', async () => {
  const [site, bench] = await Promise.all([startPlainSite(), openWorkbench()]);
  await bench.run('sites', 'add', site.url, '--delay', '0', '--refresh-min', '1s', '--refresh-max', '2s');
  const service = startBidmine(['serve', '--port', '0'], bench.env);
  const [, address] = await service.waitFor(/Dashboard: (\S+)/);
  expect((await fetch(`${address}healthz`)).status).toBe(200);
  await eventually(async () => (await bench.titles()).length === 12);
  site.publish();
  await eventually(async () => (await bench.titles()).length === 13);
  expect(await service.stop('SIGINT')).toMatchObject({ status: 0 });
  expect(site.noticeRequests()).toHaveLength(13);
});
