import { article, columnPage, each, home, rowsOf } from '../kit/pages.js';

/** Bare markup for rows and for bodies. A notice's page has its heading, date and a sidebar, and loads the rest. */
export default ({ add, columns, notice }) => {
  const list = add('5', 12);
  const href = ({ id, compactDay }) => `/gg/${compactDay}_${id}.html`;
  const load = `const load = async (place, url, body) => ($(place).innerHTML = await (await fetch(url, { method: 'POST', body })).text());`;
  return {
    '/': home(columns, () => '/gg/'),
    '/gg/': columnPage(
      list,
      `<div id="box">正在加载</div><script>${load}
        function go(to) {
          const form = new FormData();
          form.set('cid', 5), form.set('cur', to);
          load('#box', '/handler.ashx', form);
        }
        setTimeout(go, 400, 1);
      </script>`,
    ),
    'POST /handler.ashx': (_, { body }) => {
      const number = Number(/"cur"\s+(\d+)/.exec(body)[1]);
      const row = (n) =>
        `<div class="item"><em>${n.day}</em><a target="_blank" href="${href(n)}" title="${n.title}">${n.title.slice(0, 12)}…</a></div>`;
      return `${each(list.page(number, 5), row)}<p>${each([1, 2, 3], (to) => `<a href="javascript:go(${to})">${to}</a> `)}</p>`;
    },
    '/gg/:day_:id.html': ({ id }) =>
      article(
        notice(id),
        `<div id="body"></div><aside><ul>${rowsOf(list.slice(0, 4), href)}</ul></aside><script>${load} load('#body', '/body.ashx?n=${id}');</script>`,
      ),
    'POST /body.ashx': ({ n }) => notice(n).html,
  };
};
