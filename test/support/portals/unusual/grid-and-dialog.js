import { columnPage, home } from '../kit/pages.js';

/** Rows as arrays, a draw counter beside the offset, a wordless next button, and notices that open in a dialog. */
export default ({ add, columns, notice }) => {
  const list = add('grid', 13);
  return {
    '/': home(columns, () => '/grid.php'),
    '/grid.php': columnPage(
      list,
      `<table><tbody id="rows"></tbody></table><button class="btn-next"><i class="icon"></i></button><dialog></dialog><script>
        let draw = 0, at = 0;
        async function go(from) {
          const { aaData } = await postForm('/ajax.php?do=grid', { sEcho: ++draw, iDisplayStart: (at = from), iDisplayLength: 5, r: Math.random() });
          rows(aaData, ([id, name, day], index) => '<tr><td>' + (from + index + 1) + '</td><td>' + name + '</td><td>' + day +
            '</td><td><button onclick="enrol()">我要报名</button><button onclick="view(' + id + ')">查看</button></td></tr>');
          $('.btn-next').disabled = from + 5 >= ${list.total};
        }
        const enrol = () => post('/enrol.php');
        async function view(id) {
          $('dialog').innerHTML = await (await fetch('/ajax.php?do=view', { method: 'POST', body: new URLSearchParams({ id }) })).text();
          $('dialog').show();
        }
        $('.btn-next').onclick = () => go(at + 5);
        go(0);
      </script>`,
    ),
    'POST /ajax.php': ({ do: action, id, iDisplayStart, iDisplayLength }) =>
      action === 'view'
        ? `<h2>${notice(id).title}</h2>${notice(id).html}`
        : { aaData: list.slice(iDisplayStart, iDisplayLength).map((n) => [n.id, n.title, n.day]) },
  };
};
