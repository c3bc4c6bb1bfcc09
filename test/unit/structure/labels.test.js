import { describe, expect, test } from 'vitest';
import { isNotice } from '@bidmine/core/structure';
import { analyse, framed, newsPanel, NOTICE_BODY, plainList, plainRow, repeat, titleAt } from './pages.js';

const DETAIL_URL = 'http://site.example/zbgg/5000.html';
const article = (body, byline = '发布时间：2026-01-19 浏览次数：31') =>
  framed(`<h1>${titleAt(0)}</h1><p>${byline}</p><div class="text">${body}</div>`);
const asRow = (html, context) =>
  analyse(html, { url: DETAIL_URL, expected: 'detail', linkTitle: titleAt(0), ...context });

describe('home pages', () => {
  const panel = (name, folder) =>
    `<div class="box"><div class="title"><span>${name}</span><a href="/${folder}/more.html">更多&gt;&gt;</a></div><ul>${repeat(5, plainRow).replaceAll('/zbgg/', `/${folder}/`)}</ul></div>`;
  const panels = panel('招标公告', 'a') + panel('中标公示', 'b') + panel('变更公告', 'c');

  test.each(['http://site.example/', 'http://site.example/jyxx/index.html'])(
    'panels give entries and columns at %s',
    (url) => {
      const page = analyse(framed(panels), { url });
      expect(page).toMatchObject({ label: 'home', rows: [] });
      expect(page.links.filter(({ kind }) => kind === 'entry')).toHaveLength(15);
      expect(page.links).toContainEqual({
        url: 'http://site.example/b/more.html',
        text: '中标公示',
        kind: 'column',
        date: null,
      });
      expect(page.links).toContainEqual({
        url: 'http://site.example/jggg/',
        text: '建设工程中标候选人公示',
        kind: 'column',
        date: null,
      });
    },
  );

  test('tabs with no text between them are panels, not one list', () => {
    const tabs = ['a', 'b', 'c'].map(
      (folder) => `<div class="tab">${plainList(6).replaceAll('/zbgg/', `/${folder}/`)}</div>`,
    );
    expect(analyse(framed(`<div>${tabs.join('')}</div>`), { url: 'http://site.example/jyxx/' }).label).toBe('home');
  });

  test('a numbered carousel does not make a list of it', () => {
    const carousel = '<div><a href="#">1</a><a href="#">2</a><a href="#">3</a></div>';
    expect(
      analyse(framed(panel('招标公告', 'a') + carousel + panel('中标公示', 'b')), { url: 'http://site.example/' })
        .label,
    ).toBe('home');
  });

  test('menus in scripts, select boxes, image maps and frames', () => {
    const page = analyse(
      `<script>document.write('<a href="/a/">招标公告</a>'); menu.add("中标公示", "/b/list.asp");</script>
       <select><option value="/c/">变更公告</option></select><map><area href="/d/" alt="采购公告"></map><iframe src="/e.html"></iframe>`,
      { url: 'http://site.example/' },
    );
    expect(page.links.map(({ url, kind }) => `${kind} ${new URL(url).pathname}`).sort()).toEqual([
      'column /a/',
      'column /b/list.asp',
      'column /c/',
      'column /d/',
      'frame /e.html',
    ]);
  });

  test('a menu left for scripts to draw needs a browser, and an included one is a frame', () => {
    const page = analyse(`<div id="header"></div>${panels}<script>$("#header").load("/head.html");</script>`, {
      url: 'http://site.example/',
    });
    expect(page).toMatchObject({ label: 'home', needsBrowser: 'shell' });
    expect(page.links[0]).toMatchObject({ url: 'http://site.example/head.html', kind: 'frame' });
  });

  test('a redirect is a frame link', () => {
    const page = analyse('<script>window.location.href = "/web/index.html";</script>', { url: 'http://site.example/' });
    expect(page).toMatchObject({
      needsBrowser: null,
      links: [{ url: 'http://site.example/web/index.html', kind: 'frame' }],
    });
  });
});

describe('detail pages', () => {
  const datedTable = `<table>${repeat(12, ({ title, day }) => `<tr><td>${title.slice(0, -4)}</td><td>120万元</td><td>${day}</td></tr>`)}</table>`;

  test.each([
    ['a notice', article(NOTICE_BODY)],
    [
      'one sentence beside a long sidebar',
      article('<p>本项目因故延期开标，具体时间另行通知。</p>').replace('<h1>', `${newsPanel(12, '最新信息')}<h1>`),
    ],
    ['only an attachment', article('<a href="/files/a.doc">招标文件.doc</a>')],
    ['only a picture', article('<img src="/upload/202601/a.jpg">')],
    ['a table of dated rows', article(datedTable)],
    [
      'many attachments',
      article(
        `<ul>${repeat(6, ({ title, day, id }) => `<li><a href="/f/${id}.pdf">${title}.pdf</a> ${day}</li>`)}</ul>`,
      ),
    ],
    [
      'a pager of its own',
      article(
        `${NOTICE_BODY.repeat(3)}<div><b>1</b><a href="5000_2.html">2</a><a href="5000_2.html">下一页</a></div>${newsPanel(5, '相关文章')}`,
      ),
    ],
    ['buying a firewall', article('<p>采购网站防火墙一台，需支持人机验证和限流。</p>')],
  ])('%s', (_, html) => {
    expect(analyse(html, { url: DETAIL_URL }).label).toBe('detail');
    const page = asRow(html);
    expect(page).toMatchObject({ label: 'detail', title: titleAt(0), topic: '招标公告', bodyUrl: null, refusal: null });
    expect(isNotice(page)).toBe(true);
  });

  test.each([
    ['a frame', '<iframe src="/body/5000.html"></iframe>', '/body/5000.html'],
    ['a PDF viewer', '<iframe src="/pdfjs/web/viewer.html?file=%2Ffiles%2Fa.pdf"></iframe>', '/files/a.pdf'],
    ['a data attribute', '<div pdfsrc="/files/a.pdf"></div>', '/files/a.pdf'],
    ['an embedded object', '<object type="application/pdf" data="/get?id=7"></object>', '/get?id=7'],
    ['a script', '<div id="v"></div><script>PDFObject.embed("/files/a.pdf", "#v");</script>', '/files/a.pdf'],
  ])('a body in %s', (_, body, path) => {
    expect(asRow(article(body))).toMatchObject({ label: 'detail', bodyUrl: `http://site.example${path}` });
    expect(asRow(article(NOTICE_BODY + body)).bodyUrl).toBeNull();
  });

  test('a short notice is not replaced by a frame beside it', () => {
    expect(
      asRow(article('<p>本项目因故延期开标，具体时间另行通知。</p><iframe src="/tj.html"></iframe>')).bodyUrl,
    ).toBeNull();
  });

  test.each([
    '<meta http-equiv="refresh" content="0;url=/real/1.html">',
    '<script>location.replace("/real/1.html")</script>',
  ])('a redirect: %s', (html) => {
    expect(asRow(html)).toMatchObject({ label: 'detail', bodyUrl: 'http://site.example/real/1.html' });
  });

  test('a document', () => {
    expect(asRow('%PDF-1.7 …')).toMatchObject({ label: 'detail', subject: 'tender', fingerprint: expect.any(String) });
  });

  test('a row that is really a list', () => {
    expect(asRow(framed(`${plainList(10)}<a href="p2.html">下一页</a>`))).toMatchObject({
      label: 'list',
      rows: { length: 10 },
    });
  });

  test.each([
    framed('<p>对不起，您访问的页面不存在或已被删除。</p>'),
    '<title>404 Not Found</title><h1>404</h1>',
    '<script>alert("参数错误");history.back()</script>',
    '',
  ])('an error sent with status 200: %#', (html) => {
    expect(asRow(html).label).toBe('other');
  });

  test('the fingerprint follows the text, and not counters, clocks or sidebars', () => {
    const print = (body, byline, rows = 3) =>
      asRow(article(body, byline).replace('<h1>', `${newsPanel(rows)}<p>今天是2026年1月${rows}日</p><h1>`)).fingerprint;
    expect(print(NOTICE_BODY, '浏览次数：1')).toBe(print(NOTICE_BODY, '浏览次数：<b>250</b>', 7));
    expect(print(NOTICE_BODY, '浏览次数：1')).not.toBe(print(NOTICE_BODY.replace('120', '125'), '浏览次数：1'));
  });
});

describe('shells', () => {
  test.each([
    ['a mount point', '<div id="app"></div><script src="/js/app.js"></script>'],
    [
      'an unfilled template',
      framed('<ul><li v-for="row in rows"><a href="{{row.url}}">{{row.title}}</a></li></ul><p>共0条</p>'),
    ],
    [
      'a template beside a sidebar',
      framed(`${newsPanel(5, '热点新闻')}<ul id="rows"></ul><script type="text/template"><li>{{title}}</li></script>`),
    ],
    [
      'an empty table and a request',
      framed(
        '<table><tr><th>标题</th><th>发布时间</th></tr><tbody id="b"></tbody></table><script>$.post("/api", draw)</script>',
      ),
    ],
    [
      'an empty list that a script names',
      framed('<ul id="rows"></ul><script>load(document.getElementById("rows"))</script>'),
    ],
    ['an empty place and a script file', framed('<div id="box"></div><script src="/js/trade.js"></script>')],
    [
      'an unused captcha dialog',
      framed(
        '<div id="box"></div><div hidden><p>访问过于频繁，请输入验证码</p><img src="/captcha"></div><script src="/js/trade.js"></script>',
      ),
    ],
  ])('%s', (_, html) => {
    const page = analyse(html);
    expect(page).toMatchObject({ label: 'shell', needsBrowser: 'shell' });
    expect(page.links.filter(({ url }) => /%7B|\{/.test(url))).toEqual([]);
    expect(asRow(html).label).toBe('shell');
  });

  test('a headline whose body comes by a second request', () => {
    expect(asRow(article('<div id="body"></div><script>$.get("/api/5000", draw)</script>')).label).toBe('shell');
  });
});

describe('refusals', () => {
  test.each([
    [200, '<title>频繁访问</title><p>您的访问过于频繁，请10分钟后再试</p>', { kind: 'throttled', waitMs: 600_000 }],
    [200, framed('<p>您的访问过于频繁，请稍后再试。</p>'), { kind: 'throttled' }],
    [429, '{"msg":"请在60秒后重试"}', { kind: 'throttled', waitMs: 60_000 }],
    [200, '{"code":800,"message":"…","data":null}', { kind: 'throttled' }],
    [200, '{"code":"829","data":[]}', { kind: 'restricted' }],
    [200, '{"success":false,"msg":"签名验证失败"}', { kind: 'restricted' }],
    [200, '<p>今日下载次数已达上限</p>', { kind: 'throttled', waitMs: 86_400_000 }],
    [
      405,
      '<p>很抱歉，由于您访问的URL有可能对网站造成安全威胁，您的访问被阻断。</p><p>请求ID：0a1b</p>',
      { kind: 'blocked' },
    ],
    [200, '<p>您的访问被阻断。</p><p>时间：2026-01-20 来源：203.0.113.9</p>', { kind: 'blocked' }],
    [412, '<script>$_ts=window.$_ts</script>', { kind: 'blocked' }],
    [521, '<script>document.cookie="a"</script>', { kind: 'blocked' }],
    [200, '<script>document.cookie="__jsl_clearance=1";location.href=location.href</script>', { kind: 'blocked' }],
    [401, '', { kind: 'restricted' }],
    [403, '<h1>403 Forbidden</h1>', { kind: 'restricted' }],
    [200, '<form><p>请输入验证码后继续访问</p><img src="/code.jpg"><input name="c"></form>', { kind: 'restricted' }],
    [200, framed('<p>该信息仅限校内访问，请登录后查看。</p>'), { kind: 'restricted' }],
  ])('status %i, case %#', (status, body, refusal) => {
    expect(asRow(body, { status })).toMatchObject({ label: 'blocked', refusal });
    expect(analyse(body, { status, expected: 'list' }).label).toBe('blocked');
  });

  test('a redirect to a login page', () => {
    const page = analyse(framed('<input type="password">'), {
      url: 'http://site.example/login?to=1',
      request: { url: DETAIL_URL },
    });
    expect(page.refusal.kind).toBe('restricted');
  });

  test.each([
    ['a list with a captcha dialog', framed(`${plainList(3)}<div>访问过于频繁，请输入验证码</div>`), {}],
    [
      'a login page reached by its link',
      '<title>登录</title><p>请输入验证码</p><input type="password">',
      { url: 'http://site.example/login.html' },
    ],
    ['a message board with a captcha', framed('<form><p>请输入验证码</p><input name="c"></form>'), {}],
    ["a firewall's badge", framed('<p>本站由青禾网站防火墙提供保护</p>'), {}],
    ['a dead link', '<h1>Not Found</h1>', { status: 404 }],
    ['a server fault', '<h1>Bad Gateway</h1>', { status: 502 }],
    [
      'an error status beside good data',
      JSON.stringify({ status: { code: 403 }, rows: [{ t: titleAt(0), d: '2026-01-19' }] }),
      {},
    ],
  ])('not %s', (_, body, context) => {
    expect(analyse(body, context).refusal).toBeNull();
  });
});

test("a section's name does not vouch for mixed rows that have no pager", () => {
  const row = (title, id) => `<li><a href="/a/${id}.html">${title}</a></li>`;
  const rows = repeat(10, ({ index, title, id }) => row(index % 2 ? title : `青禾分中心赴第${index}站走访`, id));
  expect(analyse(framed(`<ul>${rows}</ul>`))).toMatchObject({ label: 'list', subject: 'unknown' });
});

test('a short session id is told from an id of the same name by being on every link', () => {
  const urlsWith = (sidOf) => {
    const row = ({ title, day, id }) => `<li><a href="/zbgg/${id}.html?sid=${sidOf(id)}">${title}</a>${day}</li>`;
    return analyse(framed(`<ul>${repeat(5, row)}</ul>`)).rows.map(({ url }) => url);
  };
  expect(urlsWith(() => 'k3x9q2m7')[0]).toBe('http://site.example/zbgg/5000.html');
  expect(urlsWith((id) => `k3x9${id}`)[0]).toBe('http://site.example/zbgg/5000.html?sid=k3x95000');
});

test("a row's page with neither its title nor a body is left to its scripts", () => {
  const page = framed('<h1 id="t"></h1><div id="b"></div><script>draw(location.search)</script>');
  expect(analyse(page, { expected: 'detail', linkTitle: titleAt(0) }).label).toBe('shell');
});
