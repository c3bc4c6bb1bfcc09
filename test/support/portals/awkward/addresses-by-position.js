import { frameRoutes, framedNotice } from '../kit/busy-frame.js';
import { pagedList } from '../kit/shifting.js';

/** A notice's address is its place in the list, so each new notice takes an old one's address. */
export default ({ add }) => {
  const list = add('zb', 12);
  const links = {
    rowHref: (notice) => `/gg/show?row=${list.notices.indexOf(notice)}`,
    pageHref: (to) => `/gg?page=${to}`,
  };
  return {
    ...frameRoutes([['/gg', list.name]]),
    '/gg': ({ page = 1 }) => pagedList(list, list.notices, page, links),
    '/gg/show': ({ row }) => list.notices[row] && framedNotice(list.notices[row]),
  };
};
