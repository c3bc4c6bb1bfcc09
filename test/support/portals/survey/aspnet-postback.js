import iconv from 'iconv-lite';
import { article, columnPage, home, rowsOf, typed } from '../kit/pages.js';

const inGbk = (html) => typed('text/html', iconv.encode(html.replace('charset="utf-8"', 'charset="gb2312"'), 'gbk'));
const stateOf = (number) => btoa(`/wEPDw+page=${number}`);

/** One address for every page, in GBK. A page is given only for the view state of the one before it. */
export default ({ add, columns, notice }) => {
  const list = add('001', 23);
  return {
    '/': () => inGbk(home(columns, () => '/Front/MoreInfo.aspx?CategoryNum=001')),
    'ANY /Front/MoreInfo.aspx': ({ __EVENTARGUMENT, __VIEWSTATE }) => {
      const number = __VIEWSTATE === stateOf(__EVENTARGUMENT - 1) ? Number(__EVENTARGUMENT) : 1;
      const next =
        number < list.pages(10) ? `href="javascript:__doPostBack('List$Pager','${number + 1}')"` : 'disabled';
      const hidden = (name, value = '') => `<input type="hidden" name="${name}" id="${name}" value="${value}">`;
      return inGbk(
        columnPage(
          list,
          `<form method="post" action="MoreInfo.aspx?CategoryNum=001">
            ${hidden('__EVENTTARGET')}${hidden('__EVENTARGUMENT')}${hidden('__VIEWSTATE', stateOf(number))}
            <ul>${rowsOf(list.page(number, 10), ({ uuid }) => `InfoDetail.aspx?InfoID=${uuid}`)}</ul><div><a ${next}>下一页</a></div>
          </form><script>function __doPostBack(target, argument) {
            $('#__EVENTTARGET').value = target; $('#__EVENTARGUMENT').value = argument; document.forms[0].submit();
          }</script>`,
        ),
      );
    },
    '/Front/InfoDetail.aspx': ({ InfoID }) => inGbk(article(notice(InfoID))),
  };
};
