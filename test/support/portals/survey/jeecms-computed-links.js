import { article, columnPage, each, home } from '../kit/pages.js';

/** Paged by a form, and each row's handler computes the notice's address. */
export default ({ add, columns, notice }) => {
  const list = add('12', 23);
  const row = ({ id, title, day }) =>
    `<li><a href="javascript:;" onclick="view('${id}', 12)">${title}</a><span>${day}</span></li>`;
  return {
    '/': home(columns, () => '/queryContent-jyxx.jspx?channelId=12'),
    'ANY /queryContent-jyxx.jspx': ({ pageNo = 1 }) =>
      columnPage(
        list,
        `<form method="post"><input type="hidden" name="channelId" value="12"><input type="hidden" name="pageNo" value="${pageNo}"></form>
        <ul>${each(list.page(pageNo, 10), row)}</ul>
        <div class="pages"><a href="javascript:gotoPage(${Math.min(Number(pageNo) + 1, list.pages(10))})">下一页</a></div>
        <script>
          function gotoPage(to) { document.forms[0].pageNo.value = to; document.forms[0].submit(); }
          function view(id) { window.open(['', 'jyxxzb', encodeURIComponent(btoa(id)) + '.jhtml'].join('/')); }
        </script>`,
      ),
    '/jyxxzb/:id.jhtml': ({ id }) => article(notice(atob(decodeURIComponent(id)))),
  };
};
