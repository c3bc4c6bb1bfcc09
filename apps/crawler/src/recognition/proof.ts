import { DAY_MS } from '@bidmine/core/china-time';
import type { PageRequest, Reply } from '@bidmine/core/page';
import { analysePage, isSameNotice, renumberedLines, type Row } from '@bidmine/core/structure';
import { readList } from '@bidmine/store/lists';
import { namesakes, originalKeys, snapshotOfPage, type Namesake } from '@bidmine/store/recognition';
import { LRUCache } from 'lru-cache';
import { NoBrowserError } from '../browser/errors.ts';
import { firstRowsOf } from '../browser/learn/http-recipe.ts';
import { tryFetch } from '../browser/learn/try-fetch.ts';
import { leadsSomewhere, rowKey } from '../lists/take-rows.ts';
import type { Visit } from '../visit/visit.ts';

const MOST_ROWS_OPENED = 2;
const MOST_TWINS_COMPARED = 5;

type Suspect = { row: Row; pages: Namesake[] };
type Fetched = Reply & { url: string };

/** The reply that a crawl would keep for a notice. */
async function openNotice(visit: Visit, url: string | null, request?: PageRequest | null): Promise<Fetched | null> {
  const reply = await tryFetch(visit, request ?? { url: url! });
  const { label, bodyUrl } = reply ? analysePage(reply, { expected: 'detail' }) : { label: null, bodyUrl: null };
  if (bodyUrl) return tryFetch(visit, { url: bodyUrl, headers: { referer: reply!.url } });
  // A list that is open in the browser must not wait for a second page of it.
  if (label !== 'shell' || !url || visit.isInBrowser) return reply;
  return visit.browser.render(url, visit).catch((error: unknown) => {
    if (error instanceof NoBrowserError) return null;
    throw error;
  });
}

/** Some sites stamp a serial into each view. Those lines differ between two views of one row, too. */
async function differsByStamp(visit: Visit, row: Row, fresh: Fetched, old: Fetched): Promise<boolean> {
  const lines = renumberedLines(fresh, old);
  const again = lines !== null && (await openNotice(visit, row.url, row.request));
  return again ? renumberedLines(fresh, again) === lines : false;
}

async function isKnownNotice(visit: Visit, row: Row, pages: Namesake[]): Promise<boolean> {
  const fresh = await openNotice(visit, row.url, row.request);
  if (!fresh) return false;
  const { encoding } = visit.page.site.settings;
  for (const [index, { id, url, request }] of pages.slice(0, MOST_TWINS_COMPARED).entries()) {
    const kept = await snapshotOfPage(visit.deployment.pool, id);
    const old = kept ? { ...kept, encoding } : index === 0 && (await openNotice(visit, url, request));
    if (old && (isSameNotice(fresh, old) || (await differsByStamp(visit, row, fresh, old)))) return true;
  }
  return false;
}

/**
 * Whether a site gives its rows new addresses. It is suspected where more rows are known by their title and date than
 * by their address, and proved by opening one. `knownKeys` are those of the page's other rows.
 */
export async function provesRenumbering(
  visit: Visit,
  listId: number,
  unknown: Row[],
  knownKeys: string[],
): Promise<boolean> {
  const { page, deployment } = visit;
  if (unknown.length < knownKeys.length) return false;
  const titles = unknown.map(({ title }) => title);
  const earlier = (await namesakes(deployment.pool, page.site.id, titles)).filter(
    ({ key }) => !knownKeys.includes(key),
  );
  const suspects = unknown.flatMap((row) => {
    const isAlike = ({ title, day, parentId }: Namesake) =>
      title === row.title && day === (row.date?.slice(0, 10) ?? null) && parentId === listId;
    const pages = earlier.filter(isAlike);
    return pages.length > 0 ? [{ row, pages }] : [];
  });
  // Twins also stand on two pages of one reading.
  const isMost = new Set(suspects.map(({ row }) => row.title)).size > unknown.length / 2;
  if (suspects.length < Math.max(knownKeys.length, Math.min(2, unknown.length)) || (page.id !== listId && !isMost))
    return false;

  const isStored = ({ pages }: Suspect) => Number(pages.some(({ fingerprint }) => fingerprint));
  for (const { row, pages } of suspects.sort((a, b) => isStored(b) - isStored(a)).slice(0, MOST_ROWS_OPENED)) {
    if (await isKnownNotice(visit, row, pages)) return true;
  }
  return false;
}

/** A site that posts notices twice does so often, so each of its lists is asked at most once a day. */
const steadyLists = new LRUCache<number, true>({ max: 10_000, ttl: DAY_MS });

/** Whether a list now gives its first rows other addresses than it did. */
export async function listRenumbers(visit: Visit, listId: number | null): Promise<boolean> {
  const { page, deployment } = visit;
  const list = listId === null || steadyLists.has(listId) ? undefined : await readList(deployment.pool, listId);
  if (!list || list.recipe?.mode === 'browser') return false;
  const recipe = list.recipe ?? { version: 1, mode: 'http', page: list.url, request: { url: list.url }, variables: {} };
  const rows = ((await firstRowsOf(visit, recipe)) ?? []).filter(leadsSomewhere);
  const byKey = await originalKeys(deployment.pool, page.site.id, rows.map(rowKey));
  const byTitle = await namesakes(
    deployment.pool,
    page.site.id,
    rows.map(({ title }) => title),
  );
  if (byKey.size > 0) steadyLists.set(list.id, true);
  return byKey.size === 0 && byTitle.length >= Math.max(1, rows.length / 2);
}
