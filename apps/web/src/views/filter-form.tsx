import { REACH_NAMES } from '@bidmine/core/names';
import { filterQuery, type Filter, type FilterError } from '@bidmine/core/search';
import type { Site } from '@bidmine/store/sites';
import type { ComponentChildren } from 'preact';
import { wordingOf } from '../language/choose.ts';
import { CODE_NAMES, describeFilter, filterNames } from './describe-filter.ts';
import { GroupRows } from './group-rows.tsx';
import { useTexts } from './layout.tsx';
import { Labelled } from './parts.tsx';

export interface FilterFormProps {
  /** The page that the form leads to. */
  path: string;
  /** As the reader typed it, to be shown again even when it is wrong. */
  typed: URLSearchParams;
  filter: Filter;
  error?: FilterError | undefined;
  sites: Site[];
}

// prettier-ignore
const RARER_FILTERS: (keyof Filter)[] = [
  'group', 'method', 'agency', 'consortium', 'smeOnly', 'evaluation', 'maxBond', 'maxDocumentPrice', 'endsSince', 'endsUntil',
];

export function FilterChips({ filter }: { filter: Filter }) {
  const texts = useTexts();
  return (
    <p class="chips">
      {filterNames(filter).map((name) => (
        <span class="chip">{describeFilter(name, filter, texts)}</span>
      ))}
    </p>
  );
}

function ActiveFilters({ path, filter }: FilterFormProps) {
  const texts = useTexts();
  const names = filterNames(filter).filter((name) => name !== 'q');
  const hrefWith = (change: Filter) => `${path}?${filterQuery({ ...filter, ...change })}`;
  const shortcut = (change: Filter, label: string) => (
    <a class="chip" href={hrefWith(change)}>
      {label}
    </a>
  );
  return (
    <p class="chips">
      {names.map((name) => {
        const description = describeFilter(name, filter, texts);
        return (
          <a class="chip active" href={hrefWith({ [name]: undefined })} aria-label={texts.search.remove(description)}>
            {description}
          </a>
        );
      })}
      {!filter.open && shortcut({ open: true }, texts.filter.open)}
      {!filter.since && shortcut({ since: '0d' }, texts.common.today)}
      {!filter.since && shortcut({ since: '7d' }, texts.search.thisWeek)}
      {names.length > 1 && <a href={path}>{texts.search.clear}</a>}
    </p>
  );
}

export function FilterFields({ typed, filter, error, sites }: FilterFormProps) {
  const texts = useTexts();
  const examples: Partial<Record<keyof Filter, string>> = texts.search.examples;
  const chosen = (name: keyof Filter) => (error ? typed.getAll(name).join().split(',') : [filter[name]].flat());
  const input = (name: keyof Filter) => (
    <Labelled label={texts.filter[name]}>
      <input
        name={name}
        value={typed.getAll(name).join(' ')}
        placeholder={examples[name] && texts.search.example(examples[name])}
        aria-invalid={error?.filter === name || undefined}
      />
    </Labelled>
  );
  const choices = (name: keyof Filter) => (
    <fieldset class="choices">
      <legend>{texts.filter[name]}</legend>
      {Object.entries(CODE_NAMES[name] ?? {}).map(([code, wording]) => (
        <label>
          <input type="checkbox" name={name} value={code} checked={chosen(name).includes(code)} />
          {wording[texts.language]}
        </label>
      ))}
    </fieldset>
  );
  const select = (name: keyof Filter, options: [value: string, label: string][], values = chosen(name)) => (
    <Labelled label={texts.filter[name]}>
      <select name={name}>
        {options.map(([value, label]) => (
          <option value={value} selected={values.includes(value)}>
            {label}
          </option>
        ))}
      </select>
    </Labelled>
  );
  const { either, ...answers } = texts.search.says;
  const says = (name: keyof Filter) => select(name, [['', either], ...Object.entries(answers)]);
  // A new search from among the further matches must not pass over the best ones.
  const reaches = (['subject', 'text', 'all'] as const).map((code): [string, string] => [
    code === 'subject' ? '' : code,
    REACH_NAMES[code][texts.language],
  ]);
  const site = typed.getAll('site').join();
  return (
    <div class="stack">
      <label class="switch">
        <input type="checkbox" name="open" value="true" checked={error ? typed.has('open') : filter.open} />
        {texts.filter.open}
      </label>
      {select('in', reaches, filter.in === 'further' ? ['text'] : undefined)}
      {choices('type')}
      {choices('category')}
      {input('region')}
      <div class="pair">{[input('minAmount'), input('maxAmount')]}</div>
      <div class="pair">{[input('since'), input('until')]}</div>
      <div class="pair">{[input('any'), input('exclude')]}</div>
      <div class="pair">{[input('buyer'), input('supplier')]}</div>
      <Labelled label={texts.filter.site}>
        <select name="site" value={site}>
          <option value="">{texts.search.allSites}</option>
          {site && !sites.some(({ host }) => host === site) && <option value={site}>{site}</option>}
          {sites.map(({ host, name }) => (
            <option value={host}>{name ?? host}</option>
          ))}
        </select>
      </Labelled>
      <details class="more" open={RARER_FILTERS.some((name) => typed.has(name))}>
        <summary>{texts.search.moreFilters}</summary>
        <div class="stack">
          <GroupRows groups={(error ? typed.getAll('group') : filter.group) ?? []} />
          {choices('method')}
          {input('agency')}
          <div class="pair">{[says('consortium'), says('smeOnly')]}</div>
          {choices('evaluation')}
          <div class="pair">{[input('maxBond'), input('maxDocumentPrice')]}</div>
          <div class="pair">{[input('endsSince'), input('endsUntil')]}</div>
        </div>
      </details>
      {filter.sort && <input type="hidden" name="sort" value={filter.sort} />}
      <button>{texts.search.apply}</button>
    </div>
  );
}

export function FilterFault({ error }: Pick<FilterFormProps, 'error'>) {
  const texts = useTexts();
  if (!error) return null;
  return (
    <p class="message bad" role="alert">
      {texts.search.badFilter(wordingOf(texts.filter, error.filter), error.filter, texts.reason(error.reason))}
    </p>
  );
}

/** The search box and the filters, round what they select. */
export function FilterForm(props: FilterFormProps & { children: ComponentChildren }) {
  const { path, typed, error, children } = props;
  const texts = useTexts();
  return (
    <div class="search">
      <form method="get" action={path} role="search">
        <div class="box">
          <input
            type="search"
            name="q"
            value={typed.getAll('q').join(' ')}
            placeholder={texts.search.placeholder}
            aria-label={texts.filter.q}
          />
          <button class="primary">{texts.search.submit}</button>
        </div>
        <details class="filters" open={error !== undefined}>
          <summary>{texts.search.filters}</summary>
          <FilterFields {...props} />
        </details>
      </form>
      <div class="found">
        {error ? <FilterFault error={error} /> : <ActiveFilters {...props} />}
        {children}
      </div>
    </div>
  );
}
