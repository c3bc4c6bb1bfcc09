import { article, home, rowsOf, scriptedColumn } from '../kit/pages.js';

/** Page 1 has a name, then come 2.html and 3.html. A script draws the pager. */
export default ({ add, columns, column, notice }) => {
  add('002001', 23);
  add('002002', 7);
  const href = ({ column, compactDay, uuid }) => `/jyxx/${column.code}/${compactDay}/${uuid}.html`;
  return {
    '/': home(columns, ({ code }) => `/jyxx/${code}/moreinfo.html`),
    '/jyxx/:code/:day/:id.html': ({ id }) => article(notice(id)),
    '/jyxx/:code/:file.html': ({ code, file }) => {
      const number = file === 'moreinfo' ? 1 : Number(file);
      const list = column(code);
      const script = `var settings = { pageIndex: ${number - 1}, pageSize: 10, total: ${list.total} };
        pager(settings.pageIndex + 1, Math.ceil(settings.total / settings.pageSize), (to) => {
          location.href = './' + (to === 1 ? 'moreinfo' : to) + '.html';
        });`;
      return (
        file !== '1' && number <= list.pages(10) && scriptedColumn(list, script, rowsOf(list.page(number, 10), href))
      );
    },
  };
};
