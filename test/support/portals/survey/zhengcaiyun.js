import { app } from '../kit/pages.js';

/** Every page is a shell. The menu switches columns in place, ids need escaping, and bodies come in a second request. */
export default ({ add, columns, column, notice }) => {
  add('ZcyAnnouncement1', 33);
  add('ZcyAnnouncement2', 17);
  return {
    '/': app(`add($('#app'), 'div', '采购公告', () => (location.href = '/site/category?parentId=600007'));`),
    '/site/category': app(`$('#app').innerHTML = '<div id="tree"></div><ul id="rows"></ul><div id="pager"></div>';
      async function go(categoryCode, pageNo) {
        const { result } = await postJson('/portal/category', { pageNo, pageSize: 15, categoryCode, _t: Date.now() });
        rows(result.data.data, (row) => link('/site/detail?parentId=600007&articleId=' + encodeURIComponent(row.articleId), row.title, dayOf(row.publishDate)));
        pager(pageNo, Math.ceil(result.data.total / 15), (to) => go(categoryCode, to));
      }
      get('/admin/category/tree').then(({ result }) => {
        for (const { name, code } of result) add($('#tree'), 'div', name, () => go(code, 1));
        go(result[0].code, 1);
      });`),
    '/admin/category/tree': { result: columns.map(({ name, code }) => ({ name, code })) },
    'POST /portal/category': ({ categoryCode, pageNo, pageSize }) => {
      const list = column(categoryCode);
      const data = list.page(pageNo, pageSize).map((n) => ({ articleId: n.key, title: n.title, publishDate: n.time }));
      return { success: true, result: { data: { total: list.total, data } } };
    },
    '/site/detail':
      app(`get('/portal/detail?articleId=' + encodeURIComponent(query('articleId')) + '&timestamp=' + Date.now())
      .then(({ result }) => showNotice(result.data.title, result.data.content));`),
    '/portal/detail': ({ articleId }) => {
      const { title, html, time } = notice(articleId);
      return { success: true, result: { data: { title, content: html, publishDate: time } } };
    },
  };
};
