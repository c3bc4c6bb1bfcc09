import type { PageRequest } from '@bidmine/core/page';
import {
  countsPages,
  draftOf,
  hasPaging,
  hidesToday,
  pageRequest,
  pagingOfSinglePage,
  pagingsOf,
  prepareRecipe,
  readListPage,
  RecipeMismatchError,
  type DerivedPaging,
  type Exchange,
  type HttpRecipe,
  type ListPage,
  type SeenPage,
  type ShownList,
} from '@bidmine/core/recipe';
import { analysePage, type Row } from '@bidmine/core/structure';
import type { SiteReply } from '../../fetch/fetcher.ts';
import { requestGist } from '../../fetch/spare-replies.ts';
import type { SiteAccess } from '../types.ts';
import type { EmptyList } from './menus.ts';
import type { LearntNotice } from './notice.ts';
import { learnTokens, sessionRequests } from './session.ts';
import { tryFetch } from './try-fetch.ts';

const PAGES_CHECKED = 3;

/** Gives null where the site does not answer as a recipe says. */
async function unlessMismatch<T>(work: () => Promise<T | null>): Promise<T | null> {
  return work().catch((error: unknown) => {
    if (error instanceof RecipeMismatchError) return null;
    throw error;
  });
}

const prepare = (visit: SiteAccess, recipe: HttpRecipe) =>
  unlessMismatch(() => prepareRecipe(recipe, (request) => visit.fetch(request), visit.cookies));

type Fetched = Pick<Exchange, 'request' | 'reply'>;

function read(visit: SiteAccess, recipe: HttpRecipe, request: PageRequest, pageNumber = 1, seen?: Fetched['reply']) {
  return unlessMismatch(async (): Promise<(ListPage & Fetched) | null> => {
    const reply = seen ?? (await tryFetch(visit, request));
    return reply && { ...readListPage(recipe, { request, reply, pageNumber, now: new Date() }), request, reply };
  });
}

/** Most rows will do, since a notice may have been added meanwhile. */
export function holdsRows(rows: Row[], expected: Row[]): boolean {
  const titles = new Set(rows.filter((row) => row.url ?? row.request).map(({ title }) => title));
  return expected.filter(({ title }) => titles.has(title)).length >= expected.length * 0.6;
}

const holds = <Page extends ListPage>(page: Page | null, expected: Row[]): page is Page =>
  page !== null && holdsRows(page.rows, expected);

/** Null where the site turns the recipe down. */
export async function firstRowsOf(visit: SiteAccess, stored: HttpRecipe): Promise<Row[] | null> {
  const recipe = await prepare(visit, stored);
  return (recipe && (await read(visit, recipe, pageRequest(recipe, 1, new Date()))))?.rows ?? null;
}

/**
 * The pages that the browser saw, as plain HTTP gives them, or null if it does not. A request that is the browser's own,
 * word for word, need not be sent, except for the last: that one shows that the site answers it twice.
 */
async function check(visit: SiteAccess, stored: HttpRecipe, pages: SeenPage[]): Promise<Fetched[] | null> {
  const recipe = await prepare(visit, stored);
  if (!recipe) return null;
  const fetched: Fetched[] = [];
  let request: PageRequest | null = pageRequest(recipe, 1, new Date());

  for (const [index, { rows, exchange }] of pages.entries()) {
    if (index >= PAGES_CHECKED && !countsPages(recipe)) break;
    if (index >= PAGES_CHECKED) request = pageRequest(recipe, index + 1, new Date());
    if (!request) return null;
    const isLast = index === pages.length - 1;
    const isSeen: boolean = !isLast && hasPaging(recipe) && requestGist(request) === requestGist(exchange.request);
    if (index >= PAGES_CHECKED && !isLast && !isSeen) continue;
    const page = await read(visit, recipe, request, index + 1, isSeen ? exchange.reply : undefined);
    if (!holds(page, rows)) return null;
    fetched.push(page);
    request = page.next;
  }
  return fetched;
}

async function worksWithoutCookies(visit: SiteAccess, recipe: HttpRecipe, pages: SeenPage[]): Promise<boolean> {
  const pageNumber = recipe.first && hasPaging(recipe) ? 2 : 1;
  const request = pageRequest(recipe, pageNumber, new Date());
  if (!(await visit.cookies.getCookieString(request.url))) return true;
  const page = await read(visit, recipe, { ...request, headers: { ...request.headers, cookie: '' } }, pageNumber);
  return holds(page, pages[pageNumber - 1]!.rows);
}

/** The first recipe that explains the pages seen in the browser and passes its check over plain HTTP. */
export async function findHttpRecipe(
  visit: SiteAccess,
  url: string,
  shown: ShownList[],
  notice: LearntNotice,
): Promise<HttpRecipe | null> {
  const pages = shown.flatMap(({ exchange, rows }) => (exchange ? [{ exchange, rows }] : []));
  const { route, rule } = notice;
  if (!route || pages.length < shown.length) return null;
  const { base, screen } = shown.at(-1)!;
  const { exchange, rows } = pages.at(-1)!;
  if (hidesToday(exchange.request, new Date())) return null;
  const earlier = screen.exchanges.filter((each, index) => index < screen.exchanges.indexOf(exchange));
  const addTokens = await learnTokens(
    visit,
    pages.map((page) => page.exchange),
    earlier,
    route.request,
    notice.earlier,
  );

  const recipeOf = ({ first, request, variables }: DerivedPaging): HttpRecipe =>
    addTokens({
      version: 1,
      mode: 'http',
      page: url,
      ...(exchange.kind !== 'document' && { base: base.split('#')[0] }),
      ...(first && { first }),
      request,
      variables,
      ...(rule && { rows: rule }),
      ...((route.url ?? route.request ?? route.inRow) && { notice: route }),
    });

  async function pagingOfOnlyPage(): Promise<DerivedPaging[]> {
    const draft = draftOf(exchange, new Date());
    const prepared = exchange.kind !== 'document' && (await prepare(visit, recipeOf(draft)));
    if (!prepared) return [draft];
    const probe = async (changed: DerivedPaging) => {
      const recipe = { ...recipeOf(changed), variables: prepared.variables };
      const page = await read(visit, recipe, pageRequest(recipe, 1, new Date()), 2);
      return page && page.rows.map(({ title }) => title);
    };
    return [
      await pagingOfSinglePage(
        draft,
        rows.map(({ title }) => title),
        probe,
      ),
    ];
  }

  for (const paging of pages.length > 1 ? pagingsOf(pages, new Date()) : await pagingOfOnlyPage()) {
    const recipe = recipeOf(paging);
    const fetched = await check(visit, recipe, pages);
    if (!fetched) continue;
    if (recipe.prepare) return recipe;
    if (!(await worksWithoutCookies(visit, recipe, pages))) return { ...recipe, prepare: sessionRequests(earlier) };
    for (const { request, reply } of fetched) visit.spare?.(request, reply as SiteReply);
    return recipe;
  }
  return null;
}

/** A recipe that only looks, over plain HTTP, whether an empty list has got rows. */
export async function watchEmptyList(
  visit: SiteAccess,
  url: string,
  { screen, seen }: EmptyList,
): Promise<HttpRecipe | null> {
  const exchange = screen.exchanges.slice(seen).findLast(({ kind, reply }) => {
    const analysis = kind === 'data' && analysePage(reply, { expected: 'list' });
    return analysis && analysis.label === 'list' && analysis.rows.length === 0;
  });
  if (!exchange) return null;
  const addTokens = await learnTokens(visit, [exchange], screen.exchanges.slice(0, screen.exchanges.indexOf(exchange)));
  const recipe = addTokens({ version: 1, mode: 'http', page: url, ...draftOf(exchange, new Date()), awaitsRows: true });
  return (await check(visit, recipe, [{ exchange, rows: [] }])) ? recipe : null;
}
