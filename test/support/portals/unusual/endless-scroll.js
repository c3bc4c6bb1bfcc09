import { article, columnPage, home } from '../kit/pages.js';

/** No pager: rows load as the end comes into view, at first until the window is full. The query is GraphQL. */
export default ({ add, columns, notice }) => {
  const list = add('all', 17);
  return {
    '/': home(columns, () => '/m/stream'),
    '/m/stream': columnPage(
      list,
      `<style>li { height: 150px }</style><ul id="rows"></ul><p id="end">&nbsp;</p><script>
        const watcher = new IntersectionObserver(async ([end]) => {
          if (!end.isIntersecting) return;
          watcher.disconnect();
          const variables = { first: 4, skip: $('#rows').children.length };
          const { data } = await postJson('/graphql', { query: 'query($first:Int,$skip:Int){posts(first:$first,skip:$skip){slug headline created}}', variables });
          $('#rows').innerHTML += data.posts.map((post) => link('/m/p/' + post.slug, post.headline, dayOf(post.created))).join('');
          if (data.posts.length > 0) watcher.observe($('#end'));
        });
        watcher.observe($('#end'));
      </script>`,
    ),
    'POST /graphql': ({ variables: { first, skip } }) => ({
      data: {
        posts: list.slice(skip, first).map((n) => ({ slug: n.uuid, headline: n.title, created: new Date(n.time) })),
      },
    }),
    '/m/p/:id': ({ id }) => article(notice(id)),
  };
};
