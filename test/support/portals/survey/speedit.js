import { randomUUID } from 'node:crypto';
import { app, home, refuse, scriptedColumn } from '../kit/pages.js';

/** 思必得: an offset from 1, a value that only the latest list page knows, and notices on `#/` routes. */
export default ({ add, columns, column, notice }) => {
  add('cggg', 33);
  add('jggg', 24);
  let issued;
  return {
    '/': home(columns, ({ code }) => `/sfw_cms/e?page=cms.psms.gglist&type=${code}`),
    '/sfw_cms/e': ({ type }) =>
      scriptedColumn(
        column(type),
        `const t_ = '${(issued = randomUUID())}';
        async function go(to) {
          const reply = await postForm('/sfw_cms/e', { page: 'cms.psms.publish.query', start: (to - 1) * 10 + 1, limit: 10, window_: 'json', type: '${type}', t_ });
          rows(reply.resultset, (row) => plain(row.subject, row.beginTime), (row) => window.open('/provider/#/publish/' + row.syncId));
          pager(to, Math.ceil(reply.count / 10), go);
        }
        go(1);`,
      ),
    'POST /sfw_cms/e': ({ start, limit, type, t_ }) => {
      const list = column(type);
      if (t_ !== issued) return refuse(400, { error: '页面已过期' });
      const resultset = list
        .slice(start - 1, limit)
        .map((n) => ({ subject: n.title, beginTime: n.stamp, syncId: n.uuid }));
      return { count: list.total, resultset };
    },
    '/provider/': app(`router((route) => postJson('/provider/api/publish', { syncId: route.split('/')[2] })
      .then(({ data }) => showNotice(data.subject, data.contentHtml)));`),
    'POST /provider/api/publish': ({ syncId }) => ({
      data: { subject: notice(syncId).title, contentHtml: notice(syncId).html },
    }),
  };
};
