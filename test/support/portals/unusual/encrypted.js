import { app } from '../kit/pages.js';

const seal = (data) => ({
  cipher: btoa(encodeURIComponent(JSON.stringify(data)))
    .split('')
    .reverse()
    .join(''),
});

/** No reply can be read without the page's script, and a row's address is known only by pressing it. */
export default ({ add, notice }) => {
  const list = add('zb', 7);
  return {
    '/': app(`const call = (url) => get(url).then(({ cipher }) => JSON.parse(decodeURIComponent(atob([...cipher].reverse().join('')))));
      async function go(to) {
        rows(await call('/s/list/' + to), (row) => plain(row.title, row.day), (row) => (location.hash = '/n/' + row.id));
        pager(to, ${list.pages(4)}, go);
      }
      router((route) => {
        if (route) return call('/s' + route).then(({ title, html }) => showNotice(title, html));
        $('#app').innerHTML = '<h2>招标公告</h2><ul id="rows"></ul><div id="pager"></div>';
        go(1);
      });`),
    '/s/list/:number': ({ number }) => seal(list.page(number, 4).map(({ id, title, day }) => ({ id, title, day }))),
    '/s/n/:id': ({ id }) => seal({ title: notice(id).title, html: notice(id).html }),
  };
};
