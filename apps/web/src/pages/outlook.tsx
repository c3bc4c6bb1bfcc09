import type { Connection } from '@bidmine/store/connection';
import { standingsOf, type NoticeStanding } from '@bidmine/store/leads';
import { readAcrossNotices } from '@bidmine/store/long-read';
import { hasOldNotices } from '@bidmine/store/projects';
import {
  OUTLOOK_NAMES,
  OUTLOOKS,
  outlookSchema,
  type OutlookChoice,
  type OutlookName,
  type Report,
  type ReportColumn,
  type ReportRow,
} from '@bidmine/store/totals';
import type { FastifyInstance } from 'fastify';
import type { ComponentChildren } from 'preact';
import { viewerOf } from '../access/rules.ts';
import { addressOf } from '../language/choose.ts';
import { read } from '../requests.ts';
import { Layout, sendPage, useTexts } from '../views/layout.tsx';
import { StarButton } from '../views/lead-parts.tsx';
import { Labelled } from '../views/parts.tsx';
import {
  addressWith,
  AnalysisTabs,
  Caveats,
  DownloadLinks,
  pagingAfter,
  queryOf,
  ReportPager,
  ReportTable,
} from '../views/report.tsx';

interface OutlookProps {
  name: OutlookName;
  choice: OutlookChoice;
  report: Report;
  offset: number;
  standings: Map<number, NoticeStanding>;
  relinking: boolean;
}

function OutlookPage({ name, choice, report, offset, standings, relinking }: OutlookProps) {
  const { analysis, filter } = useTexts();
  const path = `/${name}`;
  const chosen = { ...choice, region: choice.region?.join() };
  const query = queryOf(chosen);

  function cell(column: ReportColumn, row: ReportRow, usual: ComponentChildren) {
    if (row.purchases && column !== 'brand')
      return <a href={addressWith(path, { ...chosen, item: row.name, brand: row.brand })}>{usual}</a>;
    const standing = column === 'title' && name !== 'prices' && standings.get(row.noticeId ?? 0);
    if (!standing) return usual;
    return (
      <div class="spread">
        <span>{usual}</span>
        <StarButton noticeId={row.noticeId!} isStarred={standing.isStarred} anchor="content" />
      </div>
    );
  }

  return (
    <Layout title={analysis.titles[name]} section="trends">
      <AnalysisTabs current={name} />
      <header class="heading">
        <div>
          <h1>{analysis.titles[name]}</h1>
          <p class="muted">{analysis.help[name]}</p>
        </div>
        <div class="actions">
          <DownloadLinks path={path} query={query} />
        </div>
      </header>
      <div class="stack">
        <form method="get" action={path} class="outlook">
          <Labelled label={analysis.words}>
            <input name="q" value={choice.q} />
          </Labelled>
          <Labelled label={filter.region}>
            <input name="region" value={chosen.region} />
          </Labelled>
          {name !== 'prices' && (
            <Labelled label={analysis.within}>
              <input name="days" type="number" min="1" max="3660" value={choice.days} />
            </Labelled>
          )}
          <button class="primary">{analysis.show}</button>
        </form>
        <Caveats relinking={relinking} />
        <div class="card">
          <ReportTable report={report} headings={{ amount: analysis.awarded }} cell={cell} />
        </div>
        <ReportPager path={path} query={query} offset={offset} report={report} />
      </div>
    </Layout>
  );
}

export function addOutlookPages(app: FastifyInstance, connection: Connection): void {
  const { pool } = connection;
  for (const name of OUTLOOK_NAMES) {
    app.get(`/${name}`, async (request, reply) => {
      const typed = Object.fromEntries([...addressOf(request).searchParams].filter(([, value]) => value !== ''));
      const [choice, paging] = [read(outlookSchema, typed), pagingAfter(typed.after)];
      const report = await readAcrossNotices(connection, 'page', (from) => OUTLOOKS[name](from, choice, paging));
      const listed = report.rows.flatMap(({ noticeId }) => (noticeId ? { id: noticeId } : []));
      const standings = await standingsOf(pool, viewerOf(request).id, listed);
      return sendPage(
        reply,
        <OutlookPage
          name={name}
          choice={choice}
          report={report}
          offset={paging.offset}
          standings={standings}
          relinking={await hasOldNotices(pool)}
        />,
      );
    });
  }
}
