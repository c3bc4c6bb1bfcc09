import { article, home, rowsOf, scriptedColumn } from '../kit/pages.js';

/** The page's script reads as if page 2 were a file. In truth another script catches the press and asks an API. */
export default ({ add, columns, notice }) => {
  const list = add('gg', 13);
  const href = ({ id }) => `/gg/t${id}.html`;
  return {
    '/': home(columns, () => '/gg/index.html'),
    '/gg/index.html': scriptedColumn(
      list,
      '</script><script src="/turn.js"></script><script>createPageHTML(3, 0, "index", "html");',
      rowsOf(list.page(1, 5), href),
    ),
    '/turn.js': `function createPageHTML(count, index) {
      pager(index + 1, count, async (to) => {
        $('#rows').innerHTML = (await get('/gg/more?i=' + to)).markup;
        createPageHTML(count, to - 1);
      });
    }`,
    '/gg/more': ({ i }) => ({ markup: rowsOf(list.page(i, 5), href) }),
    '/gg/t:id.html': ({ id }) => article(notice(id)),
  };
};
