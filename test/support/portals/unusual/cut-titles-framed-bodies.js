import { article, columnPage, each, home, page } from '../kit/pages.js';

/** Rows are tagged and cut short, and the framed body has no headline: only the page between them has the title. */
export default ({ add, columns, notice }) => {
  const list = add('5', 4);
  const row = ({ id, title, day }) =>
    `<li><a href="/gg/${id}.html">[正在报名]${title.slice(0, 14)}...</a><span>${day}</span></li>`;
  return {
    '/': home(columns, () => '/gg/'),
    '/gg/': () => columnPage(list, `<ul>${each(list.page(1, 10), row)}</ul>`),
    '/gg/:id.html': ({ id }) => article(notice(id), `<iframe src="/text?n=${id}"></iframe>`),
    '/text': ({ n }) => page('正文', notice(n).html),
  };
};
