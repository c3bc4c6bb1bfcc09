import { article, home, scriptedColumn } from '../kit/pages.js';

/** Raw JSON sent as if it were a form, a row offset, excerpts, and a reply wrapped in a string. */
export default ({ add, columns, column, notice }) => {
  add('002001001', 24);
  add('002001002', 13);
  const template = '<script type="text/x-template"><li><a href="{{linkurl}}">{{title}}</a></li></script>';
  return {
    '/': home(columns, ({ code }) => `/jyxx/${code}/tradeInfo.html`),
    '/jyxx/:code/tradeInfo.html': ({ code }) =>
      scriptedColumn(
        column(code),
        `async function go(to) {
          const condition = [{ fieldName: 'categorynum', equal: '${code}' }];
          const body = JSON.stringify({ token: '', pn: (to - 1) * 10, rn: 10, sort: '{"webdate":"0"}', condition, cl: 200 });
          const reply = await post('/inteligentsearch/rest/esinteligentsearch/getFullTextDataNew', body, {
            'content-type': 'application/x-www-form-urlencoded',
          });
          const { result } = JSON.parse(reply.content);
          rows(result.records, (row) => link(row.linkurl, row.title, row.webdate));
          pager(to, Math.ceil(result.totalcount / 10), go);
        }
        go(1);`,
        template,
      ),
    'POST /inteligentsearch/rest/esinteligentsearch/getFullTextDataNew': ({ pn, rn, condition }) => {
      const list = column(condition[0].equal);
      const records = list.slice(pn, rn).map((n) => ({
        title: n.title,
        content: n.lines.slice(0, 2).join(' '),
        webdate: n.stamp,
        linkurl: `/jyxx/${list.code}/${n.compactDay}/${n.uuid}.html`,
      }));
      return { code: 200, content: JSON.stringify({ result: { totalcount: list.total, records } }) };
    },
    '/jyxx/:code/:day/:id.html': ({ id }) => article(notice(id)),
  };
};
