import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { eventually, startBidmine } from '../support/cli.js';
import { findChromium } from '../support/chromium.js';
import { openWorkbench, sendHtml, startPlainSite, startServer, titlesOf } from '../support/plain-site.js';

const HTML = { 'content-type': 'text/html' };

function* endless() {
  for (;;) yield 'x'.repeat(65_536);
}

/** Gives each of a site's first notices one of these answers, and leaves the last five alone. */
function startHostileSite(answers) {
  const intercept = (request, response, site) => {
    const answer = answers[site.notices.findIndex(({ id }) => request.url.startsWith(`/zbgg/${id}.html`))];
    answer?.(response, request, site);
    return answer;
  };
  return startPlainSite({ count: answers.length + 5, perPage: 20, intercept });
}

const outcomeOf = async (bench, { id }) =>
  (await bench.query(`SELECT state || ': ' || error AS outcome FROM pages WHERE url LIKE $1`, [`%/${id}.html`]))[0]
    .outcome;

test('hostile replies fail alone, each with its reason', async () => {
  const other = await startServer((_, response) => sendHtml(response, 'private'));
  const bomb = gzipSync(Buffer.alloc(100 * 2 ** 20));
  const cases = [
    [/failed: the connection was/, (response) => response.socket.resetAndDestroy()],
    [
      /failed: the connection was/,
      (response) => response.writeHead(200, { 'content-length': 9000 }).write('<p>', () => response.destroy()),
    ],
    [/failed: .*larger than the limit/, (response) => Readable.from(endless()).pipe(response.writeHead(200, HTML))],
    [
      /failed: .*larger than the limit/,
      (response) => response.writeHead(200, { 'content-encoding': 'gzip' }).end(bomb),
    ],
    [
      /failed: .*not complete within/,
      (response) => {
        const drip = setInterval(() => response.write('x'), 100);
        response.on('close', () => clearInterval(drip));
      },
    ],
    [
      /failed: it redirects more than/,
      (response, { url }) => response.writeHead(302, { location: `${url.split('?')[0]}?${url.length}` }).end(),
    ],
    [/skipped: .*private address/, (response) => response.writeHead(302, { location: other.url }).end()],
    [
      /skipped: it is not a web address/,
      (response) => response.writeHead(302, { location: 'file:///no-such-file' }).end(),
    ],
  ];
  const [site, bench] = await Promise.all([startHostileSite(cases.map(([, answer]) => answer)), openWorkbench()]);
  await bench.run('sites', 'add', site.url, '--timeout', '5s');
  expect((await bench.crawl(site)).status).toBe(0);
  expect(await bench.titles()).toEqual(titlesOf(site.notices.slice(-5)));
  for (const [index, [outcome]] of cases.entries())
    expect(await outcomeOf(bench, site.notices[index])).toMatch(outcome);
  expect(other.requests).toEqual([]);
});

test('NUL bytes in a list and its notices lose nothing', async () => {
  const intercept = (request, response, site) =>
    site.answer(request, response, (html) => html.replaceAll('改造', '改\0造').replaceAll('采购人', '\0采购人'));
  const [site, bench] = await Promise.all([startPlainSite({ intercept }), openWorkbench()]);
  expect((await bench.crawl(site)).status).toBe(0);
  expect(await bench.titles()).toEqual(titlesOf(site.notices));
});

test('a poisonous page is given up after nine tries, and a retry of its job fetches it', async () => {
  const [site, bench] = await Promise.all([
    startHostileSite([(response) => sendHtml(response, 'Oops', 500)]),
    openWorkbench(),
  ]);
  await bench.run('sites', 'add', site.url, '--delay', '0');
  const service = startBidmine(['serve', '--only', 'crawler,extractor'], bench.env);
  // Each wait is cut short, in place of the hours that they add up to.
  await eventually(async () => {
    await bench.query(
      `UPDATE pages SET due_at = now(), state = 'pending' WHERE state IN ('pending', 'failed') AND due_at > now()`,
    );
    return (await bench.query(`SELECT FROM pages WHERE state = 'failed' AND due_at IS NULL`)).length > 0;
  });
  expect(site.noticeRequests().filter(({ path }) => path.includes('1001'))).toHaveLength(9);

  site.intercept = undefined;
  const [job] = await eventually(async () => {
    const failed = await bench.queues.all.crawl.getFailed();
    return failed.length === 7 && failed;
  });
  expect(job).toMatchObject({
    failedReason: 'the server answered HTTP 500',
    data: { site: site.host, url: `${site.url}zbgg/1001.html` },
  });
  await job.retry();
  await eventually(async () => (await bench.titles()).length === 6);
  await service.stop();
});

test.skipIf(!findChromium())('a page that hangs the browser fails alone (needs Chromium)', async () => {
  const shell =
    '<html><head><script src="/app.js"></script></head><body><div id="app"></div><script>for (;;);</script></body></html>';
  const [site, bench] = await Promise.all([
    startHostileSite([(response) => sendHtml(response, shell)]),
    openWorkbench(),
  ]);
  expect((await bench.crawl(site)).status).toBe(0);
  expect(await bench.titles()).toEqual(titlesOf(site.notices.slice(1)));
  expect(await outcomeOf(bench, site.notices[0])).toMatch(/^failed: .*browser/);
});
