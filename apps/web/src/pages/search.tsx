import { filterQuery, type Filter } from '@bidmine/core/search';
import { standingsOf, type NoticeStanding } from '@bidmine/store/leads';
import { searchNotices, type Results } from '@bidmine/store/search';
import type { Watch } from '@bidmine/store/watches';
import type { FastifyInstance } from 'fastify';
import type { Pool } from 'pg';
import { viewerOf } from '../access/rules.ts';
import { filterNames } from '../views/describe-filter.ts';
import { FilterForm, type FilterFormProps } from '../views/filter-form.tsx';
import { Layout, useTexts } from '../views/layout.tsx';
import { Standings } from '../views/lead-parts.tsx';
import { NoticeList } from '../views/notice-list.tsx';
import { Empty, LinkButton } from '../views/parts.tsx';
import { FurtherLink, offersFurther, ResultHeading } from '../views/result-heading.tsx';
import { addFilteredPage } from './filtered.ts';
import { watchesFor } from './watches.tsx';

const PAGE_SIZE = 20;
const FORMAT_NAMES = { xlsx: 'Excel', csv: 'CSV', jsonl: 'JSON Lines' };

function WatchButton({ filter }: { filter: Filter }) {
  const { search } = useTexts();
  return <LinkButton href={`/watches/new?${filterQuery(filter)}`}>{search.watch}</LinkButton>;
}

function Toolbar({ filter }: { filter: Filter }) {
  const { search, exporting, nav, language } = useTexts();
  const query = filterQuery(filter);
  return (
    <div class="toolbar">
      <WatchButton filter={filter} />
      <LinkButton href={`/trends?${query}`}>{nav.trends}</LinkButton>
      <details class="menu">
        <summary class="button">{search.export}</summary>
        <div>
          {Object.entries(FORMAT_NAMES).map(([format, name]) => (
            <a href={`/api/export/${format}?${new URLSearchParams([...query, ['lang', language]])}`}>{name}</a>
          ))}
          <a href={`/export?${query}`}>{exporting.choose}</a>
        </div>
      </details>
    </div>
  );
}

interface Loaded {
  results: Results;
  standings: Map<number, NoticeStanding>;
  /** Saved searches, offered where the morning starts: on the page with no filter. */
  watches: Watch[];
}

function SavedSearches({ watches }: Pick<Loaded, 'watches'>) {
  const { search } = useTexts();
  return (
    <p class="chips saved">
      <small>{search.myWatches}</small>
      {watches.map(({ name, filter }) => (
        <a class="chip" href={`/?${filterQuery(filter ?? {})}`}>
          {name}
        </a>
      ))}
    </p>
  );
}

function Found({ form: { filter, typed }, results, standings, watches }: Loaded & { form: FilterFormProps }) {
  const { search } = useTexts();
  const query = filterQuery(filter);
  if (results.notices.length > 0 || results.partial || typed.has('after')) {
    return (
      <>
        <Toolbar filter={filter} />
        <div class="results">
          {watches.length > 0 && <SavedSearches watches={watches} />}
          <ResultHeading filter={filter} results={results} />
          <Standings.Provider value={standings}>
            {results.notices.length > 0 && <NoticeList notices={results.notices} filter={filter} />}
          </Standings.Provider>
          {results.partial && <p class="message">{search.partial}</p>}
          <p class="paging">
            {typed.has('after') && <a href={`/?${query}`}>{search.firstPage}</a>}
            {results.next ? (
              <a class="button" rel="next" href={`/?${new URLSearchParams([...query, ['after', results.next]])}`}>
                {results.partial ? search.goOn : search.nextPage}
              </a>
            ) : (
              <span class="muted">{search.end}</span>
            )}
          </p>
        </div>
      </>
    );
  }
  if (offersFurther(results)) {
    return (
      <Empty title={search.onlyFurther} help={search.onlyFurtherHelp}>
        <FurtherLink class="button primary" filter={filter} results={results} /> <WatchButton filter={filter} />
      </Empty>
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

function SearchPage({ form, loaded }: { form: FilterFormProps; loaded: Loaded | undefined }) {
  const { nav, search } = useTexts();
  const troubled = form.sites.filter(({ paused, health }) => !paused && health !== 'ok');
  return (
    <Layout title={form.filter.q ?? nav.search} section="search">
      <h1 class="unseen">{nav.search}</h1>
      {troubled.length > 0 && (
        <p class="message">
          <a href="/sites">{search.troubledSites(troubled.length)}</a>
        </p>
      )}
      {loaded?.results.upgrading && <p class="message">{search.upgrading}</p>}
      <FilterForm {...form}>{loaded && <Found form={form} {...loaded} />}</FilterForm>
    </Layout>
  );
}

export function addSearchPage(app: FastifyInstance, pool: Pool): void {
  addFilteredPage(app, pool, {
    path: '/',
    async load(filter, after, request) {
      const results = await searchNotices(pool, filter, { limit: PAGE_SIZE, after, counts: true });
      const watches = filterNames(filter).length > 0 ? [] : await watchesFor(request, pool);
      return {
        results,
        standings: await standingsOf(pool, viewerOf(request).id, results.notices),
        watches: watches.filter(({ kind }) => kind === 'search'),
      };
    },
    render: (form, loaded) => <SearchPage form={form} loaded={loaded} />,
  });
}
