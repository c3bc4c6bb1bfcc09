import { app, home, refuse, scriptedColumn } from '../kit/pages.js';

const sign = (text) =>
  [...text].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 1_000_000_007, 7).toString(36);

/** Each request is signed by the page's script, so the list and its notices can only be read in the browser. */
export default ({ add, columns, notice }) => {
  const list = add('zb', 12);
  const client = `const sign = ${String(sign)};
    const call = (name, data, time = Date.now()) => postJson('/api/' + name, data, { 'x-time': time, 'x-sign': sign(JSON.stringify(data) + time) });`;
  const signed =
    (answer) =>
    (values, { headers, body }) =>
      headers['x-sign'] === sign(body + headers['x-time']) ? answer(values) : refuse(403, { message: '签名错误' });
  return {
    '/': home(columns, () => '/trade.html'),
    '/trade.html': scriptedColumn(
      list,
      `${client}
      async function go(to) {
        const { items, count } = await call('list', { current: to, size: 5 });
        rows(items, (row) => plain(row.name, row.time), (row) => window.open('/view.html?id=' + row.id));
        pager(to, Math.ceil(count / 5), go);
      }
      go(1);`,
    ),
    'POST /api/list': signed(({ current, size }) => ({
      count: list.total,
      items: list.page(current, size).map((n) => ({ id: n.id, name: n.title, time: n.stamp })),
    })),
    '/view.html': app(`${client} call('view', { id: query('id') }).then(({ name, text }) => showNotice(name, text));`),
    'POST /api/view': signed(({ id }) => ({ name: notice(id).title, text: notice(id).html })),
  };
};
