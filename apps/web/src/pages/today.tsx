import { groupBy } from '@bidmine/core/collections';
import { dayOf } from '@bidmine/core/display';
import { filterQuery } from '@bidmine/core/search';
import { shorten } from '@bidmine/core/text';
import { listLeads, markRead, markUnread, unreadOfWatch } from '@bidmine/store/leads';
import { sitePulses } from '@bidmine/store/sites';
import { isCrawlerRunning } from '@bidmine/store/workers';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Pool } from 'pg';
import { z } from 'zod';
import { openTo, viewerOf } from '../access/rules.ts';
import type { Notifier } from '../notifier.ts';
import { idIn, read } from '../requests.ts';
import { TimeLeft } from '../views/countdown.tsx';
import { doneQuery, Layout, sendPage, useTexts, useViewer } from '../views/layout.tsx';
import { describeMark, StageTag, Standings } from '../views/lead-parts.tsx';
import { NoticeLines } from '../views/notice-list.tsx';
import { Card, Empty, LinkButton, ListCard, PostButton, RelativeTime } from '../views/parts.tsx';
import { CrawlerMessage } from '../views/site-parts.tsx';
import { stateOfSite } from '../views/site-state.ts';
import { troubleOf } from '../views/watch-trouble.tsx';
import { loadNews } from './today-news.ts';
import { subjectHref, watchesFor } from './watches.tsx';

async function loadToday(request: FastifyRequest, pool: Pool, notifier: Notifier) {
  const watches = await watchesFor(request, pool);
  return {
    ...(await loadNews(pool, viewerOf(request).id, watches)),
    sites: await sitePulses(pool),
    hasCrawler: await isCrawlerRunning(pool),
    troubledWatches: watches.filter((watch) => troubleOf(watch, notifier.mailFault())).length,
  };
}
type TodayProps = Awaited<ReturnType<typeof loadToday>>;

/** So that "nothing new" is never believed while something is broken. */
function Troubles({ sites, hasCrawler, troubledWatches }: TodayProps) {
  const { search, today } = useTexts();
  const troubled = sites.filter((site) => ['troubled', 'overdue'].includes(stateOfSite(site))).length;
  return (
    <>
      <CrawlerMessage all={sites} hasCrawler={hasCrawler} />
      {troubled > 0 && (
        <p class="message">
          <a href="/sites">{search.troubledSites(troubled)}</a>
        </p>
      )}
      {troubledWatches > 0 && (
        <p class="message bad">
          <a href="/watches">{today.troubledWatches(troubledWatches)}</a>
        </p>
      )}
    </>
  );
}

function Due({ due }: TodayProps) {
  const { today } = useTexts();
  return (
    <Card title={today.due} id="due">
      {due.length === 0 && <p class="muted">{today.nothingDue}</p>}
      <ol class="plain">
        {groupBy(due, ({ projectId }) => projectId).map((dates) => {
          const { noticeId, name, stage } = dates[0]!;
          return (
            <li>
              <a href={`/notices/${noticeId}`}>{name}</a>{' '}
              {stage !== 'watching' && <StageTag stage={stage} assignee={null} />}
              {dates.map(({ kind, at }) => (
                <p>
                  <TimeLeft kind={kind} at={at} />
                </p>
              ))}
            </li>
          );
        })}
      </ol>
    </Card>
  );
}

function FromColleagues({ marks }: TodayProps) {
  const texts = useTexts();
  return (
    <ListCard title={texts.today.colleagues}>
      {groupBy(marks, ({ noticeId }) => noticeId).map((ofLead) => (
        <li>
          <a href={`/notices/${ofLead[0]!.noticeId}#lead`}>{ofLead[0]!.name}</a>
          {ofLead.map((mark) => (
            <p class="meta">
              <span>
                <strong>{mark.person ?? texts.people.operator}</strong> {shorten(describeMark(mark, texts), 80)}
              </span>
              <RelativeTime time={mark.at} />
            </p>
          ))}
        </li>
      ))}
    </ListCard>
  );
}

function ReadButton({ notices }: { notices: { id: number }[] }) {
  const { today } = useTexts();
  return (
    <PostButton action="/today/read" values={{ notices: notices.map(({ id }) => id).join() }}>
      {today.markRead(notices.length)}
    </PostButton>
  );
}

function WatchNews({ watch, notices, count, lastMatchId }: TodayProps['searches'][number]) {
  const { today } = useTexts();
  return (
    <section class="stack">
      <div class="spread">
        <h2>
          <a href={subjectHref(watch)}>{watch.name}</a> <small>{today.unread(count)}</small>
        </h2>
        {count === 0 && <a href={`/?${filterQuery({ ...watch.filter, open: true })}`}>{today.seeOpen}</a>}
        {count > 0 && (
          <span class="actions">
            <ReadButton notices={notices} />
            {count > notices.length && (
              <PostButton action="/today/read" values={{ watch: watch.id, upTo: lastMatchId }}>
                {today.markAllRead}
              </PostButton>
            )}
          </span>
        )}
      </div>
      {count > 0 && <NoticeLines notices={notices} filter={watch.filter ?? {}} />}
    </section>
  );
}

function FirstSteps({ sites }: TodayProps) {
  const { today, search, watches } = useTexts();
  if (sites.length === 0 && useViewer().role === 'admin') {
    return (
      <Empty title={search.noNotices} help={search.noNoticesHelp}>
        <LinkButton href="/sites">{search.addSite}</LinkButton>
      </Empty>
    );
  }
  return (
    <Empty title={today.noWatches} help={today.noWatchesHelp}>
      <LinkButton href="/watches/new">{watches.create.search}</LinkButton>
    </Empty>
  );
}

function TodayPage(props: TodayProps) {
  const { followed, searches, standings } = props;
  const { today, nav, search, filter, tag } = useTexts();
  const day = new Date(dayOf(new Date())).toLocaleDateString(tag, {
    month: 'long',
    day: 'numeric',
    weekday: 'long',
    timeZone: 'UTC',
  });
  return (
    <Layout title={nav.today} section="today">
      <header class="heading">
        <h1>{day}</h1>
        <form action="/" role="search" class="box">
          <input type="search" name="q" placeholder={search.placeholder} aria-label={filter.q} />
          <button class="primary">{search.submit}</button>
        </form>
      </header>
      <Troubles {...props} />
      <div class="with-aside">
        <aside class="stack">
          <Due {...props} />
          <FromColleagues {...props} />
        </aside>
        <div class="stack news">
          <Standings.Provider value={standings}>
            {followed.length > 0 && (
              <section class="stack" id="followed">
                <div class="spread">
                  <h2>{today.followed}</h2>
                  <ReadButton notices={followed} />
                </div>
                <NoticeLines notices={followed} />
              </section>
            )}
            {searches
              .toSorted((a, b) => Math.sign(b.count) - Math.sign(a.count))
              .map((news) => (
                <WatchNews {...news} />
              ))}
          </Standings.Provider>
          {searches.length === 0 && <FirstSteps {...props} />}
        </div>
      </div>
    </Layout>
  );
}

const readSchema = z.union([
  z.object({ notices: z.string().regex(/^\d{1,15}(,\d{1,15}){0,200}$/) }),
  z.object({ watch: z.coerce.number().int().max(2e9).min(0), upTo: z.coerce.number().int() }),
]);

export function addTodayPage(app: FastifyInstance, pool: Pool, notifier: Notifier): void {
  // The bare address, typed or bookmarked, opens this page once it has something to show. A link to it opens the search.
  app.addHook('preHandler', async (request, reply) => {
    const { url, headers } = request;
    if (url !== '/' || headers.referer || !headers.accept?.includes('text/html')) return undefined;
    const isInUse =
      (await watchesFor(request, pool)).some(({ kind }) => kind === 'search') || (await listLeads(pool)).length > 0;
    return isInUse ? reply.redirect('/today') : undefined;
  });

  app.get('/today', async (request, reply) =>
    sendPage(reply, <TodayPage {...await loadToday(request, pool, notifier)} />),
  );

  // What has arrived since the page was shown stays unread.
  app.post('/today/read', openTo('member'), async (request, reply) => {
    const [{ id }, form] = [viewerOf(request), read(readSchema, request.body)];
    const noticeIds =
      'notices' in form
        ? form.notices.split(',').map(Number)
        : (await unreadOfWatch(pool, id, form.watch)).flatMap((match) => (match.matchId <= form.upTo ? match.id : []));
    await markRead(pool, id, noticeIds);
    return reply.redirect('/today', 303);
  });

  app.post('/notices/:id/unread', openTo('member'), async (request, reply) => {
    await markUnread(pool, viewerOf(request).id, idIn(request));
    return reply.redirect(`/today${doneQuery('unread')}`, 303);
  });
}
