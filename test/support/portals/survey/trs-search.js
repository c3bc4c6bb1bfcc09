import { article, home, scriptedColumn, typed } from '../kit/pages.js';

/** JSONP, with a new callback name and cache buster in each request. */
export default ({ add, columns, notice }) => {
  const list = add('100', 23);
  return {
    '/': home(columns, () => '/zbgg/'),
    '/zbgg/': scriptedColumn(
      list,
      `const go = (to) => jsonp('/was5/web/search?channelid=100&page=' + to + '&perpage=10', ({ recordnum, datas }) => {
        rows(datas, (row) => link(row.docpuburl, row.title, dayOf(Number(row.timestamp))));
        pager(to, Math.ceil(recordnum / 10), go);
      });
      go(1);`,
    ),
    '/was5/web/search': ({ page, perpage, callback }, { origin }) => {
      const datas = list.page(page, perpage).map((n) => ({
        title: n.title,
        docpuburl: `${origin}/zbgg/t${n.compactDay}_${n.id}.htm`,
        timestamp: String(n.time),
      }));
      return typed(
        'text/javascript; charset=utf-8',
        `${callback}(${JSON.stringify({ recordnum: list.total, datas })});`,
      );
    },
    '/zbgg/t:day_:id.htm': ({ id }) => article(notice(id)),
  };
};
