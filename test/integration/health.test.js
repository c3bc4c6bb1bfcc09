import { expect, test } from 'vitest';
import { eventually, startBidmine } from '../support/cli.js';
import { openWorkbench, sendHtml, startPlainSite, startServer, titlesOf } from '../support/plain-site.js';
import { freePort } from '../support/servers.js';

const shortPage = (title, text) => `<html><head><title>${title}</title></head><body><p>${text}</p></body></html>`;
const errorLines = ({ stderr }) => stderr.split('\n').filter(Boolean);

test('a block page sent with status 200 is never stored, rests the host, and passes unaided', async () => {
  const intercept = ({ url }, response) =>
    /^\/zbgg\/\d/.test(url) && sendHtml(response, shortPage('提示', '您的访问被阻断，请联系管理员。'));
  const [site, bench] = await Promise.all([startPlainSite({ intercept }), openWorkbench()]);
  expect((await bench.run('crawl', site.url, '--delay', '10')).status).toBe(1);
  expect(await bench.health()).toMatchObject({ health: 'blocked' });
  expect(await bench.titles()).toEqual([]);
  expect(site.noticeRequests().length).toBeLessThanOrEqual(2);

  site.intercept = undefined;
  await bench.query(`UPDATE private.hosts SET resting_until = now()`);
  await bench.query(`UPDATE pages SET due_at = now() WHERE state = 'pending'`);
  const service = startBidmine(['serve', '--only', 'crawler,extractor'], bench.env);
  await eventually(async () => (await bench.titles()).length === 12 && (await bench.health()).health === 'ok');
  await service.stop();
});

test('a list that had rows and now has none is a fault, until they are back', async () => {
  const [site, bench] = await Promise.all([startPlainSite(), openWorkbench()]);
  await bench.crawl(site);
  const notices = site.notices.splice(0);
  expect((await bench.crawl(site)).status).toBe(1);
  expect(await bench.health()).toEqual({
    health: 'silent',
    reason: expect.stringContaining('had rows and now has none'),
  });
  site.notices = notices;
  expect((await bench.crawl(site)).status).toBe(0);
  expect(await bench.health()).toEqual({ health: 'ok', reason: null });

  await bench.query(`UPDATE lists SET last_new_at = now() - interval '20 days'`);
  await bench.crawl(site);
  expect(await bench.health()).toEqual({ health: 'silent', reason: expect.stringContaining('no new notice') });
});

test('a captcha on deep pages keeps the shallow ones, and is recorded', async () => {
  const intercept = ({ url }, response) =>
    url === '/zbgg/index_3.html' && sendHtml(response, shortPage('安全验证', '请输入验证码后继续访问'));
  const [site, bench] = await Promise.all([startPlainSite({ count: 20, intercept }), openWorkbench()]);
  expect(await bench.crawl(site)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('page 3 cannot be read'),
  });
  expect(await bench.titles()).toEqual(titlesOf(site.notices.slice(0, 10)));
});

test('notices that all need a login make the site restricted', async () => {
  const intercept = ({ url }, response) => /^\/zbgg\/\d/.test(url) && sendHtml(response, 'Unauthorized', 401);
  const [site, bench] = await Promise.all([startPlainSite({ count: 5, intercept }), openWorkbench()]);
  expect((await bench.crawl(site)).status).toBe(1);
  expect(await bench.health()).toMatchObject({ health: 'restricted' });
});

test('each site that yields nothing gets one line that names the cause', async () => {
  const sites = {
    'no list of notices': await startServer((_, response) =>
      sendHtml(response, shortPage('青岚茶庄', '欢迎光临。'.repeat(80))),
    ),
    'is restricted': await startServer((_, response) => sendHtml(response, 'Forbidden', 403)),
    'is blocked': await startServer((_, response) => sendHtml(response, '', 412)),
    'HTTP 404': await startServer((_, response) => sendHtml(response, 'Not Found', 404)),
    'robots.txt forbids': await startServer((_, response) => response.end('User-agent: *\nDisallow: /')),
    'connection was refused': { url: `http://127.0.0.1:${await freePort()}/` },
    'not a web address': { url: 'ftp://example.test/' },
  };
  const result = await (
    await openWorkbench()
  ).run('crawl', '--delay', '0', ...Object.values(sites).map(({ url }) => url));
  expect(result.status).toBe(1);
  expect(errorLines(result)).toHaveLength(7);
  for (const [cause, { url }] of Object.entries(sites)) {
    expect(errorLines(result).find((line) => line.includes(new URL(url).host))).toContain(cause);
  }
});
