import { article, home, scriptedColumn } from '../kit/pages.js';

/** The API answers with the same error past its last page and, once, in the middle of the list. */
export default ({ add, columns, notice }) => {
  const list = add('5', 22);
  let hasStumbled = false;
  return {
    '/': home(columns, () => '/gg/'),
    '/gg/': scriptedColumn(
      list,
      `async function go(to) {
        const { items } = await get('/rows?to=' + to);
        rows(items, (item) => link('/gg/' + item.id + '.html', item.title, item.day));
        pager(to, 5, go);
      }
      go(1);`,
    ),
    '/rows': ({ to }) => {
      const stumbles = to === '4' && !hasStumbled;
      hasStumbled ||= stumbles;
      const items = list.page(Number(to), 5).map(({ id, title, day }) => ({ id, title, day }));
      return Response.json(stumbles || items.length === 0 ? { result: 'fail' } : { items });
    },
    '/gg/:id.html': ({ id }) => article(notice(id)),
  };
};
