import { article, home, rowsOf, scriptedColumn } from '../kit/pages.js';

const STATIC_PAGES = 3;

/** Static files stop at page 3, where an API takes over. */
export default ({ add, columns, notice }) => {
  const list = add('003001', 27);
  const href = ({ compactDay, uuid }) => `/jyxx/003001/${compactDay}/${uuid}.html`;
  const script = (number) => `const total = ${list.total}, pageSize = 5;
    async function go(to) {
      if (to <= ${STATIC_PAGES}) return void (location.href = (to === 1 ? 'about' : to) + '.html');
      const { custom } = await postForm('/EpointWebBuilder/rest/list', { categoryNum: '003001', pageIndex: to - 1, pageSize });
      rows(custom.infodata, (row) => link(row.infourl, row.title, row.infodate));
      pager(to, Math.ceil(total / pageSize), go);
    }
    pager(${number}, Math.ceil(total / pageSize), go);`;
  return {
    '/': home(columns, () => '/jyxx/003001/about.html'),
    '/jyxx/003001/:day/:id.html': ({ id }) => article(notice(id)),
    '/jyxx/003001/:file.html': ({ file }) => {
      const number = file === 'about' ? 1 : Number(file);
      return (
        file !== '1' &&
        number <= STATIC_PAGES &&
        scriptedColumn(list, script(number), rowsOf(list.page(number, 5), href))
      );
    },
    'POST /EpointWebBuilder/rest/list': ({ pageIndex, pageSize }) => {
      const infodata = list
        .page(Number(pageIndex) + 1, pageSize)
        .map((n) => ({ title: n.title, infodate: n.day, infourl: href(n) }));
      return { custom: { count: list.total, infodata } };
    },
  };
};
