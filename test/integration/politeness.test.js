import { expect, test } from 'vitest';
import { eventually, startBidmine } from '../support/cli.js';
import { openWorkbench, sendHtml, startPlainSite, startServer, titlesOf } from '../support/plain-site.js';

const gapsOf = (requests) => requests.slice(1).map(({ at }, index) => at - requests[index].at);

test('it obeys robots.txt and Crawl-delay, names itself, and returns cookies', async () => {
  const intercept = ({ url, headers }, response) => {
    if (url === '/robots.txt') return response.end('User-agent: *\nDisallow: /zbgg/1002\nCrawl-delay: 0.2\n');
    if (url === '/') response.setHeader('set-cookie', 'visit=yes; Path=/');
    else if (headers.cookie !== 'visit=yes') return sendHtml(response, 'Forbidden', 403);
  };
  const [site, bench] = await Promise.all([startPlainSite({ count: 4, intercept }), openWorkbench()]);
  expect((await bench.crawl(site)).status).toBe(0);
  expect(await bench.titles()).toEqual(titlesOf(site.notices.filter(({ id }) => id !== 1002)));
  expect(site.requests.map(({ path }) => path)).not.toContain('/zbgg/1002.html');
  expect(Math.min(...gapsOf(site.requests.slice(1)))).toBeGreaterThan(195);
  expect(site.requests.filter(({ headers }) => !headers['user-agent'].includes('bidmine/'))).toEqual([]);
});

test('it waits as long as Retry-After says, and reports a wait of over a minute', async () => {
  const refuseOnce = (seconds) => (request, response, site) => {
    if (request.url !== '/zbgg/1002.html') return false;
    site.intercept = undefined;
    return sendHtml(response, 'Slow down', 429, { 'retry-after': seconds });
  };
  const [brief, long, bench] = await Promise.all([
    startPlainSite({ count: 4, intercept: refuseOnce('2') }),
    startPlainSite({ count: 4, intercept: refuseOnce('3600') }),
    openWorkbench(),
  ]);
  const { status, stdout, stderr } = await bench.run('crawl', brief.url, long.url, '--delay', '20');
  const refusedAt = brief.requests.findIndex(({ path }) => path === '/zbgg/1002.html');
  expect(gapsOf(brief.requests)[refusedAt]).toBeGreaterThan(1950);
  expect(stdout).toContain(`${brief.host}: 4 new notices`);
  expect(stdout).toContain('put off until');
  expect({ status, stderr }).toMatchObject({ status: 1, stderr: expect.stringContaining(`${long.host} is throttled`) });

  await bench.run('crawl', long.url);
  expect(long.requests.at(-1).path).toBe('/zbgg/1002.html');
});

test('no link, row or redirect leads to a private address that the operator did not give', async () => {
  const other = await startServer((_, response) => sendHtml(response, 'private'));
  const intercept = ({ url }, response) =>
    url === '/zbgg/1001.html' && response.writeHead(302, { location: other.url }).end();
  const menu = `<a href="${other.url}list.html">采购公告</a>`;
  const [site, bench] = await Promise.all([startPlainSite({ count: 5, intercept, menu }), openWorkbench()]);
  site.notices[1].url = `${other.url}1002.html`;
  site.notices[2].url = `${other.url.replace('127.0.0.1', 'localhost')}1003.html`;
  await bench.crawl(site);
  expect(other.requests).toEqual([]);
  expect(await bench.titles()).toEqual(titlesOf(site.notices.slice(3)));
  const { stdout } = await bench.run('sites', 'show', site.url);
  expect(stdout).toContain('private address');
  expect(stdout).toContain('on another host');
});

test('a site that does not answer holds up no other', async () => {
  const intercept = ({ url }) => /^\/zbgg\/\d/.test(url);
  const [stuck, quick, bench] = await Promise.all([
    startPlainSite({ count: 80, perPage: 40, intercept }),
    startPlainSite(),
    openWorkbench(),
  ]);
  await bench.run('sites', 'add', stuck.url, '--delay', '0', '--timeout', '10m');
  const service = startBidmine(['serve', '--only', 'crawler,extractor'], bench.env);
  await eventually(() => stuck.noticeRequests().length === 8);
  await bench.run('sites', 'add', quick.url, '--delay', '0');
  await eventually(async () => (await bench.titles()).length === 12);
  expect((await service.stop()).status).toBe(0);
  expect(await bench.query(`SELECT url FROM pages WHERE attempts > 0`)).toEqual([]);
});

test("a site's headers, proxy and exclusions are used", async () => {
  const site = await startPlainSite({ count: 4 });
  const proxy = await startServer((request, response) => {
    request.url = new URL(request.url).pathname;
    site.answer(request, response);
  });
  const bench = await openWorkbench();
  await bench.run(
    'sites',
    'add',
    site.url,
    '--proxy',
    proxy.url,
    '--header',
    'X-Key: open sesame',
    '--exclude',
    '/zbgg/*4.html',
  );
  await bench.crawl(site);
  expect(await bench.titles()).toEqual(titlesOf(site.notices.slice(0, 3)));
  expect(site.requests).toEqual([]);
  expect(new Set(proxy.requests.map(({ headers }) => headers['x-key']))).toEqual(new Set(['open sesame']));

  await bench.run('sites', 'set', site.host, '--unset', 'exclude');
  await bench.crawl(site);
  expect(await bench.titles()).toEqual(titlesOf(site.notices));
});

test('with pacing off, no more requests are under way than the site is set to', async () => {
  const underWay = { now: 0, most: 0 };
  const intercept = (request, response, site) => {
    underWay.most = Math.max(underWay.most, ++underWay.now);
    return setTimeout(() => {
      underWay.now--;
      site.answer(request, response);
    }, 30);
  };
  const [site, bench] = await Promise.all([startPlainSite({ count: 40, perPage: 40, intercept }), openWorkbench()]);
  await bench.run('sites', 'add', site.url, '--concurrency', '2');
  await bench.crawl(site);
  expect(await bench.titles()).toEqual(titlesOf(site.notices));
  expect(underWay.most).toBe(2);
});
