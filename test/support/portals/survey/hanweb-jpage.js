import { article, columnPage, each, home, rowsOf, typed } from '../kit/pages.js';

/** The first three screen pages are in an XML block, and each reply holds three more. */
export default ({ add, columns, column, notice }) => {
  add('1229', 38);
  add('1230', 19);
  const href = ({ column, day, id }) => `/art/${day.replace(/-0?/g, '/')}/art_${column.code}_${id}.html`;
  const store = (list, notices) =>
    `<datastore><totalrecord>${list.total}</totalrecord><recordset>${each(
      notices,
      (one) => `<record><![CDATA[${rowsOf([one], href)}]]></record>`,
    )}</recordset></datastore>`;
  return {
    '/': home(columns, ({ code }) => `/col/col${code}/index.html`),
    '/col/col:code/index.html': ({ code }) =>
      columnPage(
        column(code),
        `<script type="text/xml" id="store">${store(column(code), column(code).slice(0, 15))}</script>
        <ul id="rows"></ul><div id="pager"></div>
        <script>
          const parse = (xml) => new DOMParser().parseFromString(xml, 'text/xml');
          const records = (xml) => [...parse(xml).querySelectorAll('record')].map((record) => record.textContent);
          const size = Number(parse($('#store').text).querySelector('totalrecord').textContent);
          const groups = [records($('#store').text)];
          async function go(to) {
            const group = Math.floor((to - 1) / 3);
            const range = 'startrecord=' + (group * 15 + 1) + '&endrecord=' + Math.min(group * 15 + 15, size);
            const body = new URLSearchParams({ col: 1, appid: 1, webid: 2, columnid: ${code}, unitid: 5120 });
            groups[group] ??= records(await (await fetch('/module/jpage/dataproxy.jsp?' + range + '&perpage=5', { method: 'POST', body })).text());
            rows(groups[group].slice(((to - 1) % 3) * 5).slice(0, 5), (row) => row);
            pager(to, Math.ceil(size / 5), go);
          }
          go(1);
        </script>`,
      ),
    'POST /module/jpage/dataproxy.jsp': ({ columnid, startrecord, endrecord }) =>
      typed(
        'text/xml; charset=utf-8',
        store(column(columnid), column(columnid).notices.slice(startrecord - 1, endrecord)),
      ),
    '/art/:year/:month/:day/art_:code_:id.html': ({ id }) => article(notice(id)),
  };
};
