import type { Report } from '@bidmine/store/totals';
import type { ComponentChildren } from 'preact';
import { Layout } from './layout.tsx';
import { Caveats, DownloadLinks, ReportPager, ReportTable } from './report.tsx';

interface ReportPageProps {
  title: string;
  /** What the rows were chosen by. */
  above: ComponentChildren;
  path: string;
  apiPath?: string;
  query: URLSearchParams;
  offset: number;
  report: Report;
  relinking: boolean;
}

/** The list that a figure opens. */
export const ReportPage = ({ title, above, apiPath, relinking, ...paged }: ReportPageProps) => (
  <Layout title={title} section="trends">
    <header class="heading">
      <div>
        {above}
        <h1>{title}</h1>
      </div>
      <div class="actions">
        <DownloadLinks path={apiPath ?? paged.path} query={paged.query} />
      </div>
    </header>
    <Caveats relinking={relinking} partial={paged.report.partial} />
    <div class="card">
      <ReportTable report={paged.report} />
    </div>
    <ReportPager {...paged} />
  </Layout>
);
