import { article, columnPage, home } from '../kit/pages.js';

/** The list is in a frame that a script points, and its rows' links are relative to that frame. */
export default ({ add, columns, notice }) => {
  const list = add('7', 23);
  return {
    '/': home(columns, () => '/zbxx.html'),
    '/zbxx.html': columnPage(
      list,
      `<iframe width="900" height="600"></iframe><script>$('iframe').src = ['/inner', 'list.html?c=7'].join('/');</script>`,
    ),
    '/inner/list.html': `<script src="/shared.js"></script><ul id="rows"></ul><div id="pager"></div><script>
      async function go(to) {
        const { content, totalPages } = await get('data/' + query('c') + '/' + (to - 1));
        rows(content, (row) => link(row.file, row.heading, row.issued));
        pager(to, totalPages, go);
      }
      go(1);
    </script>`,
    '/inner/data/7/:index': ({ index }) => ({
      totalPages: list.pages(10),
      content: list
        .page(Number(index) + 1, 10)
        .map((n) => ({ heading: n.title, issued: n.day, file: `show/${n.id}.html` })),
    }),
    '/inner/show/:id.html': ({ id }) => article(notice(id)),
  };
};
