import { exactYuan } from '@bidmine/core/display';
import { YES_OR_NO } from '@bidmine/core/field-kinds';
import {
  MONEY_COLUMNS,
  MOST_WORD_MATCHES,
  OUTLOOK_NAMES,
  type Report,
  type ReportColumn,
  type ReportRow,
} from '@bidmine/store/totals';
import type { ComponentChildren } from 'preact';
import { z } from 'zod';
import { useTexts } from './layout.tsx';
import { Empty, LinkButton, Money, PartyLink, Tabs } from './parts.tsx';

export const ROWS_A_PAGE = 100;

/** `after` in a page's address is how many rows come before it. */
export const pagingAfter = (after: unknown) => ({
  limit: ROWS_A_PAGE,
  offset: z.coerce
    .number()
    .int()
    .min(0)
    .max(1e9)
    .catch(0)
    .parse(after ?? 0),
});

type Query = Record<string, string | number | boolean | null | undefined>;

/** Leaves out what has no value. */
export function queryOf(...queries: (Query | URLSearchParams)[]): URLSearchParams {
  const pairs = queries.flatMap((query) => (query instanceof URLSearchParams ? [...query] : Object.entries(query)));
  return new URLSearchParams(
    pairs.flatMap(([name, value]) => (value === null || value === undefined ? [] : [[name, String(value)]])),
  );
}

export function addressWith(path: string, ...queries: (Query | URLSearchParams)[]): string {
  const query = queryOf(...queries);
  return query.size > 0 ? `${path}?${query}` : path;
}

/** A sum that may be unknown, which is not the same as none. */
export function Sum({ yuan }: { yuan: number | null | undefined }) {
  const { analysis } = useTexts();
  return typeof yuan === 'number' ? <Money yuan={yuan} /> : <span class="muted">{analysis.unknown}</span>;
}

export function AnalysisTabs({ current }: { current: string }) {
  const { analysis } = useTexts();
  const tabs = (['totals', ...OUTLOOK_NAMES, 'organisations'] as const).map((name) => ({
    label: analysis.titles[name],
    href: name === 'totals' ? '/trends' : `/${name}`,
    isCurrent: name === current,
  }));
  return (
    <nav class="analyses">
      <Tabs tabs={tabs} />
    </nav>
  );
}

/** Says when figures are incomplete. */
export function Caveats({ relinking, partial }: { relinking: boolean; partial?: boolean | undefined }) {
  const { analysis } = useTexts();
  return (
    <>
      {relinking && <p class="message">{analysis.relinking}</p>}
      {partial && <p class="message">{analysis.partial(MOST_WORD_MATCHES)}</p>}
    </>
  );
}

export function DownloadLinks({ path, query }: { path: string; query: URLSearchParams }) {
  const { analysis, language } = useTexts();
  return (
    <>
      {Object.entries({ xlsx: 'Excel', csv: 'CSV' }).map(([format, name]) => (
        <LinkButton href={addressWith(`/api${path}`, query, { format, lang: language })}>
          {analysis.download(name)}
        </LinkButton>
      ))}
    </>
  );
}

/** These are for files and programs, or show inside another cell. */
const UNSHOWN: ReportColumn[] = ['key', 'noticeId', 'projectId', 'url', 'correctedBy', 'estimated'];
const COUNTS: ReportColumn[] = ['notices', 'purchases', 'quantity', 'rank'];

function Cell({ column, row }: { column: ReportColumn; row: ReportRow }) {
  const { analysis, common, project, language } = useTexts();
  const value = row[column];
  if (column === 'title') {
    return (
      <>
        <a href={`/notices/${row.noticeId}`}>{row.title ?? common.untitled}</a>{' '}
        {row.correctedBy && (
          <a class="tag change" href={`/notices/${row.correctedBy}`}>
            {analysis.corrected}
          </a>
        )}
      </>
    );
  }
  if (column === 'buyer' && row.buyer) return <PartyLink role="buyer" name={row.buyer} />;
  if (Array.isArray(value))
    return (
      <>
        {value.map((name) => (
          <p>
            <PartyLink role="supplier" name={name} />
          </p>
        ))}
      </>
    );
  if (typeof value === 'boolean') return <>{YES_OR_NO[value ? 'yes' : 'no'][language]}</>;
  if (typeof value === 'number')
    return (
      <data value={value}>{MONEY_COLUMNS.includes(column) ? exactYuan(value, language) : common.number(value)}</data>
    );
  if (column === 'publishedAt' || column === 'contractEnd' || column === 'month')
    return (
      <>
        <time>{value ?? analysis.undated}</time>
        {row.estimated && <small>{project.estimated}</small>}
      </>
    );
  // Most notices award nothing, but an award or a total with no amount is unknown.
  const isUnknown = value === null && MONEY_COLUMNS.includes(column) && ('suppliers' in row || !('noticeId' in row));
  return isUnknown ? <span class="muted">{analysis.unknown}</span> : <>{value}</>;
}

interface ReportTableProps {
  report: Report;
  headings?: Partial<Record<ReportColumn, string>>;
  /** Replaces or wraps a cell. */
  cell?: (column: ReportColumn, row: ReportRow, usual: ComponentChildren) => ComponentChildren;
}

export function ReportTable({
  report: { columns, rows, total },
  headings,
  cell = (_column, _row, usual) => usual,
}: ReportTableProps) {
  const { analysis } = useTexts();
  if (total.rows === 0) return <Empty title={analysis.noRows} help={analysis.noRowsHelp} />;
  const tells = (column: ReportColumn, row: ReportRow) =>
    row[column] !== null && (column !== 'lotAmount' || row.lotAmount !== row.amount);
  const isAlways = (column: ReportColumn) => ['amount', 'label', 'title', 'publishedAt'].includes(column);
  const shown = columns.filter(
    (column) => !UNSHOWN.includes(column) && (isAlways(column) || rows.some((row) => tells(column, row))),
  );
  const styleOf = (column: ReportColumn) =>
    MONEY_COLUMNS.includes(column) || COUNTS.includes(column) ? 'figure' : column;
  return (
    <div class="scrolls">
      <table class="report">
        <thead>
          <tr>
            {shown.map((column) => (
              <th scope="col" class={styleOf(column)}>
                {headings?.[column] ?? analysis.columns[column]}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr>
              {shown.map((column) => (
                <td class={styleOf(column)}>{cell(column, row, <Cell column={column} row={row} />)}</td>
              ))}
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row">
              {analysis.total} <small>{analysis.rows(total.rows)}</small>
            </th>
            {shown.slice(1).map((column) => (
              <td class={styleOf(column)}>{column in total && <Cell column={column} row={total} />}</td>
            ))}
          </tr>
        </tfoot>
      </table>
    </div>
  );
}

export function ReportPager({
  path,
  query,
  offset,
  report,
}: {
  path: string;
  query: URLSearchParams;
  offset: number;
  report: Report;
}) {
  const { analysis } = useTexts();
  const pageAt = (after: number) => addressWith(path, query, { after: after > 0 ? after : null });
  return (
    <p class="paging">
      {offset > 0 && <LinkButton href={pageAt(offset - ROWS_A_PAGE)}>{analysis.previous}</LinkButton>}
      {offset + ROWS_A_PAGE < report.total.rows && (
        <LinkButton href={pageAt(offset + ROWS_A_PAGE)}>{analysis.next}</LinkButton>
      )}
    </p>
  );
}
