import { shortTime } from '@bidmine/core/display';
import { filterQuery } from '@bidmine/core/search';
import { listWatches, pauseWatch, removeWatch, renewFeed, type Watch } from '@bidmine/store/watches';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Pool } from 'pg';
import { mayChange, openTo, viewerOf } from '../access/rules.ts';
import { textsFor } from '../language/choose.ts';
import type { Notifier } from '../notifier.ts';
import { found, idIn, publicUrlOf, refusalIn } from '../requests.ts';
import { ConfirmPage } from '../views/confirm.tsx';
import { FilterChips } from '../views/filter-form.tsx';
import { doneQuery, Layout, sendPage, useTexts, useViewer } from '../views/layout.tsx';
import { Empty, LinkButton, PostButton, RefusalMessage } from '../views/parts.tsx';
import { WatchTrouble } from '../views/watch-trouble.tsx';

export function subjectHref({ kind, filter, noticeId, siteId }: Watch): string {
  if (kind === 'search') return `/?${filterQuery(filter ?? {})}`;
  if (kind === 'project') return `/notices/${noticeId}`;
  if (kind === 'leads') return '/leads';
  return siteId ? `/sites/${siteId}` : '/sites';
}

/** A person's own watches, and the team's, which belong to no account. */
export const watchesFor = async (request: FastifyRequest, pool: Pool): Promise<Watch[]> =>
  (await listWatches(pool)).filter(({ personId }) => personId === null || personId === viewerOf(request).id);

export async function ownWatchIn(request: FastifyRequest, pool: Pool): Promise<Watch> {
  const watches = await listWatches(pool);
  const watch = watches.find(({ id, personId }) => id === idIn(request) && mayChange(request.viewer, personId));
  return found(watch, 'watch');
}

function WatchButtons({ id, channel, paused, feedToken }: Watch) {
  const { watches, sites, common } = useTexts();
  const toggle = paused ? 'resume' : 'pause';
  return (
    <div class="actions">
      <LinkButton href={`/watches/${id}`}>{watches.edit}</LinkButton>
      {channel === 'feed' ? (
        <LinkButton href={`/feeds/${feedToken}.xml`}>{watches.feed}</LinkButton>
      ) : (
        <PostButton action={`/watches/${id}/test`}>{watches.test}</PostButton>
      )}
      <PostButton action={`/watches/${id}/${toggle}`}>{sites[toggle]}</PostButton>
      <LinkButton href={`/watches/${id}/remove`}>{common.remove}</LinkButton>
    </div>
  );
}

function WatchRow({ watch, mailFault }: { watch: Watch; mailFault: string | undefined }) {
  const { watches, sites } = useTexts();
  const viewer = useViewer();
  const { channel, destination, digestHour, pending, lastDeliveredAt, personId, person } = watch;
  return (
    <li class="stack">
      <div class="spread">
        <div>
          <h2>
            <a href={subjectHref(watch)}>{watch.name}</a>
          </h2>
          <p class="meta">
            <span class="tag">{watches.kinds[watch.kind]}</span>
            {watch.paused && <span class="tag change">{sites.paused}</span>}
            {personId !== viewer.id && <span>{person ?? watches.teams}</span>}
            {channel !== 'feed' && (
              <>
                <span>
                  {watches.channels[channel]} {destination}
                </span>
                <span>{digestHour === null ? watches.atOnce : watches.daily(digestHour)}</span>
                {lastDeliveredAt && <span>{watches.lastSent(shortTime(lastDeliveredAt))}</span>}
                {pending > 0 && <span>{watches.pending(pending)}</span>}
              </>
            )}
          </p>
          {watch.filter && <FilterChips filter={watch.filter} />}
        </div>
        {mayChange(viewer, personId) && <WatchButtons {...watch} />}
      </div>
      <WatchTrouble watch={watch} mailFault={mailFault} />
    </li>
  );
}

function WatchesPage({ all, mailFault, refusal }: { all: Watch[]; mailFault: string | undefined; refusal?: string }) {
  const { watches } = useTexts();
  return (
    <Layout title={watches.title} section="watches">
      <header class="heading">
        <div>
          <h1>{watches.title}</h1>
          <p class="muted">{watches.lead}</p>
        </div>
        <div class="actions">
          <a class="button primary" href="/watches/new">
            {watches.create.search}
          </a>
          <LinkButton href="/watches/new?kind=health">{watches.create.health}</LinkButton>
        </div>
      </header>
      <RefusalMessage reason={refusal} />
      {all.length === 0 ? (
        <Empty title={watches.none} help={watches.noneHelp} />
      ) : (
        <ul class="rows">
          {all.map((watch) => (
            <WatchRow watch={watch} mailFault={mailFault} />
          ))}
        </ul>
      )}
    </Layout>
  );
}

export function addWatchesPage(app: FastifyInstance, pool: Pool, notifier: Notifier): void {
  async function page(request: FastifyRequest, refusal?: string) {
    const all = viewerOf(request).role === 'admin' ? await listWatches(pool) : await watchesFor(request, pool);
    return <WatchesPage all={all} mailFault={notifier.mailFault()} refusal={refusal} />;
  }

  app.get('/watches', async (request, reply) => sendPage(reply, await page(request)));

  app.get('/watches/:id/remove', async (request, reply) => {
    const { watches, common } = textsFor(request);
    const { name, pending } = await ownWatchIn(request, pool);
    const effects = [watches.removal, pending > 0 && watches.pendingLost(pending), watches.pauseInstead];
    return sendPage(
      reply,
      <ConfirmPage title={watches.removeTitle(name)} effects={effects} button={common.remove} back="/watches" />,
    );
  });

  const actions = [
    ['test', 'tested', (id: number) => notifier.testWatch(id)],
    ['pause', 'watchPaused', (id: number) => pauseWatch(pool, id, true)],
    ['resume', 'resume', (id: number) => pauseWatch(pool, id, false)],
    ['renew', 'feedRenewed', (id: number) => renewFeed(pool, id)],
    ['remove', 'removed', (id: number) => removeWatch(pool, id)],
  ] as const;
  for (const [name, done, act] of actions) {
    app.post(`/watches/:id/${name}`, openTo('member'), async (request, reply) => {
      const { id } = await ownWatchIn(request, pool);
      try {
        await act(id);
        return reply.redirect(`/watches${name === 'renew' ? `/${id}` : ''}${doneQuery(done)}`, 303);
      } catch (error) {
        return sendPage(reply.code(400), await page(request, refusalIn(error)));
      }
    });
  }

  app.get<{ Params: { token: string } }>('/feeds/:token.xml', openTo('anyone'), async (request, reply) => {
    const feed = found(await notifier.renderFeed(request.params.token, publicUrlOf(request)), 'feed');
    return reply.type('application/atom+xml; charset=utf-8').send(feed);
  });
}
