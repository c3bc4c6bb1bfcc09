import { article, columnPage, each, home } from '../kit/pages.js';

const BARS = {
  trade: ['工程建设', '政府采购'],
  stage: ['招标公告', '中标公告'],
  area: ['全部', '青禾县', '临溪区', '望川镇'],
};

/** Two bars of tabs whose every pairing is a column, and a third that only filters. */
export default ({ add, column, notice }) => {
  for (const [code, count] of Object.entries({ '00': 7, '01': 3, 10: 1, 11: 6 })) add(code, count, BARS.stage[code[1]]);
  const bar = ([name, labels]) =>
    `<dl>${each(labels, (label, index) => `<dd><a href="#" onclick="pick('${name}', ${index})">${label}</a></dd>`)}</dl>`;
  return {
    '/': home([{ name: '交易信息' }], () => '/jyxx'),
    '/jyxx': columnPage(
      { name: '交易信息' },
      `${each(Object.entries(BARS), bar)}<ul id="rows"></ul><div id="pager"></div><script>
        const state = { trade: 0, stage: 0, area: 0 };
        const pick = (name, value) => ((state[name] = value), go(1));
        async function go(to) {
          const [items, pages] = await get('/q?' + new URLSearchParams({ ...state, i: to - 1, n: 5 }));
          rows(items, (row) => link('/d/' + row.a, row.b, row.c));
          pager(to, pages, go);
        }
        go(1);
      </script>`,
    ),
    '/q': ({ trade, stage, area, i, n: size }) => {
      const list = column(trade + stage);
      const notices = list
        .page(Number(i) + 1, size)
        .filter(({ buyer }) => area === '0' || buyer.startsWith(BARS.area[area]));
      return [notices.map((n) => ({ a: n.id, b: n.title, c: n.day })), list.pages(size)];
    },
    '/d/:id': ({ id }) => article(notice(id)),
  };
};
