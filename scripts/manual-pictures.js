/* Makes the pictures of the README and docs/manual.zh.md from the demo's invented portal. It needs a build, Chromium and a Chinese font. */
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startDemoPortal } from '@bidmine/cli/demo/portal';
import { openDeployment } from '@bidmine/cli/open-deployment';
import { notifierForPages } from '@bidmine/notifier';
import { inventPassword } from '@bidmine/runtime';
import { changeLead } from '@bidmine/store/leads';
import { addPerson } from '@bidmine/store/people';
import { searchNotices } from '@bidmine/store/search';
import { addWatch } from '@bidmine/store/watches';
import { startWeb } from '@bidmine/web';
import { pino } from 'pino';
import { chromium } from 'playwright';
import { findChromium } from '../test/support/chromium.js';
import { runBidmine } from '../test/support/cli.js';

const env = { BIDMINE_DATA: await mkdtemp(join(tmpdir(), 'bidmine-manual-')) };
const log = pino({ level: 'silent' });
const [portal, deployment] = await Promise.all([startDemoPortal(), openDeployment(log, env)]);
const { pool } = deployment;

async function crawl() {
  const { status, stderr } = await runBidmine(['crawl', portal.url, '--delay', '0'], env);
  if (status !== 0) throw new Error(stderr);
}

await crawl();
const password = inventPassword();
const [wang, li] = [
  await addPerson(pool, '王芳', 'admin', password),
  await addPerson(pool, '李雷', 'member', password),
];
await addWatch(pool, {
  kind: 'search',
  channel: 'feed',
  name: '招标公告',
  filter: { type: 'tender' },
  personId: wang.id,
});
const { notices } = await searchNotices(pool, { open: true, type: ['tender'] }, { limit: 20 });
const [handed, starred] = [notices[0], notices.at(-1)];
await changeLead(pool, starred.id, wang.id, { starred: true, stage: 'preparing' });
await changeLead(pool, handed.id, li.id, {
  stage: 'assessing',
  assigneeId: wang.id,
  note: '资质符合，请先去获取文件。',
});
for (let count = 0; count < 3; count++) portal.publish();
await crawl();

const web = await startWeb(deployment, notifierForPages(pool), log, { host: '127.0.0.1', port: 0 });
const browser = await chromium.launch({ executablePath: findChromium(), args: ['--disable-lcd-text'] });
const page = await browser.newPage({ baseURL: web.url, locale: 'zh-CN' });
await page.request.post('/sign-in', { form: { name: wang.name, password } });
for (const [name, path, height] of [
  ['search', '/?q=医院', 640],
  ['manual/today', '/today', 520],
  ['manual/lead', `/notices/${handed.id}`, 600],
  ['manual/sites', '/sites', 460],
]) {
  await page.setViewportSize({ width: 960, height });
  if (!(await page.goto(path)).ok()) throw new Error(`${path} did not open`);
  await page.screenshot({ path: `docs/${name}.png` });
}

await Promise.all([browser.close(), web.stop(), portal.close()]);
await deployment.close();
await rm(env.BIDMINE_DATA, { recursive: true, force: true, maxRetries: 5 });
