import { app } from '../kit/pages.js';

/** One address for the whole site. A menu that opens on hover swaps the front page for a list; sidebars come by API too. */
export default ({ add, columns, column, notice }) => {
  add('zb', 8);
  add('jg', 2);
  const brief = (n) => ({ pk: n.id, bt: n.title, rq: n.day });
  return {
    '/': app(`$('#app').innerHTML = '<div id="menu"></div><div id="sub"></div><div id="view">欢迎使用电子交易平台</div><ol id="latest"></ol>';
      async function go(code, to) {
        $('#view').innerHTML = '<ul id="rows"></ul><div id="pager"></div>';
        const { sj, zs } = await postForm('/gateway', { method: 'list', args: JSON.stringify([code, to, 5]) });
        rows(sj, (row) => plain(row.bt, row.rq), (row) => open('/print?pk=' + row.pk));
        if (zs > 5) pager(to, Math.ceil(zs / 5), (next) => go(code, next));
      }
      add($('#menu'), 'span', '平台介绍', () => ($('#view').textContent = '本平台提供电子交易服务'));
      add($('#menu'), 'span', '退出系统', () => post('/logout'));
      add($('#menu'), 'span', '信息发布').addEventListener('mouseenter', () => {
        $('#sub').replaceChildren();
        for (const [name, code] of ${JSON.stringify(columns.map(({ name, code }) => [name, code]))}) add($('#sub'), 'p', name, () => go(code, 1));
      });
      postForm('/gateway', { method: 'news' }).then(({ sj }) => ($('#latest').innerHTML = sj.map((row) => plain(row.bt, row.rq)).join('')));`),
    'POST /gateway': ({ method, args }) => {
      if (method === 'news')
        return { sj: [1, 2, 3, 4].map((pk) => ({ pk, bt: `平台召开第${pk}次业务培训会议`, rq: '2025-06-01' })) };
      const [code, number, size] = JSON.parse(args);
      return { zs: column(code).total, sj: column(code).page(number, size).map(brief) };
    },
    '/print': ({ pk }) => notice(pk) && `<meta charset="utf-8"><h1>${notice(pk).title}</h1>${notice(pk).html}`,
  };
};
