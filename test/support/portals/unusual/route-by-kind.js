import { article, home, scriptedColumn } from '../kit/pages.js';

const FOLDERS = ['goods', 'works', 'services'];

/** A table in the script maps each row's kind to a folder, which no template over the row can know. */
export default ({ add, columns, notice }) => {
  const list = add('mixed', 11);
  return {
    '/': home(columns, () => '/mixed'),
    '/mixed': scriptedColumn(
      list,
      `async function go(to) {
        const folders = ${JSON.stringify(FOLDERS)};
        rows(await get('/mixed/' + to + '.json'), (row) => plain(row.t, row.d), (row) => (open('').location.href = '/' + folders[row.kind] + '/show/' + row.id));
        pager(to, ${list.pages(8)}, go);
      }
      go(1);`,
    ),
    '/mixed/:number.json': ({ number }) =>
      list.page(number, 8).map((n) => ({ id: n.id, kind: n.id % 3, t: n.title, d: n.day })),
    '/:folder/show/:id': ({ folder, id }) => FOLDERS[id % 3] === folder && article(notice(id)),
  };
};
