import { article, columnPage, each, home } from '../kit/pages.js';

/** A row posts its id to a new window, and the pager is a script's own arithmetic. */
export default ({ add, columns, notice }) => {
  const list = add('p', 12);
  const row = (n) => `<tr><td><span class="t" onclick="show('${n.uuid}')">${n.title}</span></td><td>${n.day}</td></tr>`;
  return {
    '/': home(columns, () => '/list.action'),
    '/list.action': ({ 'pager.offset': offset = 0 }) =>
      columnPage(
        list,
        `<table>${each(list.slice(offset, 5), row)}</table><div class="pager"><input type="button" value="下一页"></div>
        <form method="post" action="/show.action" target="_blank"><input type="hidden" name="guid"></form><script>
          function show(guid) { document.forms[0].guid.value = guid; document.forms[0].submit(); }
          const after = Number(query('pager.offset')) + 5;
          $('.pager input').onclick = () => after < ${list.total} && (location.search = new URLSearchParams({ 'pager.offset': after }));
        </script>`,
      ),
    'POST /show.action': ({ guid }) => article(notice(guid)),
  };
};
