import { each } from './pages.js';

const SITE = '云栖市公共资源交易服务平台';
const NEWS = [
  '市政务服务局到交易中心调研指导工作',
  '交易中心召开第四季度党风廉政建设会议',
  '关于元旦期间系统停机维护的通知',
  '全市评标专家业务培训班顺利举办',
  '交易中心开展消防安全应急演练',
];
const newsRows = each([...NEWS.entries()], ([index, title]) => {
  return `<li><a href="/xwdt/202605/${index}.html" title="${title}">${title}</a><i>2026-05-1${index}</i></li>`;
});

/** A page as crowded as a real one: menus, a search box, a side bar of news and a long foot. */
export const framed = (title, body, { menu = '', side = '' } = {}) => `<!DOCTYPE html>
<html lang="zh-CN"><head><meta http-equiv="Content-Type" content="text/html; charset=utf-8"><title>${SITE}-${title}</title>
<script src="/shared.js"></script></head><body>
<div class="hd-bar">欢迎访问${SITE}！<a href="javascript:void(0)">设为首页</a> | <a href="javascript:void(0)">加入收藏</a> | <a href="/user/login">用户登录</a></div>
<div class="hd"><a href="/"><img alt="${SITE}"></a><form action="/sousuo"><input name="q" placeholder="请输入关键字"><button>搜索</button></form></div>
<div class="menu"><a href="/">网站首页</a><a href="/xwdt/">新闻动态</a>${menu}<a href="/lxwm.html">联系我们</a></div>
<div class="wrap"><div class="col-l">${side}<dl><dt>热点信息</dt><dd><ul>${newsRows}</ul></dd></dl></div><div class="col-r">${body}</div></div>
<div class="bt">主办：云栖市政务服务管理局 地址：云栖市望江路8号 邮编：000000 建议使用1280*768分辨率浏览<br>网站标识码：0000000000</div></body></html>`;

export const located = (name) =>
  `<div class="loc">您当前的位置：<a href="/">首页</a> &gt;&gt; 交易信息 &gt;&gt; ${name}</div>`;

export const framedNotice = (notice, body = notice?.html) =>
  notice &&
  framed(
    notice.title,
    `${located(notice.column.name)}<div class="art"><div class="art-t">${notice.title}</div>
    <div class="art-s">【信息时间：${notice.day} 阅读次数：${notice.id % 97}】【<a href="javascript:window.print()">我要打印</a>】</div>
    <div class="art-c" id="content">${body}</div></div>`,
  );

/** The routes that the frame's links lead to, and a home page with `links` as `[href, text]`. */
export const frameRoutes = (links) => ({
  '/': framed('首页', '<div class="banner"><img alt="公开 公平 公正"></div>', {
    menu: each(links, ([href, text]) => `<a href="${href}">${text}</a>`),
  }),
  '/xwdt/': framed('新闻动态', `<div class="loc">首页 &gt; 新闻动态</div><ul>${newsRows}</ul>`),
  '/xwdt/202605/:index.html': ({ index }) =>
    framed(NEWS[index], `<h2>${NEWS[index]}</h2><p>${'会议强调，要提高站位，持续优化营商环境。'.repeat(8)}</p>`),
  '/lxwm.html': framed('联系我们', '<p>电话：0000-5550199</p>'),
  '/user/login': framed('登录', '<form><input name="user"><input type="password"><button>登录</button></form>'),
});

/** A notice with links to its neighbours in a list, at `/news_view.asp`, which cut their titles short. */
export function chainedNotice({ notices }, notice) {
  const at = notices.indexOf(notice);
  const to = (label, other) =>
    `<p>${label}：${other ? `<a href="/news_view.asp?id=${other.id}">${other.title.slice(0, 12)}…</a>` : '没有了'}</p>`;
  const links = to('上一条', notices[at - 1]) + to('下一条', notices[at + 1]);
  return notice && framedNotice(notice, `${notice.html}</div><div class="pn">${links}`);
}
