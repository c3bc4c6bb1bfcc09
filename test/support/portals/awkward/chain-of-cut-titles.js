import { chainedNotice, frameRoutes, framed } from '../kit/busy-frame.js';

/** The home page links the newest notice. The others are reached only from it, by links that cut their titles short. */
export default ({ add, notice }) => {
  const list = add('zb', 16);
  return {
    ...frameRoutes([]),
    '/': () => framed('首页', `<p><a href="/news_view.asp?id=${list.notices[0].id}">${list.notices[0].title}</a></p>`),
    '/news_view.asp': ({ id }) => chainedNotice(list, notice(id)),
  };
};
