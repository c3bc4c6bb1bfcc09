import { filterQuery, type Filter } from '@bidmine/core/search';
import { columnChoices, sheetChoices } from '@bidmine/export';
import type { FastifyInstance } from 'fastify';
import { addressOf } from '../language/choose.ts';
import { FilterChips } from '../views/filter-form.tsx';
import { Layout, sendPage, useTexts } from '../views/layout.tsx';
import { filterIn } from './filtered.ts';

// prettier-ignore
const USUAL_COLUMNS = new Set([
  'title', 'noticeType', 'publishedAt', 'projectNumber', 'province', 'city', 'buyer', 'budget', 'awardAmount', 'awards',
  'documentsUntil', 'openUntil', 'buyerContacts', 'url',
]);

function ExportPage({ filter, choosesAll }: { filter: Filter; choosesAll: boolean }) {
  const { exporting, language } = useTexts();
  const query = filterQuery(filter);
  const boxes = (input: string, choices: { name: string; heading: string }[], isChosen: (name: string) => boolean) =>
    choices.map(({ name, heading }) => (
      <label>
        <input type="checkbox" name={input} value={name} checked={isChosen(name)} />
        {heading}
      </label>
    ));
  return (
    <Layout title={exporting.title} section="search">
      <form class="card stack" action="/api/export/xlsx">
        <h1>{exporting.title}</h1>
        <FilterChips filter={filter} />
        {[...query, ['lang', language]].map(([name, value]) => (
          <input type="hidden" name={name} value={value} />
        ))}
        <fieldset class="choices wide">
          <legend>
            {exporting.columns} ·{' '}
            <a href={`/export?${query}${choosesAll ? '' : '&columns=all'}`}>
              {choosesAll ? exporting.usual : exporting.all}
            </a>
          </legend>
          {boxes('columns', columnChoices(language), (name) => choosesAll || USUAL_COLUMNS.has(name))}
        </fieldset>
        <fieldset class="choices wide">
          <legend>{exporting.sheets}</legend>
          {boxes('sheets', sheetChoices(language), () => true)}
        </fieldset>
        <p>
          <button class="primary">{exporting.download}</button>
        </p>
      </form>
    </Layout>
  );
}

export function addExportPage(app: FastifyInstance): void {
  app.get('/export', (request, reply) => {
    const query = addressOf(request).searchParams;
    return sendPage(reply, <ExportPage filter={filterIn(query)} choosesAll={query.get('columns') === 'all'} />);
  });
}
