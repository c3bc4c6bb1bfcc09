import { SORT_NAMES } from '@bidmine/core/names';
import { filterQuery, type Filter } from '@bidmine/core/search';
import { sortOf, type Results } from '@bidmine/store/search';
import { useTexts } from './layout.tsx';

export const offersFurther = ({ further }: Results): boolean =>
  further !== null && (further.count > 0 || !further.exact);

export function FurtherLink({ filter, results, class: style }: { filter: Filter; results: Results; class?: string }) {
  const { search } = useTexts();
  if (!results.further || !offersFurther(results)) return null;
  return (
    <a class={style} href={`/?${filterQuery({ ...filter, in: 'further' })}`}>
      {search.further(results.further.count, results.further.exact)}
    </a>
  );
}

/** How many match, here and further on, and the orders to choose from. */
export function ResultHeading({ filter, results }: { filter: Filter; results: Results }) {
  const { search, language, filter: labels } = useTexts();
  const orders = (Object.keys(SORT_NAMES) as (keyof typeof SORT_NAMES)[]).filter(
    (sort) => sortOf({ ...filter, sort }) === sort,
  );
  const { total, notices } = results;
  return (
    <div class="result-heading">
      <p>
        {total && (total.exact || total.count > 0) && (
          <strong>{search.total(Math.max(total.count, notices.length), total.exact)}</strong>
        )}
        <FurtherLink filter={filter} results={results} />
      </p>
      <p role="group" aria-label={labels.sort}>
        {orders.map((sort) => (
          <a href={`/?${filterQuery({ ...filter, sort })}`} aria-current={sort === sortOf(filter) || undefined}>
            {SORT_NAMES[sort][language]}
          </a>
        ))}
      </p>
    </div>
  );
}
