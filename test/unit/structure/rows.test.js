import { describe, expect, test } from 'vitest';
import { analyse, entries, framed, newsPanel, plainList, plainRow, repeat, titleAt } from './pages.js';

const href = (id) => `/zbgg/${id}.html`;
const within = (open, close, draw) => (count) => `${open}${repeat(count, draw)}${close}`;
const items = (draw) => within('<ul>', '</ul>', (entry) => `<li>${draw(entry)}</li>`);
const cells = (draw) => within('<table><tr><td>序号</td><td>项目名称</td><td>发布日期</td></tr>', '</table>', draw);
const SUMMARY =
  '青禾县砚山招标代理有限公司受青禾县教育局委托，于2025年12月3日就本项目进行公开招标，欢迎合格的供应商参加，详情如下...';

const LAYOUTS = {
  'plain items': plainList,
  'date first, in brackets': items(({ title, day, id }) => `<span>[${day}]</span>·<a href="${href(id)}">${title}</a>`),
  'date inside the anchor': items(({ title, day, id }) => `<a href="${href(id)}">${title}<span>${day}</span></a>`),
  'date in the same text': items(({ title, day, id }) => `<a href="${href(id)}">${title} (${day})</a>`),
  'title cut short': items(
    ({ title, day, id }) => `<a href="${href(id)}" title="${title}">${title.slice(0, 9)}...</a> ${day}`,
  ),
  'a tooltip of several lines': items(
    ({ title, day, id }) =>
      `<a href="${href(id)}" title="文章标题：${title}&#13;作者：admin&#13;更新时间：${day}">${title.slice(0, 9)}…</a>[${day}]`,
  ),
  'a tooltip that is not the title': items(
    ({ title, day, id }) => `<a href="${href(id)}" title="点击在新窗口中打开">${title}</a>${day}`,
  ),
  'column link before the title': items(
    ({ title, day, id }) =>
      `[<a href="/zbgg/list_2.html">建设工程招标公告</a>]<a href="${href(id)}">${title}</a><em>${day}</em>`,
  ),
  badges: items(
    ({ title, day, id }) =>
      `<a href="${href(id)}"><span class="tag">工程</span>${title}<font color=red>[新]</font></a><i>${day}</i>`,
  ),
  'highlighted words': items(
    ({ title, day, id }) =>
      `<a href="${href(id)}">${title.replace('招标', '<em class="highlight">招标</em>')}</a><i>${day}</i>`,
  ),
  'yearless dates': items(({ title, day, id }) => `<a href="${href(id)}">${title}</a><span>${day.slice(5)}</span>`),
  'dates in words': items(
    ({ title, day, id }) => `<a href="${href(id)}">${title}</a><span>2026年1月${Number(day.slice(8))}日</span>`,
  ),
  'calendar cards': items(
    ({ title, day, id }) =>
      `<a href="${href(id)}"><div class="d"><b>${day.slice(8)}</b><p>2026.01</p></div><div><h3>${title}</h3><p>${SUMMARY}</p></div></a>`,
  ),
  'year apart from the day': items(
    ({ title, day, id }) => `<div><p>${day.slice(5)}</p><p>2026</p></div><div><a href="${href(id)}">${title}</a></div>`,
  ),
  'summaries and read-more links': items(
    ({ title, day, id }) =>
      `<a href="${href(id)}" class="title">${title}</a><span class="info"><small>日期：</small>${day} <small>点击：</small>12</span><p class="intro">${SUMMARY}</p><a href="${href(id)}">阅读全文</a>`,
  ),
  'linked summaries': items(
    ({ title, day, id }) =>
      `<h4><a href="${href(id)}">${title}</a></h4><p><a href="${href(id)}">${SUMMARY}</a></p><span>${day}</span>`,
  ),
  'cards with labelled fields': within(
    '<div>',
    '</div>',
    ({ title, day, id }) =>
      `<div class="card"><a href="${href(id)}">${title}</a><p>项目编号：QH-${id}</p><p>采购人：青禾县教育局</p><p>开标时间：2026-02-20</p><p>发布时间：${day}</p></div>`,
  ),
  'table with a deadline column': cells(
    ({ index, title, day, id }) =>
      `<tr><td>${index + 1}</td><td><a href="${href(id)}">${title}</a></td><td><a href="/org/${id}">青禾县城市建设投资发展集团有限公司</a></td><td>2026-02-20</td><td>${day}</td></tr>`,
  ),
  'table with a view button': cells(
    ({ title, day, id }) =>
      `<tr><td>QH-${id}</td><td>${title}</td><td>${day}</td><td><a href="${href(id)}">查看</a></td></tr>`,
  ),
  'table with rule rows': cells(
    ({ title, day, id }) =>
      `<tr><td><img src="dot.gif"></td><td><a href="${href(id)}">${title}</a></td><td>${day}</td></tr><tr><td colspan=3 background="line.gif"></td></tr>`,
  ),
  'a table for each row': within(
    '<div>',
    '</div>',
    ({ title, day, id }) => `<table><tr><td><a href="${href(id)}">${title}</a></td><td>${day}</td></tr></table>`,
  ),
  'unclosed cells and fonts': cells(
    ({ title, day, id }) => `<tr><td><font size=2><a href="${href(id)}">${title}</a><td><font color=gray>${day}`,
  ),
  'unclosed items': within(
    '<ul>',
    '</ul>',
    ({ title, day, id }) => `<li><a href="${href(id)}">${title}</a><span>${day}`,
  ),
  'anchors parted by line breaks': within(
    '<td>',
    '</td>',
    ({ title, day, id }) => `·<a href="${href(id)}">${title}</a> ${day}<br>`,
  ),
  'dates before bare anchors': within(
    '<div>',
    '</div>',
    ({ title, day, id }) => `<span>${day}</span><a href="${href(id)}">${title}</a><br>`,
  ),
  'terms and definitions': within(
    '<dl>',
    '</dl>',
    ({ title, day, id }) => `<dt><a href="${href(id)}">${title}</a></dt><dd>${day}</dd>`,
  ),
  'a list for each row': within(
    '<div>',
    '</div>',
    ({ title, day, id }) => `<ul><li>QH-${id}</li><li><a href="${href(id)}">${title}</a></li><li>${day}</li></ul>`,
  ),
  'a new list every five rows': within(
    '<div><ul>',
    '</ul></div>',
    (entry) => plainRow(entry) + (entry.index % 5 === 4 ? '</ul><ul>' : ''),
  ),
  'window.open': items(({ title, day, id }) => `<a href="#" onclick="window.open('${href(id)}')">${title}</a>${day}`),
  'an address handed to a function': items(
    ({ title, day, id }) => `<a href="javascript:openPage('${href(id)}', 1)">${title}</a>${day}`,
  ),
  'a handler on the table row': cells(
    ({ title, day, id }) =>
      `<tr onclick="location.href='${href(id)}'"><td>青禾县教育局</td><td>${title}</td><td>${day}</td></tr>`,
  ),
  'a data attribute': within(
    '<div>',
    '</div>',
    ({ title, day, id }) => `<div data-url="${href(id)}"><span class="name">${title}</span><span>${day}</span></div>`,
  ),
  'a function in the page that builds the address': (count) =>
    items(({ title, day, id }) => `<a href="javascript:show('${id}')">${title}</a>${day}`)(count) +
    `<script>function show(id) { window.open('/zbgg/' + encodeURIComponent(id) + '.html', '_blank'); }</script>`,
  'a JavaScript literal': (count) =>
    `<ul id="list"></ul><script>var rows = [${repeat(count, ({ title, day, id }) => `{t: '${title}', d: '${day}', u: '${href(id)}'},`)}];</script>`,
  'an XML island': within(
    '<div id="u1"><script type="text/xml"><datastore><recordset>',
    '</recordset></datastore></script></div>',
    (entry) => `<record><![CDATA[${plainRow(entry)}]]></record>`,
  ),
  'document.write': within('<ul><script>', '</script></ul>', (entry) => `document.write('${plainRow(entry)}');`),
  'JSON in a script': (count) =>
    `<div id="list"></div><script>var rows = ${JSON.stringify(entries(count).map(({ title, day, id }) => ({ a: title, b: day, c: href(id) })))}; draw(rows);</script>`,
};

describe.each([11, 2, 1])('a list of %i', (count) => {
  const expected = entries(count).map(({ title, day, id }) => ({
    title,
    date: day,
    url: `http://site.example${href(id)}`,
  }));
  test.each(Object.entries(LAYOUTS))('%s', (_, draw) => {
    const page = analyse(framed(draw(count)));
    expect(page).toMatchObject({ label: 'list', topic: '招标公告', subject: 'tender', needsBrowser: null, next: null });
    expect(page.rows).toMatchObject(expected);
  });
});

describe('main rows', () => {
  const titles = (page) => page.rows.map(({ title }) => title);
  const pager = '<div><a href="index_2.html">下一页</a></div>';

  test('a sidebar longer than the list gives links, not rows', () => {
    const page = analyse(framed(`<div>${newsPanel(12)}</div><div>${plainList(3)}${pager}</div>`));
    expect(titles(page)).toEqual([0, 1, 2].map(titleAt));
    expect(page.links.filter(({ kind }) => kind === 'entry')).toHaveLength(12);
  });

  test('a list with no pager stands out from two sidebars', () => {
    const page = analyse(
      framed(`<div>${plainList(8)}</div><div>${newsPanel(8, '热门文章')}${newsPanel(8, '推荐阅读')}</div>`),
    );
    expect(titles(page)).toHaveLength(8);
    expect(page.rows[0].title).toBe(titleAt(0));
  });

  test('rows need no dates', () => {
    const page = analyse(framed(items(({ title, id }) => `<a href="${href(id)}">${title}</a>`)(6)));
    expect(page.rows.map(({ date }) => date)).toEqual(Array(6).fill(null));
  });

  test('rows that lead elsewhere or have short titles stay in the list', () => {
    const odd =
      '<li><a href="https://mp.example/s/Ab1">更正</a><span>2026-01-19</span></li><li><a href="/files/a.pdf">食堂询价</a><span>2026-01-19</span></li>';
    expect(analyse(framed(`<ul>${odd}${repeat(5, plainRow)}</ul>`)).rows).toHaveLength(7);
  });

  test('a yearless date in December belongs to last year', () => {
    const page = analyse(framed(items(({ title, id }) => `<a href="${href(id)}">${title}</a><span>12-30</span>`)(3)));
    expect(page.rows[0].date).toBe('2025-12-30');
  });

  test('links follow <base>, and keep a route', () => {
    const list = items(({ title, day, id }) => `<a href="app/#/notice/${id}">${title}</a>${day}`)(3);
    const page = analyse(framed(list, { head: '<base href="http://site.example:80/portal/">' }));
    expect(page.rows[0].url).toBe('http://site.example/portal/app/#/notice/5000');
  });

  test('a function that chooses between addresses is left to the browser', () => {
    const list = items(({ title, day, id }) => `<a onclick="show(${id}, 2)">${title}</a>${day}`)(3);
    const code = `function show(id, kind) { var to = '/a/' + id; if (kind > 1) { to = '/b/' + id; } location.href = to; }`;
    expect(analyse(framed(`${list}<script>${code}</script>`)).needsBrowser).toBe('rows');
  });

  test('rows with only ids carry their arguments and ask for a browser', () => {
    const page = analyse(
      framed(
        cells(
          ({ title, day, id }) =>
            `<tr onclick="show('${id}', 2)"><td><a href="#this">${title}</a></td><td>${day}</td></tr>`,
        )(5),
      ),
    );
    expect(page.needsBrowser).toBe('rows');
    expect(page.rows[1]).toMatchObject({ url: null, values: { arg0: '4999', arg1: '2' } });
  });

  test.each([5, 2])('%i rows with listeners and nothing in the markup are rows', (count) => {
    const page = analyse(
      framed(
        within(
          '<div>',
          '</div>',
          ({ title, day }) => `<div class="row"><span>${title}</span><span>${day}</span></div>`,
        )(count),
      ),
    );
    expect(page).toMatchObject({ label: 'list', needsBrowser: 'rows', rows: { length: count } });
  });

  test.each(['<ul></ul><div>共0页0条记录</div>', '<p>暂无数据</p>'])('an empty list: %s', (content) => {
    expect(analyse(framed(content))).toMatchObject({ label: 'list', rows: [], needsBrowser: null });
  });

  test('an empty list does not borrow its sidebar', () => {
    expect(
      analyse(framed(`<div>${newsPanel(6, '热门文章')}</div><div><ul></ul><p>共0页0条记录</p></div>`)),
    ).toMatchObject({ label: 'list', rows: [] });
  });
});
