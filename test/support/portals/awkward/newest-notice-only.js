import { frameRoutes, framedNotice } from '../kit/busy-frame.js';

/** The menu's link opens the newest notice, and the others are reached only from it. */
export default ({ add, notice }) => {
  const list = add('zb', 16);
  const page = (n) => {
    const at = list.notices.indexOf(n);
    const to = (label, other) =>
      `<p>${label}：${other ? `<a href="/news_view.asp?id=${other.id}">${other.title.slice(0, 12)}…</a>` : '没有了'}</p>`;
    return (
      n &&
      framedNotice(
        n,
        `${n.html}</div><div class="pn">${to('上一条', list.notices[at - 1])}${to('下一条', list.notices[at + 1])}`,
      )
    );
  };
  return {
    ...frameRoutes([['/zbgg.asp', list.name]]),
    '/zbgg.asp': () => page(list.notices[0]),
    '/news_view.asp': ({ id }) => page(notice(id)),
  };
};
