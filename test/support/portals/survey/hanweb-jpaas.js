import { article, home, rowsOf, scriptedColumn } from '../kit/pages.js';

/** Markup inside JSON. Page 1 is asked for with no page number, and later ones with JSON inside the query. */
export default ({ add, columns, column, notice }) => {
  add('88', 23);
  add('89', 14);
  return {
    '/': home(columns, ({ code }) => `/col/col${code}/index.html`),
    '/col/col:code/index.html': ({ code }) =>
      scriptedColumn(
        column(code),
        `async function go(to) {
          const fields = { parseType: 'bulidstatic', webId: 3, pageType: 'column', tagId: '列表', pageId: ${code} };
          if (to > 1) fields.paramJson = JSON.stringify({ pageNo: to, pageSize: 10 });
          const { data } = await get('/api-gateway/jpaas-publish-server/front/page/build/unit?' + new URLSearchParams(fields));
          $('#rows').innerHTML = data.html;
          pager(to, Math.ceil($('#rows [count]').getAttribute('count') / 10), go);
        }
        go(1);`,
      ),
    '/api-gateway/jpaas-publish-server/front/page/build/unit': ({ pageId, paramJson = '{"pageNo":1}' }) => {
      const list = column(pageId);
      const rows = rowsOf(
        list.page(JSON.parse(paramJson).pageNo, 10),
        (n) => `/col/col${pageId}/art/2026/art_${n.id}.html`,
      );
      return { success: true, data: { html: `<ul count="${list.total}">${rows}</ul>` } };
    },
    '/col/col:code/art/2026/art_:id.html': ({ id }) => article(notice(id)),
  };
};
