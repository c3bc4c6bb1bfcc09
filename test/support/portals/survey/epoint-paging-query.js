import { article, columnPage, home, rowsOf } from '../kit/pages.js';

/** The older front end: `?Paging=2`, behind table cells with handlers. */
export default ({ add, columns, notice }) => {
  const list = add('004001', 23);
  const cell = (label, to) => `<td class="pageout" onclick="window.location.href='./?Paging=${to}'">${label}</td>`;
  return {
    '/': home(columns, () => '/TPFront/jyxx/004001/'),
    '/TPFront/jyxx/004001/': ({ Paging = 1 }) => {
      const rows = rowsOf(
        list.page(Paging, 10),
        ({ uuid }) => `/TPFront/InfoDetail/?InfoID=${uuid}&CategoryNum=004001`,
      );
      const next = cell('下页 &gt;', Math.min(Number(Paging) + 1, list.pages(10)));
      return columnPage(
        list,
        `<ul>${rows}</ul><table><tr>${cell('首页', 1)}<td>${Paging}/${list.pages(10)}</td>${next}</tr></table>`,
      );
    },
    '/TPFront/InfoDetail/': ({ InfoID }) => article(notice(InfoID)),
  };
};
