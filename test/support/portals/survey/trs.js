import { article, columnPage, home, rowsOf } from '../kit/pages.js';

/** Relative links, and a script pager whose page 2 is index_1. */
export default ({ add, columns, column, notice }) => {
  add('zbgg', 23);
  add('cjgg', 12);
  const list = ({ code, index = 0 }) => {
    const rows = rowsOf(
      column(code).page(Number(index) + 1, 10),
      (n) => `./${n.compactDay.slice(0, 6)}/t${n.compactDay}_${n.id}.html`,
    );
    const call = `createPageHTML(${column(code).pages(10)}, ${index}, "index", "html");`;
    return (
      rows &&
      columnPage(
        column(code),
        `<ul>${rows}</ul><script src="/page.js"></script><div class="page"><script>${call}</script></div>`,
      )
    );
  };
  return {
    '/': home(columns, ({ code }) => `./${code}/`),
    '/page.js': `function createPageHTML(count, index, name, suffix) {
      if (index + 1 < count) document.write('<a href="' + name + '_' + (index + 1) + '.' + suffix + '">下一页</a>');
    }`,
    '/:code/': list,
    '/:code/index_:index.html': list,
    '/:code/:month/t:day_:id.html': ({ id }) => article(notice(id)),
  };
};
