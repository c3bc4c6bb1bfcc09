import { roughYuan, type Language } from '@bidmine/core/display';
import { labelOfRow } from '@bidmine/core/language';
import { filterQuery } from '@bidmine/core/search';
import type { Connection } from '@bidmine/store/connection';
import { readAcrossNotices } from '@bidmine/store/long-read';
import { readOrganisation } from '@bidmine/store/organisations';
import { hasOldNotices } from '@bidmine/store/projects';
import {
  DIMENSIONS,
  noticesBehindTotal,
  totalsOfSearch,
  UNKNOWN_KEY,
  type Dimension,
  type Report,
  type ReportRow,
} from '@bidmine/store/totals';
import type { FastifyInstance } from 'fastify';
import type { Pool } from 'pg';
import { z } from 'zod';
import { addressOf, textsFor } from '../language/choose.ts';
import { read, typedText } from '../requests.ts';
import { Bars, MonthChart } from '../views/charts.tsx';
import { FilterChips, FilterForm, type FilterFormProps } from '../views/filter-form.tsx';
import { Layout, sendPage, useTexts } from '../views/layout.tsx';
import { Card, Figures, Tabs } from '../views/parts.tsx';
import { ReportPage } from '../views/report-page.tsx';
import {
  addressWith,
  AnalysisTabs,
  Caveats,
  DownloadLinks,
  pagingAfter,
  queryOf,
  ReportPager,
  ReportTable,
  Sum,
} from '../views/report.tsx';
import { addFilteredPage, filterIn } from './filtered.ts';

const MOST_BARS = 10;

const pathOf = (by: Dimension) => (by === 'month' ? '/trends' : `/trends/${by}`);

interface Totals {
  report: Report;
  offset: number;
  relinking: boolean;
}

function Charts({ by, rows, behind }: { by: Dimension; rows: ReportRow[]; behind: (row: ReportRow) => string }) {
  const { analysis, common, language } = useTexts();
  const measures = [
    { kind: 'count', of: 'notices', format: common.number },
    { kind: 'awarded', of: 'amount', format: (yuan: number) => roughYuan(yuan, language) },
  ] as const;
  return (
    <div class="halves">
      {measures.map(({ kind, of, format }) => {
        const points = rows.flatMap((row) =>
          row[of] && (row.key || by !== 'month')
            ? { label: labelOfRow(row, language), value: row[of], href: behind(row) }
            : [],
        );
        const top = points.toSorted((a, b) => b.value - a.value).slice(0, MOST_BARS);
        const bars = top.map(({ label, value, href }) => ({
          label,
          share: value / top[0]!.value,
          value: <a href={href}>{format(value)}</a>,
        }));
        const titles =
          by === 'month'
            ? [analysis.countByMonth, analysis.amountByMonth]
            : [analysis.columns.notices, analysis.awarded];
        return (
          <Card title={titles[Number(of === 'amount')]}>
            {points.length === 0 ? (
              <p class="muted">{of === 'amount' ? analysis.noAmounts : analysis.undated}</p>
            ) : by === 'month' ? (
              <MonthChart months={points} kind={kind} format={format} />
            ) : (
              <Bars bars={bars} kind={kind} />
            )}
          </Card>
        );
      })}
    </div>
  );
}

function TotalsView({ by, query, report, offset, relinking }: Totals & { by: Dimension; query: URLSearchParams }) {
  const { analysis, common, language } = useTexts();
  const { total } = report;
  const behind = (row?: ReportRow) =>
    addressWith('/trends/notices', query, { by, key: row && (row.key ?? UNKNOWN_KEY) });
  const figures: Parameters<typeof Figures>[0]['figures'] = [
    [
      analysis.awarded,
      <a href={behind()}>
        <Sum yuan={total.amount} />
      </a>,
    ],
  ];
  if (total.notices) {
    figures.unshift(
      [analysis.columns.notices, <a href={behind()}>{common.number(total.notices)}</a>],
      [
        analysis.columns.budget,
        <a href={behind()}>
          <Sum yuan={total.budget} />
        </a>,
      ],
    );
  }
  const labelOf = (row: ReportRow) =>
    row.key && (by === 'buyer' || by === 'supplier') ? (
      <a href={`/organisations/${row.key}?role=${by}`}>{row.label}</a>
    ) : by === 'month' && !row.key ? (
      analysis.undated
    ) : (
      labelOfRow(row, language)
    );
  return (
    <div class="results stack">
      <div class="spread">
        <Tabs
          tabs={DIMENSIONS.map((each) => ({
            label: analysis.dimensions[each],
            href: addressWith(pathOf(each), query),
            isCurrent: each === by,
          }))}
        />
        <div class="actions">
          <DownloadLinks path="/totals" query={queryOf(query, { by })} />
        </div>
      </div>
      <Caveats relinking={relinking} partial={report.partial} />
      {total.rows > 0 && <Figures figures={figures} />}
      {total.rows > 0 && <Charts by={by} rows={report.rows} behind={behind} />}
      <div class="card">
        <ReportTable
          report={report}
          headings={{ label: analysis.dimensions[by], amount: analysis.awarded }}
          cell={(column, row, usual) => (column === 'label' ? labelOf(row) : <a href={behind(row)}>{usual}</a>)}
        />
        <small>{analysis.method}</small>
      </div>
      <ReportPager path={pathOf(by)} query={query} offset={offset} report={report} />
    </div>
  );
}

function TrendsPage({ by, form, totals }: { by: Dimension; form: FilterFormProps; totals?: Totals | undefined }) {
  const { analysis } = useTexts();
  return (
    <Layout title={analysis.titles.totals} section="trends">
      <h1 class="unseen">{analysis.titles.totals}</h1>
      <AnalysisTabs current="totals" />
      <FilterForm {...form}>{totals && <TotalsView by={by} query={filterQuery(form.filter)} {...totals} />}</FilterForm>
    </Layout>
  );
}

async function labelOfKey(pool: Pool, by: Dimension, key: string, language: Language): Promise<string> {
  const isId = (by === 'buyer' || by === 'supplier') && /^\d{1,15}$/.test(key);
  const label = isId ? (await readOrganisation(pool, Number(key)))?.name : key;
  return labelOfRow({ label: key === UNKNOWN_KEY ? null : label }, language);
}

const behindSchema = z.object({
  by: z.enum(DIMENSIONS).default('month'),
  key: typedText.optional(),
  after: z.unknown().optional(),
});

export function addTrendsPage(app: FastifyInstance, connection: Connection): void {
  const { pool } = connection;
  for (const by of DIMENSIONS) {
    addFilteredPage(app, pool, {
      path: pathOf(by),
      async load(filter, after): Promise<Totals> {
        const paging = pagingAfter(after);
        return {
          report: await readAcrossNotices(connection, 'page', (from) => totalsOfSearch(from, filter, by, paging)),
          offset: paging.offset,
          relinking: await hasOldNotices(pool),
        };
      },
      render: (form, totals) => <TrendsPage by={by} form={form} totals={totals} />,
    });
  }

  app.get('/trends/notices', async (request, reply) => {
    const { after, ...row } = read(behindSchema, request.query);
    const [filter, paging, { analysis }] = [
      filterIn(addressOf(request).searchParams),
      pagingAfter(after),
      textsFor(request),
    ];
    const above = (
      <>
        <p class="meta">
          <a href={addressWith(pathOf(row.by), filterQuery(filter))}>{analysis.titles.totals}</a>
          {row.key && <span>{analysis.dimensions[row.by]}</span>}
          {row.key && <span>{await labelOfKey(pool, row.by, row.key, textsFor(request).language)}</span>}
        </p>
        <FilterChips filter={filter} />
      </>
    );
    return sendPage(
      reply,
      <ReportPage
        title={analysis.behind}
        above={above}
        path="/trends/notices"
        apiPath="/totals/notices"
        query={queryOf(filterQuery(filter), row)}
        offset={paging.offset}
        report={await readAcrossNotices(connection, 'page', (from) => noticesBehindTotal(from, filter, row, paging))}
        relinking={await hasOldNotices(pool)}
      />,
    );
  });
}
