import { filterQuery, type Filter } from '@bidmine/store/search/filter';
import { searchNotices, type Results } from '@bidmine/store/search/search';
import type { FastifyInstance } from 'fastify';
import type { Pool } from 'pg';
import { FilterForm, filterNames, type FilterFormProps } from '../views/filter-form.tsx';
import { Layout, useTexts } from '../views/layout.tsx';
import { NoticeList } from '../views/notice-list.tsx';
import { Empty } from '../views/parts.tsx';
import { addFilteredPage } from './filtered.ts';

const PAGE_SIZE = 20;
const FORMAT_NAMES = { xlsx: 'Excel', csv: 'CSV', jsonl: 'JSON Lines' };

function WatchButton({ filter }: { filter: Filter }) {
  const { search } = useTexts();
  return (
    <a class="button" href={`/watches/new?${filterQuery(filter)}`}>
      {search.watch}
    </a>
  );
}

function Toolbar({ filter }: { filter: Filter }) {
  const { search, nav, language } = useTexts();
  const query = filterQuery(filter);
  return (
    <div class="toolbar">
      <WatchButton filter={filter} />
      <a class="button" href={`/trends?${query}`}>
        {nav.trends}
      </a>
      <details class="menu">
        <summary class="button">{search.export}</summary>
        <div>
          {Object.entries(FORMAT_NAMES).map(([format, name]) => (
            <a href={`/api/export/${format}?${new URLSearchParams([...query, ['lang', language]])}`}>{name}</a>
          ))}
        </div>
      </details>
    </div>
  );
}

function Found({ form: { filter, typed }, results }: { form: FilterFormProps; results: Results }) {
  const { search } = useTexts();
  const query = filterQuery(filter);
  if (results.notices.length > 0) {
    return (
      <>
        <Toolbar filter={filter} />
        <div class="results">
          <NoticeList notices={results.notices} filter={filter} />
          <p class="paging">
            {typed.has('after') && <a href={`/?${query}`}>{search.backToNewest}</a>}
            {results.next ? (
              <a class="button" rel="next" href={`/?${new URLSearchParams([...query, ['after', results.next]])}`}>
                {search.older}
              </a>
            ) : (
              <span class="muted">{search.end}</span>
            )}
          </p>
        </div>
      </>
    );
  }
  return filterNames(filter).length > 0 ? (
    <Empty title={search.noMatch} help={search.noMatchHelp}>
      <WatchButton filter={filter} />
    </Empty>
  ) : (
    <Empty title={search.noNotices} help={search.noNoticesHelp}>
      <a class="button primary" href="/sites">
        {search.addSite}
      </a>
    </Empty>
  );
}

function SearchPage({ form, results }: { form: FilterFormProps; results: Results | undefined }) {
  const { nav } = useTexts();
  return (
    <Layout title={form.filter.q ?? nav.search} section="search">
      <h1 class="unseen">{nav.search}</h1>
      <FilterForm {...form}>{results && <Found form={form} results={results} />}</FilterForm>
    </Layout>
  );
}

export function addSearchPage(app: FastifyInstance, pool: Pool): void {
  addFilteredPage(app, pool, {
    path: '/',
    load: (filter, after) => searchNotices(pool, filter, { limit: PAGE_SIZE, after }),
    render: (form, results) => <SearchPage form={form} results={results} />,
  });
}
