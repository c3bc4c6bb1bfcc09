import { article, columnPage, home, rowsOf } from '../kit/pages.js';

/** Rendered by the server, with a pager of handlers. */
export default ({ add, columns, column, notice }) => {
  add('zbgg', 23);
  add('jggg', 11);
  const list = ({ code, number = 1 }) => {
    const to = Math.min(Number(number) + 1, column(code).pages(10));
    const rows = rowsOf(column(code).page(number, 10), ({ id }) => `/${code}/${id}.jhtml`);
    const next = `<a href="#" onclick="location.href=encodeURI('index_${to}.jhtml');">下一页</a>`;
    return columnPage(column(code), `<ul>${rows}</ul><div class="pages">共${column(code).total}条 ${next}</div>`);
  };
  return {
    '/': home(columns, ({ code }) => `/${code}/index.jhtml`),
    '/:code/index.jhtml': list,
    '/:code/index_:number.jhtml': list,
    '/:code/:id.jhtml': ({ id }) => article(notice(id)),
  };
};
