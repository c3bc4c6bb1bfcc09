import { article, columnPage, each, home } from '../kit/pages.js';

/** Two columns on one screen, each with a pager of its own. A row's date is bare text beside its link. */
export default ({ add, columns, column, notice }) => {
  add('zb', 9);
  add('jg', 6);
  return {
    '/': home([{ name: '采购信息' }], () => '/board'),
    '/board': columnPage(
      { name: '采购信息' },
      `${each(columns, ({ code, name }) => `<section id="${code}"><h3>${name}</h3><ul></ul><a href="javascript:go('${code}')">下一页</a></section>`)}
      <script>
        const shown = { zb: 0, jg: 0 };
        async function go(code) {
          const items = await get('/board/' + code + '?leaf=' + ++shown[code]);
          if (items.length > 0) $('#' + code + ' ul').innerHTML = items.map((row) => '<li><a href="' + row.href + '">' + row.title + '</a> ' + row.day + '</li>').join('');
        }
        Object.keys(shown).forEach(go);
      </script>`,
    ),
    '/board/:code': ({ code, leaf }) =>
      column(code)
        .page(leaf, 4)
        .map(({ id, title, day }) => ({ href: `/n/${id}`, title, day })),
    '/n/:id': ({ id }) => article(notice(id)),
  };
};
