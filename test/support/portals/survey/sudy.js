import { article, columnPage, home, rowsOf } from '../kit/pages.js';

/** 苏迪 WebPlus: list.htm, then list2.htm. */
export default ({ add, columns, column, notice }) => {
  add('123', 31);
  add('124', 5);
  const list = ({ code, number = 1 }) => {
    const href = ({ day, id }) => `/${day.slice(0, 4)}/${day.slice(5).replace('-', '')}/c${code}a${id}/page.htm`;
    const next = number < column(code).pages(14) ? `/${code}/list${Number(number) + 1}.htm` : 'javascript:void(0);';
    const pager = `<div class="wp_paging"><a class="next" href="${next}"><span>下一页&gt;&gt;</span></a></div>`;
    return columnPage(column(code), `<ul>${rowsOf(column(code).page(number, 14), href)}</ul>${pager}`);
  };
  return {
    '/': home(columns, ({ code }) => `/${code}/list.htm`),
    '/:code/list.htm': list,
    '/:code/list:number.htm': list,
    '/:year/:day/:name/page.htm': ({ name }) => article(notice(name.split('a')[1])),
  };
};
