import { article, columnPage, home, rowsOf } from '../kit/pages.js';

/** 博达 VSB: page files count down, so their numbers shift as notices are added. */
export default ({ add, columns, notice }) => {
  const list = add('1012', 34);
  const draw = (file, up) => {
    const rows = rowsOf(list.page(list.pages(10) - file + 1, 10), ({ id }) => `${up}info/1012/${id}.htm`);
    const next = file > 1 ? `<a href="${up ? '' : 'cggg/'}${file - 1}.htm" class="Next">下页</a>` : '<span>下页</span>';
    return columnPage(list, `<ul>${rows}</ul><div class="pb_sys_common">${next}</div>`);
  };
  return {
    '/': home(columns, () => 'cggg.htm'),
    '/cggg.htm': () => draw(list.pages(10), ''),
    '/cggg/:file.htm': ({ file }) => draw(Number(file), '../'),
    '/info/1012/:id.htm': ({ id }) => article(notice(id)),
  };
};
