import { chainedNotice, frameRoutes } from '../kit/busy-frame.js';

/** The menu's link opens the newest notice, and the others are reached only from it. */
export default ({ add, notice }) => {
  const list = add('zb', 16);
  return {
    ...frameRoutes([['/zbgg.asp', list.name]]),
    '/zbgg.asp': () => chainedNotice(list, list.notices[0]),
    '/news_view.asp': ({ id }) => chainedNotice(list, notice(id)),
  };
};
