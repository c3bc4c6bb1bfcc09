import { frameRoutes, framed, framedNotice, located } from '../kit/busy-frame.js';
import { each } from '../kit/pages.js';
import { seal, unseal } from '../kit/shifting.js';

/** Links are sealed anew in every listing, and each view of a notice stamps its time and a serial into the text. */
export default ({ add, notice }) => {
  const list = add('zb', 15);
  let views = 7000;
  return {
    ...frameRoutes([['/gg', list.name]]),
    '/gg': ({ page = 1 }) =>
      framed(
        list.name,
        `${located(list.name)}<ul>${each(list.page(page, 10), (n) => `<li><a href="/gg/d?p=${seal(n.id)}">${n.title}</a><span>${Math.max(1, Math.round((Date.now() - n.time) / 3_600_000))}小时前</span></li>`)}</ul>${page < 2 ? '<a href="?page=2">下一页</a>' : ''}`,
      ),
    '/gg/d': ({ p }) => framedNotice(notice(unseal(p)), `${notice(unseal(p)).html}<p>打印流水号：${views++}</p>`),
  };
};
