/* Installs bidmine outside the checkout in each way that a user can, and crawls a small site with each copy. */
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { isUserSetting, startBidmine } from '../test/support/cli.js';

const NOTICES = 12;

// npm tells its scripts about this checkout, and a user's shell would know none of that.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !isUserSetting(name) && !/^npm_(package|lifecycle|config_(local_)?prefix)/.test(name),
  ),
);
const run = async (cwd, command, ...args) => (await promisify(execFile)(command, args, { cwd, env })).stdout;

function sitePage(path) {
  const title = (number) => `青禾县第${number}中学教学设备采购项目招标公告`;
  const row = (number) => `<li><a href="/zbgg/${number}.html">${title(number)}</a> <span>2026-01-05</span></li>`;
  if (path === '/zbgg/') {
    return `<title>招标公告</title><ul>${Array.from({ length: NOTICES }, (_, index) => row(101 + index)).join('')}</ul>`;
  }
  const number = /^\/zbgg\/(\d+)\.html$/.exec(path)?.[1];
  return (
    number &&
    `<title>${title(number)}</title><h1>${title(number)}</h1><p>项目编号：QH-2026-${number}</p><p>预算金额：120万元</p>
     <p>采购方式：公开招标</p><p>投标截止时间：2026年1月26日9时30分</p><p>采购人：青禾县第${number}中学</p>`
  );
}

async function checkDashboard(cwd, command) {
  const service = startBidmine(['serve', '--port', '0'], {}, { cwd, command });
  try {
    const [, url] = await service.waitFor(/Dashboard: (\S+)/);
    for (const path of ['', 'queues', 'healthz']) assert.equal((await fetch(url + path)).status, 200, `/${path}`);
  } finally {
    await service.stop();
  }
}

async function checkInstall(name, folder, siteUrl, source, isGlobal) {
  await mkdir(folder);
  await writeFile(join(folder, 'package.json'), '{}');
  const flags = isGlobal ? ['--global', '--install-links', '--prefix', folder] : [];
  await run(folder, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', ...flags, source);

  const command = join(folder, isGlobal ? 'bin' : 'node_modules/.bin', 'bidmine');
  const bidmine = (...args) => run(folder, command, ...args);
  await bidmine('crawl', siteUrl, '--delay', '0');
  const stored = await bidmine('sql', '--json', `SELECT count(*) FROM notices WHERE budget = 1200000`);
  assert.deepEqual(JSON.parse(stored), { count: NOTICES });
  await checkDashboard(folder, command);
  await rm(folder, { recursive: true });
  console.log(`ok: ${name}`);
}

const site = createServer((request, response) => {
  const page = sitePage(request.url);
  response.writeHead(page ? 200 : 404, { 'content-type': 'text/html; charset=utf-8' }).end(page);
}).listen(0, '127.0.0.1');
await once(site, 'listening');
const siteUrl = `http://127.0.0.1:${site.address().port}/zbgg/`;
const root = await mkdtemp(join(tmpdir(), 'bidmine-package-'));

try {
  const tarball = (await run('.', 'npm', 'pack', '--silent', '--pack-destination', root)).trim().split('\n').at(-1);
  const sources = { 'npm pack': join(root, tarball), 'the last commit': `git+${pathToFileURL('.').href}` };
  for (const [name, source] of Object.entries(sources)) {
    await checkInstall(`local install from ${name}`, join(root, 'local'), siteUrl, source, false);
    await checkInstall(`global install from ${name}`, join(root, 'global'), siteUrl, source, true);
  }
} finally {
  site.close();
  await rm(root, { recursive: true, force: true });
}
