import { app } from '../kit/pages.js';

/** Routes by the History API, one listener on the document, cards, and "load more" after the last row's id. */
export default ({ add, notice }) => {
  const list = add('tenders', 14);
  const shell = app(`async function more(after = '') {
      const { payload } = await get('/v3/feed?topic=tenders&take=4' + (after && '&after=' + after));
      for (const { node } of payload.edges) {
        $('main').insertAdjacentHTML('beforeend', '<article data-k="' + node.k + '"><h4>' + node.text + '</h4><time>' + dayOf(node.at * 1000) + '</time></article>');
      }
      $('button').hidden = payload.edges.length < 4;
    }
    async function draw() {
      const [, view, id] = location.pathname.split('/');
      if (view === 'read') return get('/v3/items/' + id + '.json').then(({ text, richText }) => showNotice(text, richText));
      $('#app').innerHTML = view ? '<h2>招标公告</h2><main></main><button>加载更多</button>' : '<nav><b>平台首页</b><b data-to="/channel/tenders">招标公告</b><b>用户登录</b></nav>';
      if (view) more();
    }
    document.addEventListener('click', ({ target }) => {
      const card = target.closest('article');
      if (target.matches('button')) return more($('article:last-child').dataset.k);
      if (card || target.dataset.to) history.pushState(null, '', card ? '/read/' + card.dataset.k : target.dataset.to), draw();
    });
    draw();`);
  return {
    '/': shell,
    '/channel/tenders': shell,
    '/read/:id': shell,
    '/v3/feed': ({ after, take }) => {
      const notices = list.slice(list.notices.indexOf(notice(after)) + 1, take);
      return { payload: { edges: notices.map((n) => ({ node: { k: n.id, text: n.title, at: n.time / 1000 } })) } };
    },
    '/v3/items/:id.json': ({ id }) => ({ text: notice(id).title, richText: notice(id).html }),
  };
};
