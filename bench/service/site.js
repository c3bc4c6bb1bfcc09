// The generated site, in a process of its own: node site.js NOTICES. It prints its address.
import { createServer } from 'node:http';

const NOTICES = Number(process.argv[2]);
const COLUMNS = 10;
const ROWS = 20;
const PAGE_BYTES = 40_000;

const PLACES = [
  '浙江省湖州市',
  '江苏省盐城市',
  '四川省绵阳市',
  '河南省许昌市',
  '福建省三明市',
  '甘肃省天水市',
  '山东省德州市',
];
const BUYERS = ['实验小学', '人民医院', '水利管理所', '文化中心', '职业技术学校', '环境监测站'];
const THINGS = [
  '教学设备采购',
  '道路改造工程',
  '物业管理服务',
  '信息系统运维',
  '消防设施改造',
  '实验仪器采购',
  '绿化养护服务',
];
const CHARACTERS =
  '的一是在不了有和人这中大为上个国我以要他时来用们生到作地于出就分对成会可主发年动同工也能下过子说产种面而方后多定行学法所民得经十三之进着等部度家电力里如水化高自二理起小物现实加量都两体制机当使点从业本去把性好应开它合还因由其些然前外天政四日那社义事平形相全表间样与关各重新线内数正心反你明看原又么利比或但质气第向道命此变条只没结解问意建月公无系军很情者最立代想已通并提直题程展五果料象员位入常文总次品式活设及管特件长求老头基资边流路级少图山统接知较将组见计别';

const pick = (list, id) => list[id % list.length];
const buyerOf = (id) => `${pick(PLACES, id)}第${id % 97}${pick(BUYERS, id)}`;
const nameOf = (id) => `${buyerOf(id)}${id}号${pick(THINGS, id)}项目`;
const dayOf = (id) => new Date(Date.UTC(2026, 5, 1) - Math.floor(id / 400) * 86_400_000).toISOString().slice(0, 10);

/** Text that differs from page to page, as real prose does, so that the search index has real work. */
function prose(seed, length) {
  let text = '';
  for (let state = seed + 1; text.length < length;) {
    state = (state * 48_271) % 2_147_483_647;
    const start = state % (CHARACTERS.length - 4);
    text += CHARACTERS.slice(start, start + 4) + (state % 5 === 0 ? '，' : '');
  }
  return `${text}。`;
}

const range = (length) => Array.from({ length }, (_, index) => index);
const MENU = range(COLUMNS).map(
  (column) => `<li class="nav-item"><a href="/c${column}/index_1.html">招标公告${column}区</a></li>`,
);
const CLAUSES = range(200).map((index) => prose(index, 60));

function page(title, main) {
  const start = `<!doctype html><html><head><meta charset="utf-8"><title>${title}</title></head><body><ul class="nav">${MENU.join('')}</ul>${main}<div class="footer">`;
  const filler =
    '<div class="box"><div class="box-head"><span class="icon"></span><span class="label">服务窗口</span></div></div>\n';
  return (
    start +
    filler.repeat(Math.max(0, (PAGE_BYTES - Buffer.byteLength(start)) / Buffer.byteLength(filler))) +
    '</div></body></html>'
  );
}

function noticePage(id) {
  const lines = [
    '一、项目基本情况',
    `项目编号：GB2026-${id}`,
    `项目名称：${nameOf(id)}`,
    `预算金额：${(id % 900) + 20}.5万元`,
    `采购需求：${prose(id, 200)}`,
    '二、申请人的资格要求',
    ...range(20).map((index) => `${index + 1}. ${pick(CLAUSES, id * 7 + index)}`),
    '三、获取招标文件',
    `时间：${dayOf(id)}至2026-06-20`,
    '四、提交投标文件截止时间、开标时间和地点',
    '提交投标文件截止时间：2026年6月30日 09点30分（北京时间）',
    '五、对本次招标提出询问，请按以下方式联系',
    '1.采购人信息',
    `名称：${buyerOf(id)}`,
    `地址：${pick(PLACES, id)}长青路${id % 500}号`,
    `联系方式：0572-${2_000_000 + id}`,
    '2.采购代理机构信息',
    '名称：远岚工程咨询有限公司',
    '联系方式：0572-8000000',
  ];
  const body = lines.map(
    (line) =>
      `<p style="line-height:28px;text-indent:2em"><span style="font-family:仿宋;font-size:16px">${line}</span></p>`,
  );
  const items = range(6).map(
    (row) =>
      `<tr><td>${row + 1}</td><td>${pick(THINGS, id + row)}</td><td>${row + 2}</td><td>${(row + 1) * 1000}</td></tr>`,
  );
  body.splice(
    5,
    0,
    `<table><tr><td>序号</td><td>标的名称</td><td>数量</td><td>预算金额（元）</td></tr>${items.join('')}</table>`,
  );
  const title = `${nameOf(id)}公开招标公告`;
  return page(
    title,
    `<div class="article"><h1>${title}</h1><div class="meta">发布时间：${dayOf(id)}</div><div class="content">${body.join('\n')}</div></div>`,
  );
}

function listPage(column, number) {
  const ids = range(ROWS + 1)
    .map((row) => ((number - 1) * ROWS + row) * COLUMNS + column)
    .filter((id) => id < NOTICES);
  const rows = ids
    .slice(0, ROWS)
    .map(
      (id) =>
        `<li><a class="row" href="/c${column}/${100_000 + id}.html">${nameOf(id)}公开招标公告</a><span>${dayOf(id)}</span></li>`,
    );
  const next = ids.length > ROWS ? `<a class="next" href="/c${column}/index_${number + 1}.html">下一页</a>` : '';
  return page(
    `招标公告${column}区`,
    `<div class="main"><ul class="list">${rows.join('')}</ul><div class="pager">${next}</div></div>`,
  );
}

const server = createServer(({ url }, response) => {
  const [, column, number, id] = /^\/c(\d+)\/(?:index_(\d+)|(\d+))\.html$/.exec(url) ?? [];
  if (!column) return response.writeHead(404).end();
  const html = id ? noticePage(id - 100_000) : listPage(Number(column), Number(number));
  response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(html);
}).listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}/c0/index_1.html`));
