import { article, home, scriptedColumn } from '../kit/pages.js';

/** The service ignores the page number, the pager never ends, and the page polls and redraws a clock for ever. */
export default ({ add, columns, notice }) => {
  const list = add('s', 6);
  return {
    '/': home(columns, () => '/stuck'),
    '/stuck': scriptedColumn(
      list,
      `const clock = add(document.body, 'p', '');
      (function poll() { get('/time?_=' + Date.now()).then(({ now }) => ((clock.textContent = now), setTimeout(poll, 50))); })();
      async function go(to) {
        rows((await get('/stuck/rows?page=' + to)).rows, (row) => link(row.href, row.title, row.day));
        pager(to, to + 1, go);
      }
      go(1);`,
    ),
    '/time': () => ({ now: Date.now() }),
    '/stuck/rows': () => ({ rows: list.notices.map(({ id, title, day }) => ({ href: `/n/${id}.html`, title, day })) }),
    '/n/:id.html': ({ id }) => article(notice(id)),
  };
};
