import { randomUUID } from 'node:crypto';
import { app, columnPage, home, refuse, typed } from '../kit/pages.js';

/** A redirect, a cookie echoed in a header, and a bearer token from its own call. A drop-down picks the column. */
export default ({ add, columns, column, notice }) => {
  add('A', 12);
  add('B', 2);
  const tokens = new Set();
  const client = `const ready = post('/oauth/guest').then(({ access }) => ({ authorization: 'Bearer ' + access, 'x-guard': document.cookie.split('guard=')[1] }));`;
  const guarded =
    (answer) =>
    (values, { headers, cookies }) =>
      tokens.has(headers.authorization?.slice(7)) && cookies.guard && cookies.guard === headers['x-guard']
        ? answer(values)
        : refuse(401, {});
  const withCookie =
    (html) =>
    (_, { cookies }) =>
      typed('text/html; charset=utf-8', html, cookies.guard ? {} : { 'set-cookie': `guard=${randomUUID()}; Path=/` });
  return {
    '/': home([{ name: '交易信息' }], () => '/go/trade'),
    '/go/trade': () => new Response(null, { status: 302, headers: { location: '/hall/trade' } }),
    '/hall/trade': withCookie(
      columnPage(
        { name: '交易信息' },
        `<select onchange="go(1)">${columns.map(({ code, name }) => `<option value="${code}">${name}</option>`).join('')}</select>
        <ul id="rows"></ul><div id="pager"></div><script>${client}
          async function go(to) {
            const { lb, ys } = await postJson('/hall/cx', { tj: { lm: $('select').value }, fy: { dq: String(to), ts: '5' } }, await ready);
            rows(lb, (row) => link('/hall/ck?x=' + row.wybs, row.mc, row.sj));
            pager(to, ys, go);
          }
          go(1);
        </script>`,
      ),
    ),
    'POST /oauth/guest': () => ({ access: [...tokens.add(randomUUID())].at(-1) }),
    'POST /hall/cx': guarded(({ tj, fy }) => ({
      ys: column(tj.lm).pages(5),
      lb: column(tj.lm)
        .page(fy.dq, fy.ts)
        .map((n) => ({ wybs: n.id, mc: n.title, sj: n.stamp })),
    })),
    '/hall/ck': withCookie(
      app(
        `${client} ready.then((headers) => get('/hall/nr/' + query('x'), headers)).then(({ mc, nr }) => showNotice(mc, nr));`,
      ),
    ),
    '/hall/nr/:id': guarded(({ id }) => ({ mc: notice(id).title, nr: notice(id).html })),
  };
};
