import { parseFilter } from '@bidmine/core/search';
import { searchNotices } from '@bidmine/store/search';
import { HARD_SEARCHES, queryKinds } from './queries.js';

const PAGE_SIZE = 20;
const SCANS_PER_KIND = 3;

async function timeEach(inputs, work) {
  const times = [];
  for (const input of inputs) {
    const start = performance.now();
    await work(input);
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b);
}

const percentile = (times, share) => Math.round(times[Math.ceil(times.length * share) - 1]);

/** The peer: what one would write with no search index. */
const scanWithIlike = (pool, { q }) =>
  pool.query(
    `SELECT id, title FROM notices JOIN notice_texts ON notice_id = id
     WHERE duplicate_of IS NULL AND body ILIKE ALL($1) ORDER BY published_at DESC LIMIT ${PAGE_SIZE}`,
    [q.split(' ').map((word) => `%${word}%`)],
  );

/** Times the first page as the API makes it, with its counts, rows and snippets. Gives a row for each kind of search. */
export async function measureSearches(pool, noticeCount, { withPeer, searches }) {
  const search = (filter) => searchNotices(pool, filter, { limit: PAGE_SIZE });
  const table = {};
  const everyTime = [];
  for (const [kind, draw] of Object.entries(queryKinds(noticeCount))) {
    const drawFilters = () => Array.from({ length: searches }, () => parseFilter(draw()));
    // The warm-up draws its own searches, so that the timed ones are not repeats where the kind has enough.
    await timeEach(drawFilters(), search);
    const filters = drawFilters();
    let cutShort = 0;
    const times = await timeEach(filters, async (filter) => (cutShort += Number((await search(filter)).partial)));
    everyTime.push(...times);
    table[kind] = {
      'median ms': percentile(times, 0.5),
      'p95 ms': percentile(times, 0.95),
      'max ms': percentile(times, 1),
      'cut short': cutShort,
    };
    if (withPeer && filters.every((filter) => Object.keys(filter).join() === 'q')) {
      const scans = await timeEach(filters.slice(0, SCANS_PER_KIND), (filter) => scanWithIlike(pool, filter));
      table[kind]['ILIKE median ms'] = percentile(scans, 0.5);
    }
  }
  const hard = {};
  for (const filter of HARD_SEARCHES.map(parseFilter)) {
    const start = performance.now();
    const { notices, partial } = await search(filter);
    hard[JSON.stringify(filter)] = {
      'max ms': Math.round(performance.now() - start),
      found: notices.length,
      'cut short': partial,
    };
  }
  return {
    table,
    hard,
    p95: percentile(
      everyTime.sort((a, b) => a - b),
      0.95,
    ),
  };
}
