import { describe, expect, test } from 'vitest';
import { hiddenDownloads, judgeLook, partsByFit, lookAt, neighboursOf, partsOf } from '@bidmine/core/structure';
import { analyse, framed, NOTICE_BODY, titleAt } from './pages.js';

const url = 'http://site.example/zbgg/5000.html';
const replyOf = (html) => ({ url, bytes: Buffer.from(html) });
const article = (body, index = 0) =>
  framed(`<h1>${titleAt(index)}</h1><p>发布时间：2026-01-19 浏览次数：31</p><div class="content">${body}</div>`);
const lackOf = (html, ...others) => {
  const peers = others.map((other, index) => lookAt(replyOf(other), titleAt(index + 1)));
  return judgeLook(lookAt(replyOf(html), titleAt(0)), peers).lack?.kind ?? null;
};

describe("a row's page", () => {
  test.each([
    [null, NOTICE_BODY],
    [null, '<p>本项目延期开标，系统正在升级，时间另行通知。</p>'],
    [null, '<a href="/f/1.doc">附件</a>'],
    [null, '<img src="/p/1.png">'],
    [null, '<a href="https://other.example/n/1">点此查看</a>'],
    [null, '<div style="display:none"><p>样品请送到后勤楼三层。</p></div>'],
    [null, `<p>${titleAt(0).repeat(3)}</p>`],
    ['hollow', ''],
    ['hollow', '<p>加载中…</p><img src="/loading.gif">'],
    [
      'hollow',
      '<table><tr><td>项目编号</td><td></td><td>采购人</td><td></td></tr><tr><td>开标时间</td><td></td><td>预算金额</td></tr></table>',
    ],
    ['login', '<p>本项目详情登录后可见。</p>'],
    ['outage', '<p>数据加载失败，请稍后再试。</p>'],
  ])('lacks %s, case %#', (kind, body) => {
    expect(lackOf(article(body))).toBe(kind);
  });

  test('has no body if all that it says, other notices say too', () => {
    const message = '<p>请先办理数字证书，再到窗口领取。</p>';
    expect(lackOf(article(message))).toBeNull();
    expect(lackOf(article(message), article(message, 1))).toBe('hollow');
  });

  test("may lack the row's title only where the site's other notices do", () => {
    const untitled = (text) => framed(`<p>${text}</p>`);
    const page = untitled('样品请送到后勤楼三层的办公室。');
    expect(lackOf(page, article(NOTICE_BODY, 1))).toBe('stranger');
    expect(lackOf(page, untitled('踏勘改在星期五上午九点进行。'))).toBeNull();
  });

  test('is no list because a date stands beside a link to the home page', () => {
    const page = framed(`<h1>${titleAt(0)}</h1><div>2026-01-19 <a href="/">青禾县公共资源交易中心招标采购网</a></div>`);
    expect(analyse(page, { url }).label).not.toBe('list');
    expect(lackOf(page)).toBe('hollow');
  });
});

test('a neighbour is the link in or right after its label', () => {
  const links = `<p>上一篇：没有了</p><p><a href="/other/9.html">别处</a></p><p>下一篇：<a href="4999.html">${titleAt(1)}</a></p>
    <a href="5001.html">« 上一条</a> <a href="index.html">下一条</a>`;
  expect(neighboursOf(replyOf(links))).toEqual([
    { url: 'http://site.example/zbgg/4999.html', title: titleAt(1) },
    { url: 'http://site.example/zbgg/5001.html', title: '' },
  ]);
});

test("a project's tabs are those that stay on its page, and a row takes the one of its kind", () => {
  const { parts } = partsOf(
    replyOf(
      framed(`<a href="/b/11.html" target="view">招标公告</a><li data-src="/b/12.html">中标公告</li>
        <span onclick="load(this, '/b/13.html')">开标记录</span><iframe name="view" src="/b/11.html"></iframe>`),
    ),
  );
  expect(parts.map(({ title }) => title)).toEqual(['招标公告', '中标公告', '开标记录']);
  expect(partsByFit(parts, '青禾县道路工程中标公告', url)[0].request.url).toBe('http://site.example/b/12.html');
});

test('a download is hidden only if the page does not say where it leads', () => {
  const page = `<a onclick="open('/get?f=1')">甲.pdf</a> <a onclick="save('k2')">乙.pdf</a> <a onclick="print()">打印</a>`;
  expect(hiddenDownloads(replyOf(page))).toMatchObject([{ name: '乙.pdf', opener: 'save', values: { arg0: 'k2' } }]);
});
