import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { chinaDay, DAY_MS } from '@bidmine/core/china-time';
import { onTestFinished } from 'vitest';
import { runBidmine } from './cli.js';
import { openTestStore } from './environment.js';

export const daysAgo = (days) => chinaDay(Date.now() - days * DAY_MS);

/** A loopback server that lasts for one test, and logs `{ path, headers, at }` in `requests`. */
export async function startServer(handle) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push({ path: request.url, headers: request.headers, at: performance.now() });
    handle(request, response);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const host = `127.0.0.1:${server.address().port}`;
  return { host, url: `http://${host}/`, requests };
}

export const sendHtml = (response, html, status = 200, headers = {}) =>
  response.writeHead(status, { 'content-type': 'text/html; charset=utf-8', ...headers }).end(html);

const noticeHtml = ({ id, title, date, budget }) => `<h1>${title}</h1><div class="meta">发布时间：${date}</div>
  <div class="content"><p>一、项目基本情况</p><p>项目编号：QL-${id}</p><p>预算金额：${budget}万元</p>
  <p>采购需求：为第${id}号楼更换照明、给排水和消防设施，详见招标文件。</p><p>采购人：青岚市第三中学</p>
  <p>联系电话：0571-80000000</p><p>投标截止时间：2031年1月5日 9时30分</p></div>`;

const newsHtml = ({ title, date }) => `<h1>${title}</h1><div class="meta">发布时间：${date}</div><div class="content">
  <p>${'会议回顾了上一阶段的工作，交流了学习体会，并对下一步的重点任务作出安排。'.repeat(6)}</p></div>`;

/**
 * A server-rendered site with a tender column and a news column. `notices` is newest first, and tests change it.
 * `intercept(request, response, site)` may answer in the site's place, by returning something truthy.
 */
export async function startPlainSite({ count = 12, perPage = 5, age = (index) => index, menu = '', intercept } = {}) {
  let serial = 1000;
  const make = (days) => {
    const id = (serial += 1);
    return { id, title: `青岚市第三中学第${id}号楼改造项目招标公告`, date: daysAgo(days), budget: 80 };
  };
  const news = [1, 2, 3, 4, 5].map((id) => ({ id, title: `中心召开第${id}次党建工作会议`, date: daysAgo(id) }));
  const site = {
    intercept,
    pinned: [],
    notices: Array.from({ length: count }, (_, index) => make(age(index))),
    publish: (number = 1) => site.notices.unshift(...Array.from({ length: number }, () => make(0))),
    make,
    noticeRequests: () => site.requests.filter(({ path }) => /^\/zbgg\/\d+\.html/.test(path)),
    listRequests: () => site.requests.filter(({ path }) => path.startsWith('/zbgg/index')),
    frame: (title, main) => `<!doctype html><html><head><title>${title} - 青岚市交易中心</title></head><body>
      <div class="nav"><a href="/">首页</a> <a href="/zbgg/index.html">招标公告</a> <a href="/news/index.html">工作动态</a> ${menu}</div>
      <div class="main">${main}</div><div class="footer">版权所有 青岚市交易中心</div></body></html>`,
    rows: (column, rows) =>
      `<ul class="list">${rows.map(({ id, title, date, url }) => `<li><a href="${url ?? `/${column}/${id}.html`}">${title}</a><span>${date}</span></li>`).join('')}</ul>`,
    list: (name, rows, pager = '') =>
      site.frame(
        name,
        `<div class="crumbs">当前位置：<a href="/">首页</a> &gt; ${name}</div>${rows}<div class="pager">${pager}</div>`,
      ),
  };

  function tenderList(number) {
    const last = Math.max(1, Math.ceil(site.notices.length / perPage));
    if (number > last) return undefined;
    const link = (to, text) => (to <= last ? `<a href="/zbgg/index_${to}.html">${text}</a>` : '');
    const pager = `<span>${number}</span> ${link(number + 1, number + 1)} ${link(number + 2, number + 2)} ${link(number + 1, '下一页')}`;
    const rows = [...site.pinned, ...site.notices.slice((number - 1) * perPage, number * perPage)];
    return site.list('招标公告', site.rows('zbgg', rows), pager);
  }

  function pageAt(path) {
    if (path === '/') {
      const panel = (name, column, rows) =>
        `<div class="panel"><h2>${name}</h2><a href="/${column}/index.html">更多</a>${site.rows(column, rows.slice(0, 3))}</div>`;
      return site.frame('首页', panel('招标公告', 'zbgg', site.notices) + panel('工作动态', 'news', news));
    }
    const [, column, number = 1, id] = /^\/(zbgg|news)\/(?:index(?:_(\d+))?|(\d+))\.html$/.exec(path) ?? [];
    if (!column) return undefined;
    if (!id) return column === 'news' ? site.list('工作动态', site.rows('news', news)) : tenderList(Number(number));
    const article = (column === 'news' ? news : [...site.pinned, ...site.notices]).find(
      (each) => each.id === Number(id),
    );
    return article && site.frame(article.title, (column === 'news' ? newsHtml : noticeHtml)(article));
  }

  site.answer = (request, response, change = (html) => html) => {
    const html = pageAt(request.url.replace(/[?;].*/, ''));
    if (!html) return sendHtml(response, '<h1>Not Found</h1>', 404);
    const etag = `"${createHash('md5').update(change(html)).digest('hex')}"`;
    if (request.headers['if-none-match'] === etag) return response.writeHead(304).end();
    return sendHtml(response, change(html), 200, { etag });
  };
  const server = await startServer(
    (request, response) => site.intercept?.(request, response, site) || site.answer(request, response),
  );
  return Object.assign(site, server);
}

/** An empty database for one test, with the command line and SQL on it. */
export async function openWorkbench() {
  const store = await openTestStore();
  onTestFinished(() => store.close());
  const query = async (text, values) => (await store.pool.query(text, values)).rows;
  const run = (...args) => runBidmine(args, store.env);
  return {
    env: store.env,
    pool: store.pool,
    queues: store.queues,
    query,
    run,
    crawl: (site, ...options) => run('crawl', site.url, '--delay', '0', ...options),
    titles: async () => titlesOf(await query('SELECT title FROM notices')),
    health: async () => (await query('SELECT health, health_reason AS reason FROM sites ORDER BY id'))[0],
  };
}

export const titlesOf = (notices) => notices.map(({ title }) => title).sort();
