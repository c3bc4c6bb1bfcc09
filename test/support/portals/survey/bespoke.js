import { article, columnPage, home } from '../kit/pages.js';

/** Misleading names, titles cut short, handlers on table rows, and a longer sidebar from another call. */
export default ({ add, columns, column, notice }) => {
  add('1', 19);
  add('2', 3);
  const news = Array.from({ length: 12 }, (_, index) => ({
    NAME: `中心召开第${index + 1}次党建工作学习会议`,
    RQ: '2025-03-01',
  }));
  return {
    '/': home(columns, ({ code }) => `/web/xxlb.do?lx=${code}`),
    '/web/xxlb.do': ({ lx }) =>
      columnPage(
        column(lx),
        `<ul id="left"></ul><table><tbody id="rows"></tbody></table><div id="pager"></div><script>
          get('/web/xw.do').then(({ obj }) => obj.forEach((row) => add($('#left'), 'li', row.NAME)));
          function ck(id, year) { window.open('/web/' + year + '/xq.do?bh=' + id + '&lx=${lx}'); }
          async function getList(to) {
            const { obj, total } = await postForm('/web/cx.do', { lx: ${lx}, zt: 1, 'page.currentPage': to, 'page.showCount': 8 });
            rows(obj, (row) => '<tr onclick="ck(' + row.BH + ',' + row.FBSJ.slice(0, 4) + ')"><td>[' + row.TITLE + ']</td><td>' +
              row.NAME.slice(0, 14) + '...</td><td>' + row.DW + '</td><td>' + row.FBSJ.slice(5, 10) + '</td></tr>');
            $('#pager').innerHTML = to < total ? '<a href="javascript:getList(' + (to + 1) + ')">下页</a>' : '';
          }
          getList(1);
        </script>`,
      ),
    '/web/xw.do': { obj: news },
    'POST /web/cx.do': ({ lx, 'page.currentPage': number, 'page.showCount': size }) => {
      const list = column(lx);
      const obj = list
        .page(number, size)
        .map((n) => ({ TITLE: list.name, NAME: n.title, DW: n.buyer, BH: n.id, FBSJ: n.stamp }));
      return { code: '0000', total: list.pages(size), records: list.total, obj };
    },
    '/web/:year/xq.do': ({ bh }) => article(notice(bh)),
  };
};
