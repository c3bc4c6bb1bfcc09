import { article, columnPage, home } from '../kit/pages.js';

/** Tabs over one address, and a date range that ends today. */
export default ({ add, columns, column, notice }) => {
  add('00101', 23);
  add('00102', 4);
  add('00103', 0);
  return {
    '/': home([{ name: '采购公告' }], () => '/freecms/site/qinghe/cggg/index.html'),
    '/freecms/site/qinghe/cggg/index.html': columnPage(
      { name: '采购公告' },
      `<div id="tabs"></div><ul id="rows"></ul><div id="pager"></div><script>
        async function go(noticeType, currPage) {
          const range = { operationStartTime: dayOf(Date.now() - 30 * 864e5) + ' 00:00:00', operationEndTime: dayOf(Date.now()) + ' 23:59:59' };
          const fields = { siteId: '3d1c0e52-0a1b-4c11-9d20-10f1e2d3c4b5', currPage, pageSize: 10, noticeType, ...range };
          const { total, data } = await get('/freecms/rest/v1/notice/selectInfoMoreChannel.do?' + new URLSearchParams(fields));
          rows(data, (row) => link(row.pageurl, row.title, row.fieldValues.f_noticeTime));
          pager(currPage, Math.ceil(total / 10), (to) => go(noticeType, to));
        }
        for (const [name, code] of ${JSON.stringify(columns.map(({ name, code }) => [name, code]))}) add($('#tabs'), 'span', name, () => go(code, 1));
        go('00101', 1);
      </script>`,
    ),
    '/freecms/rest/v1/notice/selectInfoMoreChannel.do': ({ noticeType, currPage, pageSize, operationEndTime }) => {
      const notices = column(noticeType).notices.filter(({ stamp }) => stamp <= operationEndTime);
      const data = notices.slice((currPage - 1) * pageSize, currPage * pageSize).map((n) => ({
        title: n.title,
        pageurl: `/freecms/site/qinghe/info/${n.uuid}.html`,
        fieldValues: { f_noticeTime: n.stamp },
      }));
      return { code: '200', total: notices.length, data };
    },
    '/freecms/site/qinghe/info/:id.html': ({ id }) => article(notice(id)),
  };
};
