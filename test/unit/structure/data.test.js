import { describe, expect, test } from 'vitest';
import { noticeHtmlFromJson, unwrap } from '@bidmine/core/structure';
import { analyse, entries, NOTICE_BODY, plainRow, repeat, titleAt } from './pages.js';

const records = (count) => entries(count).map(({ title, day, id }) => ({ id, bt: title, sj: day }));
const json = JSON.stringify;

const REPLIES = {
  'a bare array': (count) => json(records(count)),
  'rows beside facets': (count) =>
    json({
      r: {
        kinds: [
          { name: '政府采购中标公告', count: 9 },
          { name: '建设工程招标公告', count: 2 },
        ],
        total: 9,
        hits: records(count),
      },
    }),
  'JSON in a string, twice': (count) => json({ return: json({ custom: json({ Table: records(count) }) }) }),
  JSONP: (count) => `/**/ jQuery19_17(${json({ datas: records(count) })});`,
  'bare keys and single quotes': (count) =>
    `({rows: [${repeat(count, ({ title, day }) => `{t: '${title}', d: '${day}'},`)}]})`,
  'an array written as an object': (count) => json({ data: Object.fromEntries(records(count).entries()) }),
  'JSONP behind a guard': (count) => `/**/ typeof cb === 'function' && cb(${json(records(count))});`,
  'a DWR program': (count) =>
    `//#DWR-REPLY\nvar s0=[];${repeat(count, ({ index, title, day }) => `var s${index + 1}={};s0[${index}]=s${index + 1};s${index + 1}.t="${title}";s${index + 1}.d=new Date(${Date.parse(`${day}T00:00+08:00`)});s${index + 1}.up=s0;`)}
    dwr.engine._remoteHandleCallback('3','0',{list:s0});`,
  'an AjaxPro table': (count) =>
    `new Ajax.Web.DataTable([["ID","System.Int32"],["BT","System.String"]],${json(records(count).map(Object.values))});/*`,
  'a variable': (count) => `var list = ${json(records(count))};`,
  'JSON in XML': (count) => `<?xml version="1.0"?><string xmlns="http://tempuri.org/">${json(records(count))}</string>`,
  'nested sources and epoch times': (count) =>
    json({
      hits: {
        total: 9,
        hits: entries(count).map(({ title, day }) => ({
          _source: { x: title, y: Date.parse(`${day}T00:00:00+08:00`) },
        })),
      },
    }),
  'arrays as rows': (count) => json({ aaData: entries(count).map(({ id, title, day }) => [id, title, day]) }),
  'misleading names': (count) =>
    json({
      total: 9,
      data: entries(count).map(({ title, day }) => ({
        TITLE: '招标公告',
        NAME: title,
        UNIT: '青禾县城市建设投资发展集团有限公司',
        endTime: '2026-03-01',
        TM: day,
      })),
    }),
  'whole bodies in the rows': (count) =>
    json({
      total: 9,
      data: records(count).map((record) => ({
        ...record,
        html: NOTICE_BODY,
        files: [{ name: '招标文件正文及工程量清单.pdf' }],
      })),
    }),
  'markup in JSON': (count) => json({ data: { html: `<ul>${repeat(count, plainRow)}</ul>` } }),
  'markup in CDATA': (count) =>
    `<datastore><totalrecord>9</totalrecord><recordset>${repeat(count, (entry) => `<record><![CDATA[${plainRow(entry)}]]></record>`)}</recordset></datastore>`,
  'XML records': (count) =>
    `<?xml version="1.0"?><rss><channel><title>青禾县招标公告</title>${repeat(count, ({ title, day, id }) => `<item><title>${title}</title><link>http://site.example/${id}.html</link><pubDate>${new Date(`${day}T00:00:00+08:00`).toUTCString()}</pubDate></item>`)}</channel></rss>`,
  'a fragment of markup': (count) => repeat(count, plainRow),
};

describe.each([10, 2, 1])('a reply with %i rows', (count) => {
  test.each(Object.entries(REPLIES))('%s', (_, draw) => {
    const page = analyse(draw(count));
    expect(page.label).toBe('list');
    expect(page.rows).toMatchObject(entries(count).map(({ title, day }) => ({ title, date: day })));
  });
});

test('a link is a field that differs from row to row', () => {
  const rows = records(3).map((record) => ({
    ...record,
    base: '/detail?id=',
    logo: `/img/${record.id}.png`,
    to: `/n/${record.id}.html`,
  }));
  expect(analyse(rows).rows[1]).toMatchObject({ url: 'http://site.example/n/4999.html', values: { id: '4999' } });
  expect(analyse(records(3)).rows[1].url).toBeNull();
});

test('long ids keep every digit', () => {
  expect(unwrap('{"id":2081659139584811008,"n":0.12345678901234567}')).toEqual({
    id: '2081659139584811008',
    n: 0.12345678901234566,
  });
});

test('an empty reply is an empty list, and a menu is none', () => {
  expect(analyse({ data: { total: 0, rows: [] } })).toMatchObject({ label: 'list', rows: [] });
  expect(
    analyse([
      { id: 1, name: '招标公告' },
      { id: 2, name: '中标候选人公示' },
    ]).label,
  ).toBe('other');
});

describe('detail replies', () => {
  const notice = { a: titleAt(0), b: 1768752000000, c: NOTICE_BODY, viewCount: 7 };
  const related = records(4).slice(1);

  test.each([
    ['an object', { result: { data: notice } }],
    ['an array of one', { data: [notice] }],
    ['related rows beside it', { data: notice, others: related }],
  ])('%s', (_, reply) => {
    expect(analyse(reply)).toMatchObject({ label: 'detail', title: titleAt(0), subject: 'tender', bodyUrl: null });
    const html = noticeHtmlFromJson(json(reply));
    expect(html).toContain(`<h1>${titleAt(0)}</h1>`);
    expect(html).toContain('发布时间：2026-01-19');
    expect(html).toContain(NOTICE_BODY);
  });

  test('fields alone become a table, and stay text', () => {
    const html = noticeHtmlFromJson(
      json({ title: titleAt(0), projectCode: 'QH-1', buyerName: '<b>青禾县教育局', 预算金额: '120万元' }),
    );
    expect(html).toContain('<th>项目编号</th><td>QH-1</td>');
    expect(html).not.toContain('<b>');
  });

  test('a reply that only names a PDF points to it', () => {
    const page = analyse({ data: { title: titleAt(0), content: '', file: '/files/a.pdf' } }, { expected: 'detail' });
    expect(page).toMatchObject({ label: 'detail', bodyUrl: 'http://site.example/files/a.pdf' });
  });

  test.each(['{"code":500,"msg":"系统繁忙"}', '{"data":null}', '<p>正文</p>', '{broken'])('no notice in %s', (text) => {
    expect(noticeHtmlFromJson(text)).toBeNull();
  });
});

test('a few labelled lines of plain text are a notice', () => {
  const reply = { a: '水泵采购项目招标公告', b: '项目编号：QH-1\n采购人：青禾县水务局' };
  expect(analyse(reply, { expected: 'detail' })).toMatchObject({ label: 'detail', title: reply.a });
});

test.each([
  ['Base64', Buffer.from(NOTICE_BODY).toString('base64')],
  ['percent-encoding', encodeURIComponent(NOTICE_BODY)],
])('a body in %s is decoded', (_, content) => {
  expect(noticeHtmlFromJson(json({ title: titleAt(0), content }))).toContain(NOTICE_BODY);
});
