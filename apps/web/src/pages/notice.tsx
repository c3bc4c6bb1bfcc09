import { daysLeft, shortTime } from '@bidmine/core/display';
import { InputError } from '@bidmine/core/errors';
import { wordPattern } from '@bidmine/core/search';
import { readProject, readTimeline, storedNotice, type StoredNotice } from '@bidmine/store/browse';
import {
  listCorrections,
  saveCorrections,
  spreadWrapper,
  unspreadWrapper,
  withdrawCorrections,
  wrapperStandings,
} from '@bidmine/store/corrections';
import { markRead } from '@bidmine/store/leads';
import { stepsOfProject } from '@bidmine/store/projects';
import { listVersions, restoreVersion } from '@bidmine/store/versions';
import type { FastifyInstance } from 'fastify';
import type { Pool } from 'pg';
import { z } from 'zod';
import { viewerOf } from '../access/rules.ts';
import { textsFor } from '../language/choose.ts';
import { found, idIn, read, refusalIn, typedText } from '../requests.ts';
import { Attachments } from '../views/attachments.tsx';
import { Corrections, type RefusedCorrection } from '../views/corrections.tsx';
import { Countdown } from '../views/countdown.tsx';
import { DoubtLine } from '../views/doubts.tsx';
import { AdminOnly, doneQuery, Layout, sendPage, useTexts } from '../views/layout.tsx';
import { LeadCard, loadLead } from '../views/lead-card.tsx';
import { NoticeBody } from '../views/notice-body.tsx';
import { FactList, Lots } from '../views/notice-facts.tsx';
import { Card, LinkButton, OutsideLink, PostButton } from '../views/parts.tsx';
import { Highlighted, PublishedDay, TypeTag } from '../views/notice-list.tsx';
import { Spreading } from '../views/spreading.tsx';
import { Timeline } from '../views/timeline.tsx';
import { Versions } from '../views/versions.tsx';

const correctionSchema = z.object({ field: typedText, text: typedText.default(''), none: typedText.optional() });
const spreadSchema = z.object({ field: typedText, revision: z.coerce.number().int().min(1).max(1e9) });

async function loadNotice(pool: Pool, id: number) {
  const notice = found(await storedNotice(pool, id), 'notice');
  const { projectId } = notice;
  return {
    notice,
    project: projectId === null ? undefined : await readProject(pool, projectId),
    timeline: projectId === null ? [] : await readTimeline(pool, projectId),
    work: projectId === null ? undefined : await loadLead(pool, projectId),
    steps: projectId === null ? [] : await stepsOfProject(pool, projectId),
    corrections: await listCorrections(pool, { noticeId: id }),
    standings: await wrapperStandings(pool, id),
    versions: await listVersions(pool, id),
  };
}

interface NoticeProps extends Awaited<ReturnType<typeof loadNotice>> {
  /** The words that were searched for. */
  pattern?: RegExp | undefined;
  refused?: RefusedCorrection;
}

function Remarks({ duplicateOf, scanned, ocrFields, warnings, openUntil, bidDeadline, page }: StoredNotice) {
  const { notice, deadline, versions, reason } = useTexts();
  const moved = openUntil && bidDeadline && openUntil !== bidDeadline && daysLeft(openUntil) !== null;
  return (
    <>
      {page && (
        <p class="message bad">
          {versions.kept[page.mark](shortTime(page.since))} <small>{reason(page.reason)}</small>
        </p>
      )}
      {moved && <p class="message">{deadline.moved(shortTime(openUntil))}</p>}
      {scanned && <p class="message">{ocrFields.length > 0 ? notice.readByOcr : notice.scanned}</p>}
      {warnings.map((warning) => (
        <p class="message">{reason(warning)}</p>
      ))}
      {duplicateOf !== null && (
        <p class="message">
          {notice.repost} <a href={`/notices/${duplicateOf}`}>{notice.seeFirst}</a>
        </p>
      )}
    </>
  );
}

function NoticePage(props: NoticeProps) {
  const { notice, project, timeline, pattern } = props;
  const texts = useTexts();
  const title = notice.title ?? texts.common.untitled;
  return (
    <Layout title={title}>
      <header class="heading">
        <div>
          <p class="meta">
            <TypeTag type={notice.noticeType} />
            <PublishedDay notice={notice} />
            <a href={`/?${new URLSearchParams({ site: notice.site })}`}>{notice.site}</a>
          </p>
          <h1>
            <Highlighted text={title} pattern={pattern} />
          </h1>
          <p class="meta">
            <Countdown notice={notice} />
          </p>
          <DoubtLine doubts={notice.doubts} />
        </div>
        <div class="actions">
          <OutsideLink class="button primary" href={notice.url}>
            {texts.notice.original}
          </OutsideLink>
          {props.work && (
            <a class="button to-lead" href="#lead">
              {texts.leads.card}
            </a>
          )}
          <LinkButton href={`/watches/new?kind=project&notice=${notice.id}`}>{texts.notice.follow}</LinkButton>
          <PostButton action={`/notices/${notice.id}/unread`}>{texts.leads.markUnread}</PostButton>
        </div>
      </header>
      <Remarks {...notice} />
      <div class="with-aside">
        <div class="stack">
          <FactList notice={notice} />
          <Lots notice={notice} />
          <AdminOnly>
            <Spreading noticeId={notice.id} standings={props.standings} />
          </AdminOnly>
          <Versions noticeId={notice.id} versions={props.versions} />
        </div>
        <aside class="stack">
          {props.work && <LeadCard noticeId={notice.id} {...props.work} />}
          {project && <Timeline project={project} notices={timeline} steps={props.steps} current={notice} />}
          <Attachments notice={notice} />
          <AdminOnly>
            <Corrections {...props} />
          </AdminOnly>
        </aside>
        <Card title={texts.notice.body}>
          <NoticeBody body={notice.body} pattern={pattern} />
        </Card>
      </div>
    </Layout>
  );
}

export function addNoticePage(app: FastifyInstance, pool: Pool): void {
  app.get('/notices/:id', async (request, reply) => {
    const { mark } = read(z.object({ mark: typedText.max(1001).optional() }), request.query);
    const loaded = await loadNotice(pool, idIn(request));
    await markRead(pool, viewerOf(request).id, [loaded.notice.id]);
    return sendPage(reply, <NoticePage {...loaded} pattern={wordPattern({ q: mark })} />);
  });

  app.post('/notices/:id/corrections', async (request, reply) => {
    const id = idIn(request);
    const { field, text, none } = read(correctionSchema, request.body);
    try {
      if (Boolean(text) === Boolean(none)) throw new InputError(textsFor(request).notice.valueOrNone);
      await saveCorrections(pool, id, { [field]: text });
      return reply.redirect(`/notices/${id}${doneQuery('corrected')}#top`, 303);
    } catch (error) {
      const refused = { field, text, reason: refusalIn(error) };
      return sendPage(reply.code(400), <NoticePage {...await loadNotice(pool, id)} refused={refused} />);
    }
  });

  app.post('/notices/:id/versions/restore', async (request, reply) => {
    const id = idIn(request);
    const { version } = read(z.object({ version: z.coerce.number().int().min(1).max(1e9) }), request.body);
    await restoreVersion(pool, id, version);
    return reply.redirect(`/notices/${id}${doneQuery('restored')}`, 303);
  });

  for (const [done, change] of [
    ['spread', spreadWrapper],
    ['unspread', unspreadWrapper],
  ] as const) {
    app.post(`/notices/:id/corrections/${done}`, async (request, reply) => {
      const id = idIn(request);
      const { field, revision } = read(spreadSchema, request.body);
      const [standing] = await wrapperStandings(pool, id, [field]);
      // The revision is the one whose changes were shown.
      await change(pool, { ...found(standing, 'correction'), revision });
      return reply.redirect(`/notices/${id}${doneQuery(done)}`, 303);
    });
  }

  app.post('/notices/:id/corrections/withdraw', async (request, reply) => {
    const id = idIn(request);
    await withdrawCorrections(pool, id, [read(correctionSchema, request.body).field]);
    return reply.redirect(`/notices/${id}${doneQuery('withdrawn')}`, 303);
  });
}
