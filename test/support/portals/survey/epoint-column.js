import { article, home, rowsOf, scriptedColumn } from '../kit/pages.js';

/** Page 1 is in the HTML. Later ones come from JSON inside a form field, counted from 0. */
export default ({ add, columns, column, notice }) => {
  add('002001', 23);
  add('002002', 12);
  const href = ({ column, compactDay, uuid }) => `/jyxx/${column.code}/${compactDay}/${uuid}.html`;
  return {
    '/': home(columns, ({ code }) => `/jyxx/${code}/list.html`),
    '/jyxx/:code/list.html': ({ code }) =>
      scriptedColumn(
        column(code),
        `async function go(to) {
          const params = JSON.stringify({ siteGuid: '7eb5f7f1-9041-43ad-8e13-8fcb82ea831a', categoryNum: '${code}', pageIndex: to - 1, pageSize: 10 });
          const { custom } = await postForm('/EpointWebBuilder/rest/frontAppCustomAction/getPageInfoListNew', { params });
          rows(custom.infodata, (row) => link(row.infourl, row.title, row.infodate));
          pager(to, Math.ceil(custom.count / 10), go);
        }
        pager(1, ${column(code).pages(10)}, go);`,
        rowsOf(column(code).page(1, 10), href),
      ),
    'POST /EpointWebBuilder/rest/frontAppCustomAction/getPageInfoListNew': ({ params }) => {
      const { categoryNum, pageIndex, pageSize } = JSON.parse(params);
      const list = column(categoryNum);
      const infodata = list
        .page(pageIndex + 1, pageSize)
        .map((n) => ({ title: n.title, infodate: n.day, infourl: href(n) }));
      return { custom: { count: list.total, infodata }, status: { code: 0, text: 'error' } };
    },
    '/jyxx/:code/:day/:id.html': ({ id }) => article(notice(id)),
  };
};
