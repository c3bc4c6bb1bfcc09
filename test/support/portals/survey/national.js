import { article, home, scriptedColumn } from '../kit/pages.js';

/** A form POST, and notices that only frame their text. */
export default ({ add, columns, notice }) => {
  const list = add('deal', 23);
  return {
    '/': home(columns, () => '/deal/dealList.html'),
    '/deal/dealList.html': scriptedColumn(
      list,
      `async function go(to) {
        const { data } = await postForm('/information/pubTradingInfo/getTradList', { SOURCE_TYPE: 1, DEAL_PROVINCE: 0, PAGENUMBER: to, FINDTXT: '' });
        rows(data.records, (row) => link(row.url, row.title, row.publishTime));
        pager(to, data.pages, go);
      }
      go(1);`,
    ),
    'POST /information/pubTradingInfo/getTradList': ({ PAGENUMBER }) => {
      const records = list
        .page(PAGENUMBER, 10)
        .map((n) => ({ title: n.title, publishTime: n.day, url: `/information/html/a/${n.uuid}.shtml` }));
      return { code: 200, data: { total: list.total, pages: list.pages(10), current: Number(PAGENUMBER), records } };
    },
    '/information/html/a/:id.shtml': ({ id }) =>
      article(notice(id), `<iframe src="/information/html/b/${id}.shtml"></iframe>`),
    '/information/html/b/:id.shtml': ({ id }) => `<h4>${notice(id).title}</h4>${notice(id).html}`,
  };
};
