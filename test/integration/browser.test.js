import { createBrowser } from '@bidmine/crawler/browser/browser';
import { PageHungError } from '@bidmine/crawler/browser/errors';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { findChromium } from '../support/chromium.js';
import { onPostgres, silentLog } from '../support/environment.js';
import { app, page } from '../support/portals/kit/pages.js';
import { startPortal } from '../support/portals/kit/portal.js';
import { plainVisit } from '../support/portals/kit/visit.js';

async function serve(routes) {
  const portal = await startPortal(() => routes);
  onTestFinished(() => portal.close());
  return portal;
}

// The database makes no difference here, so the PostgreSQL pass would only repeat these.
describe.skipIf(!findChromium() || onPostgres)('the browser (needs Chromium)', () => {
  const browser = createBrowser(silentLog, { hungAfterMs: 15_000 });
  afterAll(() => browser.close());

  test('sends nothing except through the visit', async () => {
    const other = await serve({});
    const site = await serve({
      '/': page(
        '首页',
        `<img src="${other.url}image"><iframe src="${other.url}frame"></iframe><link rel="prefetch" href="${other.url}prefetch"><script>
          fetch('${other.url}fetch');
          navigator.sendBeacon('${other.url}beacon');
          new WebSocket('${other.url.replace('http', 'ws')}socket');
          new EventSource('${other.url}events');
          new Worker(URL.createObjectURL(new Blob(['fetch("${other.url}worker"); new WebSocket("${other.url.replace('http', 'ws')}")'])));
          open('${other.url}window');
          setTimeout(() => {}, 500);
        </script>`,
      ),
    });
    const visit = plainVisit();
    const refused = [];
    const fetch = async (request) => {
      if (request.url.startsWith(site.url)) return visit.fetch(request);
      refused.push(request.url);
      throw new Error('refused');
    };
    await browser.render(site.url, { ...visit, fetch });
    expect(refused).toContain(`${other.url}fetch`);
    expect(other.requests).toEqual([]);
  });

  test('names itself, and shares the cookies that scripts set', async () => {
    const site = await serve({
      '/': app(
        `document.cookie = 'area=north'; get('/who').then(({ cookie }) => add($('#app'), 'p', [navigator.userAgent, navigator.webdriver, cookie].join()));`,
      ),
      '/who': (_, { headers }) => ({ cookie: headers.cookie }),
    });
    const { bytes } = await browser.render(site.url, plainVisit());
    expect(bytes.toString()).toContain('<p>bidmine-test,true,area=north</p>');
  });

  test.each([200, 521])('does not pass a script challenge sent with status %i', async (status) => {
    const challenge = '<script>document.cookie = "pass=" + 6 * 7; location.reload();</script>';
    const site = await serve({
      '/': () => new Response(challenge, { status, headers: { 'content-type': 'text/html' } }),
    });
    const visit = plainVisit();
    const { analysis } = await browser.discover(site.url, visit);
    expect(analysis.refusal).toMatchObject({ kind: 'blocked' });
    expect(site.requests).toEqual(['GET /']);
    expect(visit.cookies.getCookieStringSync(site.url)).toBe('');
  });

  test('presses menu items, but nothing that logs in, submits or downloads', async () => {
    const labels = ['招标公告', '供应商登录', '招标文件下载', '提交报价', '我要报名'];
    const site = await serve({
      '/': app(`${JSON.stringify(labels)}.forEach((label, index) => add($('#app'), 'li', label, () => fetch('/pressed/' + index)));
        $('#app').insertAdjacentHTML('beforeend', '<form action="/pressed/form" method="post"><input type="password"><button>采购平台</button></form>');`),
    });
    await browser.discover(site.url, plainVisit());
    expect(site.requests.filter((request) => request.includes('pressed'))).toEqual(['GET /pressed/0']);
  });

  test('gives up a page that hangs, and goes on with the next', async () => {
    const site = await serve({ '/hang': app('for (;;);'), '/fine': app(`$('#app').textContent = 6 * 7;`) });
    await expect(browser.render(`${site.url}hang`, plainVisit())).rejects.toThrow(PageHungError);
    expect((await browser.render(`${site.url}fine`, plainVisit())).bytes.toString()).toContain('>42<');
  });

  test('closes when idle, and starts again when needed', async () => {
    const site = await serve({ '/': app('') });
    let starts = 0;
    const brief = createBrowser({ info: () => starts++, warn() {} }, { idleMs: 1 });
    onTestFinished(() => brief.close());
    await brief.render(site.url, plainVisit());
    await sleep(20);
    await brief.render(site.url, plainVisit());
    expect(starts).toBe(2);
  });

  test('says so when the program will not start', async () => {
    const broken = createBrowser(silentLog);
    vi.stubEnv('BIDMINE_BROWSER', process.execPath);
    onTestFinished(() => vi.unstubAllEnvs());
    await expect(broken.render('http://site.invalid/', plainVisit())).rejects.toThrow(
      /would not start.*playwright install/,
    );
    await broken.close();
  });
});
