import { app, article, home, scriptedColumn } from '../kit/pages.js';

/** An older service: a table as a string, a row count that is only this page's, and a page that forwards to the notice. */
export default ({ add, columns, notice }) => {
  const list = add('001005', 18);
  return {
    '/': home(columns, () => '/jyxx/trade.html'),
    '/jyxx/trade.html': scriptedColumn(
      list,
      `async function go(to) {
        const reply = await get('/services/JyxxWebservice/getList?response=application/json&pageIndex=' + to + '&pageSize=8&categorynum=001005');
        const { Table } = JSON.parse(reply.return);
        rows(Table, (row) => link('/tiaozhuan.html?infoid=' + row.infoid, row.title, row.postdate));
        pager(to, Table.length < 8 ? to : to + 1, go);
      }
      go(1);`,
    ),
    '/services/JyxxWebservice/getList': ({ pageIndex, pageSize }) => {
      const Table = list.page(pageIndex, pageSize).map((n) => ({ infoid: n.uuid, title: n.title, postdate: n.day }));
      return { return: JSON.stringify({ RowCount: Table.length, Table }) };
    },
    '/tiaozhuan.html': app(
      `get('/services/path?infoid=' + query('infoid')).then(({ custom }) => location.replace(custom));`,
    ),
    '/services/path': ({ infoid }) => ({ custom: `/jyxx/001005/${notice(infoid).compactDay}/${infoid}.html` }),
    '/jyxx/001005/:day/:id.html': ({ id }) => article(notice(id)),
  };
};
