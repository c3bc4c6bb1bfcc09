import { describe, expect, test } from 'vitest';
import { analyse, framed, plainList, repeat, titleAt } from './pages.js';

const FOLDER = 'http://site.example/zbgg/';
const paged = (pager, file = '', context = {}) =>
  analyse(framed(plainList(10) + pager), { url: FOLDER + file, ...context });
const script = (source) => `<div><script>${source}</script></div>`;
const EPOINT = script(`$("#page").pagination({pageIndex: 0, pageSize: 10, total: 97});
  $("#page").on("pageClicked", function (event, data) {
    if (data.pageIndex == 0) { window.location.href = "/zbgg/about.html"; }
    else if (data.pageIndex < 6) { window.location.href = "/zbgg/" + (data.pageIndex + 1) + ".html"; }
    else { window.location.replace("/zbgg/about.html?pageIndex=" + (data.pageIndex + 1)); }
  });`);

describe('the next page', () => {
  test.each([
    ['an anchor', '<a href="index_9.html">上一页</a><a href="index_2.html">下一页 &gt;</a>', '', 'index_2.html'],
    [
      'a total beside the numbers',
      '<div><a title="总数"><b>120</b></a> <b>1</b> <a href="p2.html">2</a> <a href="p3.html">3</a></div>',
      '',
      'p2.html',
    ],
    [
      'a table cell',
      `<table><tr><td>1/25</td><td onclick="window.location.href='./?Paging=2'">下页 &gt;</td></tr></table>`,
      '',
      '?Paging=2',
    ],
    ['numbered files under any name', script('fenye("default", "shtml", 0, 3)'), '', 'default_1.shtml'],
    [
      'arrows alone',
      '<p><a href="1.html">&lt;&lt;</a> <a href="2.html">&gt;&gt;</a> <a href="9.html">&gt;|</a></p>',
      '',
      '2.html',
    ],
    ['a picture', '<a href="?page=2"><img src="n.gif" alt="下一页"></a>', '', '?page=2'],
    [
      'an arrow',
      '<ul class="pagination"><li class="active"><a href="?p=1">1</a></li><li><a href="?p=2">›</a></li><li><a href="?p=9">»</a></li></ul>',
      '',
      '?p=2',
    ],
    [
      'numbers before an arrow that skips ten',
      '<div><b>1</b> <a href="p2.html">2</a> <a href="p3.html">3</a> <a href="p11.html">&gt;&gt;</a></div>',
      '',
      'p2.html',
    ],
    [
      'numbers only',
      '<div><a href="p1.html">[1]</a> [2] <a href="p3.html">[3]</a> <a href="p4.html">[4]</a></div>',
      'p2.html',
      'p3.html',
    ],
    [
      'numbers that all are links',
      '<div><a href="p1.html">1</a><a href="p2.html">2</a><a href="p3.html">3</a></div>',
      'p2.html',
      'p3.html',
    ],
    [
      'a select box',
      '<select onchange="location=this.value"><option value="p1.html">第1页</option><option value="p2.html" selected>第2页</option><option value="p3.html">第3页</option></select>',
      'p2.html',
      'p3.html',
    ],
    [
      'a select box of numbers',
      `<select onchange="location.href='list.asp?page='+this.options[this.selectedIndex].value"><option value="1" selected>1</option><option value="2">2</option></select>`,
      '',
      'list.asp?page=2',
    ],
    [
      'files that count down',
      '<span>共90条 2/9</span><a href="../cggg.htm">上页</a><a href="7.htm">下页</a><a href="1.htm">尾页</a>',
      'cggg/8.htm',
      'cggg/7.htm',
    ],
    [
      'an address in a handler',
      `<a href="javascript:;" onclick="location.href=encodeURI('index_2.jhtml');">下一页</a>`,
      '',
      'index_2.jhtml',
    ],
    [
      'a function that builds the address',
      `<a href="javascript:go(2)">下一页</a>${script('function go(n) { var to = "list_" + n + ".html"; window.location.href = to; }')}`,
      '',
      'list_2.html',
    ],
    ['createPageHTML', script('createPageHTML(25, 0, "index", "html");'), '', 'index_1.html'],
    ['createPageHTML, later', script('createPageHTML(25, 3, "index", "html");'), 'index_3.html', 'index_4.html'],
    [
      'createPageHTML of two pages',
      script('createPageHTML(2, 0, "index", "shtml", "black", 13);'),
      '',
      'index_1.shtml',
    ],
    [
      'createPageHTML counting from one',
      script("createPageHTML('page_div', 9, 1, 'list', 'shtml', 90);"),
      'list.shtml',
      'list_2.shtml',
    ],
    [
      'the same, next to last',
      script("createPageHTML('page_div', 9, 8, 'list', 'shtml', 90);"),
      'list_8.shtml',
      'list_9.shtml',
    ],
    ['createPageHTML with the current page first', script('createPageHTML(0, 25, "index", "htm");'), '', 'index_1.htm'],
    ['Pager', script("Pager({size:25, current:1, prefix:'index', suffix:'htm'});"), 'index_1.htm', 'index_2.htm'],
    [
      'page variables',
      script(
        `var currentPage = 0; var countPage = 7; var nextPage = currentPage + 1;\nif (countPage > 1) document.write("<a href=\\"index" + "_" + nextPage + "." + "html\\">下一页</a>");`,
      ),
      '',
      'index_1.html',
    ],
    ['a counted pager', EPOINT, 'about.html', '2.html'],
    ['a counted pager, later', EPOINT, '3.html', '4.html'],
    ['a counted pager past its static files', EPOINT, '6.html', 'about.html?pageIndex=7'],
    [
      'laypage',
      script(
        "laypage.render({elem: 'p', count: 45, limit: 10, curr: 1, jump: function (obj, first) { if (!first) { location.href = '?page=' + obj.curr; } }});",
      ),
      '',
      '?page=2',
    ],
    [
      'a next group',
      '<script type="text/xml"><datastore><nextgroup><![CDATA[<a href="proxy.jsp?page=2&amp;unit=7"></a>]]></nextgroup></datastore></script>',
      '',
      'proxy.jsp?page=2&unit=7',
    ],
    [
      'a GET form',
      `<form name="f" action="query.jsp"><input type="hidden" name="kind" value="3"><input type="hidden" name="pageNo" value="1"></form><a href="javascript:turn(2)">下一页</a>${script('function turn(p) { document.f.pageNo.value = p; document.f.submit(); }')}`,
      '',
      'query.jsp?kind=3&pageNo=2',
    ],
  ])('%s', (_, pager, file, next) => {
    const page = paged(pager, file);
    expect(page).toMatchObject({ label: 'list', needsBrowser: null, rows: { length: 10 } });
    expect(page.next).toEqual({ url: FOLDER + next });
  });

  test.each([
    [0, 2, 'index_2.html'],
    [1, 0, 'index_1.html'],
  ])("the pager's own code, given page %i and adding %i, names the second file", (current, step, next) => {
    const code = `function createPageHTML(count, cur, name, ext) {
      document.write('<a href="' + name + '_' + ${step ? `(cur + ${step})` : 'cur'} + '.' + ext + '">下一页</a>'); }`;
    expect(paged(script(code) + script(`createPageHTML(5, ${current}, 'index', 'html');`)).next).toEqual({
      url: FOLDER + next,
    });
  });

  test("the page's known place tells how its files are counted", () => {
    const pager = script('createPageHTML(4, 3, "index", "html");');
    expect(paged(pager, 'index_3.html', { pageNumber: 3 }).next).toEqual({ url: `${FOLDER}index_4.html` });
    expect(paged(pager, 'index_3.html', { pageNumber: 4 }).next).toBeNull();
  });

  test('short, undated rows are a list when a pager follows them', () => {
    const rows = ['救护车', '食堂食材', '课桌椅'].map((title, index) => `<li><a href="v?k=${index}">${title}</a></li>`);
    expect(analyse(framed(`<ul>${rows.join('')}</ul><div><a href="p2.html">下一页</a></div>`))).toMatchObject({
      rows: { length: 3 },
      next: { url: `${FOLDER}p2.html` },
    });
  });

  test('a POST form keeps its filters', () => {
    const page = paged(`<form id="q" method="post" action="/search.do"><input type="hidden" id="cp" name="n" value="1">
      <select name="area"><option value="">全部</option><option value="07" selected>青禾</option></select><input type="submit" name="go" value="查询"></form>
      <a href="#" onclick="gotoPage(2)">下一页</a>${script('function gotoPage(page) { $("#cp").val(page); $("#q").submit(); }')}`);
    expect(page.next).toMatchObject({ url: 'http://site.example/search.do', method: 'POST', body: 'n=2&area=07' });
  });

  test('a postback returns the hidden fields', () => {
    const page = paged(`<form method="post" action="More.aspx?c=1"><input type="hidden" name="__VIEWSTATE" value="a+b=">
      <a href="javascript:__doPostBack('List$Pager','2')">下一页</a></form>`);
    expect(page.next.url).toBe(`${FOLDER}More.aspx?c=1`);
    expect(Object.fromEntries(new URLSearchParams(page.next.body))).toEqual({
      __VIEWSTATE: 'a+b=',
      __EVENTTARGET: 'List$Pager',
      __EVENTARGUMENT: '2',
    });
  });

  test("a grid's postback goes on past its last number", () => {
    const link = (page, text = page) => `<td><a href="javascript:__doPostBack('Grid','Page$${page}')">${text}</a></td>`;
    const page = paged(
      `<form method="post"><table><tr>${link(8)}${link(9)}<td><span>10</span></td>${link(11, '...')}</tr></table></form>`,
    );
    expect(new URLSearchParams(page.next.body).get('__EVENTARGUMENT')).toBe('Page$11');
  });

  test('the page after it, to step over a dead one', () => {
    expect(paged('<a href="7.htm">下页</a>', 'cggg/8.htm').afterNext).toEqual({ url: `${FOLDER}cggg/6.htm` });
    expect(
      paged('<div><span>1</span> <a href="p2.html">2</a> <a href="p3.html">3</a> <a href="p2.html">下一页</a></div>')
        .afterNext,
    ).toEqual({ url: `${FOLDER}p3.html` });
    expect(paged(script('createPageHTML(2, 0, "index", "html");')).afterNext).toBeNull();
  });

  test("this page's other address, in a select box, is not among the links", () => {
    const options = '<option value="p1.html" selected>1</option><option value="p2.html">2</option>';
    const page = paged(
      `<ul class="pages"><li class="thisclass">1</li><li><a href="p2.html">2</a></li><li><select>${options}</select></li></ul>`,
    );
    expect(page.next).toEqual({ url: `${FOLDER}p2.html` });
    expect(page.links.filter(({ url }) => url.endsWith('p1.html'))).toEqual([]);
  });

  test('pager links are not among the links', () => {
    const page = paged(
      '<div><a href="p1.html">首页</a><a href="p1.html">1</a> 2 <a href="p3.html">3</a><a href="p3.html">下一页</a><a href="p9.html">末页</a></div>',
      'p2.html',
    );
    expect(page.links.filter(({ url }) => /p\d\.html/.test(url))).toEqual([]);
  });
});

describe('a list that ends here', () => {
  test.each([
    ['no pager', '', ''],
    ['one page', '<div>共1页10条 <a href="#">上一页</a><a href="#">下一页</a></div>', ''],
    ['a next that is this page', '<a href="p2.html">上一页</a><a href="p3.html">下一页</a>', 'p3.html'],
    ['a next that is disabled', '<a href="p2.html">上一页</a><a disabled="disabled">下一页</a>', 'p3.html'],
    [
      'a dummy next beside a working previous',
      '<a href="p2.html">上一页</a><a href="javascript:void(0)">下一页</a>',
      'p3.html',
    ],
    ['a next past the stated end', '<div>第3/3页 <a href="p4.html">下一页</a></div>', 'p3.html'],
    ['the last number', '<div><a href="p1.html">1</a><a href="p2.html">2</a><b>3</b></div>', 'p3.html'],
    ['the last numbered file', script('createPageHTML(4, 3, "index", "html");'), 'index_3.html'],
    ['the only numbered file', script('createPageHTML(1, 0, "index", "html");'), ''],
    ['the last counted page', EPOINT, 'about.html?pageIndex=10'],
    ['a carousel', '<div class="swiper"><a class="next" href="javascript:;">&gt;</a></div>', ''],
  ])('%s', (_, pager, file) => {
    expect(paged(pager, file)).toMatchObject({ label: 'list', next: null, needsBrowser: null });
  });
});

describe('a pager that only a browser can work', () => {
  test.each([
    [
      'a handler that fetches',
      `<a href="javascript:getList(2)">下一页</a>${script('function getList(p) { $.post("/api", {p: p}, draw); }')}`,
    ],
    ['listeners', '<ul class="el-pager"><li class="active">1</li><li>2</li><li>3</li></ul>'],
    [
      'a span with a listener',
      '<div><span class="btn">上一页</span><span class="btn" id="nextBtn">下一页</span></div>',
    ],
    ['a button', '<button>加载更多</button>'],
    ['a total after the page size', '<div>每页10条 共84条</div>'],
    ['a stated total', '<div>共84条</div>'],
    ['a place left for it', '<div id="pager"></div><script src="/js/site.js"></script>'],
    ['an unnamed place below the rows', '<div id="fp"></div><script src="/js/site.js"></script>'],
    ['a call below the rows', script('draw(0, 7)')],
    ['a script that writes it', `<p>共享</p>${script(`bar.innerHTML = '<a onclick="turn()">下一页</a>'`)}`],
    ['a widget', script('$("#p").pagination({total: 84, pageSize: 10, callback: load});')],
  ])('%s', (_, pager) => {
    expect(paged(pager)).toMatchObject({ label: 'list', next: null, needsBrowser: 'pager' });
  });
});

test('the only row of a last page is found with no date, beside a longer sidebar', () => {
  const latest = repeat(8, ({ id, title }) => `<li><a href="/zbgg/${id}.html">${title}</a></li>`);
  const list = `<ul><li><a href="/zbgg/4001.html">${titleAt(30)}</a></li></ul><p><a href="?p=3">上一页</a> 下一页</p>`;
  const { rows } = analyse(framed(`<ul>${latest}</ul><h2>招标公告</h2>${list}`), { expected: 'list', pageNumber: 4 });
  expect(rows.map(({ title }) => title)).toEqual([titleAt(30)]);
});
