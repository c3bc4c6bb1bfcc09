import { pdfOf } from '../kit/notices.js';
import { app, columnPage, home, rowsOf } from '../kit/pages.js';

/** A plain list whose links lead to a shell, which puts the notice's PDF in a viewer. */
export default ({ add, columns, notice }) => {
  const list = add('gg', 13);
  return {
    '/': home(columns, () => '/gg/list?p=1'),
    '/gg/list': ({ p }) => {
      const next = p < list.pages(10) ? `<a href="?p=${Number(p) + 1}">下一页</a>` : '';
      return columnPage(
        list,
        `<ul>${rowsOf(list.page(p, 10), ({ uuid }) => `/gg/show?uuid=${uuid}`)}</ul><div>${next}</div>`,
      );
    },
    '/gg/show': app(
      `add($('#app'), 'iframe', '').src = '/pdfjs/web/viewer.html?file=' + encodeURIComponent('/files/' + query('uuid') + '.pdf');`,
    ),
    '/pdfjs/web/viewer.html': app(`fetch(query('file')).then(() => add($('#app'), 'canvas', ''));`),
    '/files/:id.pdf': ({ id }) => pdfOf([notice(id).title, ...notice(id).lines]),
  };
};
