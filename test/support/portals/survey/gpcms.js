import { app } from '../kit/pages.js';

/** A single-page app: a home of blocks fed by the lists' API, `#/` routes, and rows with nothing but a listener. */
export default ({ add, columns, column, notice }) => {
  add('fca71be5', 23);
  add('b2c94d07', 12);
  return {
    '/': app(`const channels = ${JSON.stringify(columns.map(({ name, code }) => ({ name, code })))};
      const load = (channel, currPage, pageSize) => get('/gpcms/rest/web/v2/info/selectInfoForIndex?' + new URLSearchParams({ siteId: 'cd64e06a', channel, currPage, pageSize }));
      const open = (row) => (location.hash = '/noticeDetail?id=' + row.id);
      async function go(channel, to) {
        const { data } = await load(channel, to, 10);
        rows(data.rows, (row) => plain(row.title, row.noticeTime), open);
        pager(to, Math.ceil(data.total / 10), (next) => go(channel, next));
      }
      router(async (route) => {
        $('#app').innerHTML = '';
        if (route.startsWith('/noticeDetail')) {
          const { data } = await get('/gpcms/rest/web/v2/info/getInfoById?id=' + query('id'));
          showNotice(data.title, data.content);
        } else if (route.startsWith('/list')) {
          $('#app').innerHTML = '<h2>' + channels.find(({ code }) => code === query('channel')).name + '</h2><ul id="rows"></ul><div id="pager"></div>';
          go(query('channel'), 1);
        } else for (const { name, code } of channels) {
          const block = add($('#app'), 'section', '');
          add(block, 'h3', name);
          add(block, 'span', '更多', () => (location.hash = '/list?channel=' + code));
          const list = add(block, 'ul', '');
          load(code, 1, 6).then(({ data }) => data.rows.forEach((row) => add(add(list, 'li', row.title, () => open(row)), 'i', row.noticeTime.slice(0, 10))));
        }
      });`),
    '/gpcms/rest/web/v2/info/selectInfoForIndex': ({ channel, currPage, pageSize }) => {
      const rows = column(channel)
        .page(currPage, pageSize)
        .map((n) => ({ id: n.uuid, title: n.title, noticeTime: n.stamp }));
      return { code: '200', data: { total: column(channel).total, rows } };
    },
    '/gpcms/rest/web/v2/info/getInfoById': ({ id }) => ({
      data: { id, title: notice(id).title, content: notice(id).html },
    }),
  };
};
