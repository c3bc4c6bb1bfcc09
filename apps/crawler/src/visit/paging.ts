import type { PageRequest } from '@bidmine/core/page';
import {
  countsPages,
  pageRequest,
  prepareRecipe,
  readListPage,
  RecipeMismatchError,
  type HttpRecipe,
  type Recipe,
} from '@bidmine/core/recipe';
import { addressShape, isStageName, subjectOfList, type Link, type Row } from '@bidmine/core/structure';
import type { Sql } from '@bidmine/store/database';
import { dropPage, finishPage, voteOnNode, type Walk } from '@bidmine/store/frontier';
import { askForLearning, readList, seenRows, watchList, type List } from '@bidmine/store/lists';
import { RefusedError } from '../browser/errors.ts';
import { FetchFailure, requireLegible } from '../fetch/failures.ts';
import { failList, SUDDENLY_EMPTY } from '../lists/faults.ts';
import { beginReading, noteStep, type ListReading } from '../lists/ledger.ts';
import {
  endAtStep,
  isSparePage,
  losePage,
  takeListPage,
  takeStep,
  type PageOfRows,
  type ReadingStep,
} from '../lists/take-page.ts';
import { leadsSomewhere, rowKey } from '../lists/take-rows.ts';
import { recognisePage, recogniseRows } from '../recognition/rows.ts';
import { followLinks } from './links.ts';
import { daysWantedBy } from './ranges.ts';
import { fetchInList, holdingSession } from './site-session.ts';
import { changeFrontier, examine, refuseIfWalled, requestOf, type Visit } from './visit.ts';

async function fetchByRecipe(
  visit: Visit,
  recipe: Recipe,
  request: PageRequest,
  pageNumber: number,
): Promise<PageOfRows> {
  const reply = await visit.fetch(request);
  // A reply with rows is no block page, so only one without is examined.
  let page: PageOfRows | undefined;
  try {
    if (reply.status < 300) page = readListPage(recipe, { request, reply, pageNumber, now: new Date() });
  } finally {
    if (!page?.rows.length) refuseIfWalled(examine(reply, { request }));
  }
  requireLegible(reply);
  return { ...page!, rows: await recogniseRows(visit, page!.rows) };
}

/** Gets the tokens that a recipe needs, and reads one page with them. */
function openSession(visit: Visit, stored: HttpRecipe, pageNumber: number): Promise<PageOfRows & { recipe: Recipe }> {
  const read = async () => {
    const recipe = await prepareRecipe(stored, (request) => visit.fetch(request), visit.cookies);
    return { ...(await fetchByRecipe(visit, recipe, pageRequest(recipe, pageNumber, new Date()), pageNumber)), recipe };
  };
  return stored.prepare ? holdingSession(visit.page.site.id, read) : read();
}

/** Judges a recipe's list by its first rows, which the browser's findings did not include. */
function withSubject(sql: Sql, { page }: Visit, list: List, rows: Row[]): Promise<List> {
  const isAny = page.site.settings.subject === 'any';
  const subject = isAny
    ? 'unknown'
    : subjectOfList(
        list.topic,
        rows.map(({ title }) => title),
      );
  return watchList(sql, page.site.id, list.id, { kind: 'list', topic: list.topic, subject });
}

/** A well-formed empty reply can mean a changed parameter. */
async function reportEmpty(sql: Sql, { page }: Visit, list: List): Promise<void> {
  await failList(sql, page.site.id, list, { fault: 'silent', reason: SUDDENLY_EMPTY, mayHaveMoved: true });
  await askForLearning(sql, page.site.id, list);
}

/** A list learnt when it had one page may show no way to a second. That matters once page 1 is all new rows. */
async function isOutgrown(sql: Sql, list: List, { rows, next }: PageOfRows): Promise<boolean> {
  return (
    !next &&
    list.hadRows &&
    (await seenRows(sql, list.id, rows.filter(leadsSomewhere).slice(-1).map(rowKey))).size === 0
  );
}

/** Reads the first page of a list that has a recipe for plain HTTP. */
async function visitByRecipe(visit: Visit, known: List, stored: HttpRecipe): Promise<void> {
  const { page } = visit;
  const { recipe, ...found } = await openSession(visit, stored, 1);
  await changeFrontier(visit, async (sql) => {
    if (found.rows.length === 0 && known.hadRows) {
      await reportEmpty(sql, visit, known);
    } else {
      if (await isOutgrown(sql, known, found)) await askForLearning(sql, page.site.id, known);
      const list = await withSubject(sql, visit, known, found.rows);
      const reading = await beginReading(sql, { site: page.site, list, asked: page.walk }, found.stated ?? {});
      await takeListPage(sql, { ...reading, walk: { ...reading.walk, recipe } }, found, page.id);
    }
    await finishPage(sql, page, { label: 'list' });
  });
}

/** Reads a whole list in the browser. A reading that breaks off is left open, so the next one is a recheck. */
async function visitInBrowser(visit: Visit, known: List, recipe: Recipe): Promise<void> {
  const { page, browser } = visit;
  let last: ReadingStep | undefined;
  await browser.walk(known.url, recipe, { ...visit, daysWanted: daysWantedBy(page.site) }, async (shown, _, stated) => {
    if (!last && shown.length === 0) return false;
    const rows = await recogniseRows({ ...visit, isInBrowser: true }, shown, last?.reading.walk);
    last = await changeFrontier(visit, async (sql) => {
      const list = last ? known : await withSubject(sql, visit, known, rows);
      const reading = last?.reading ?? (await beginReading(sql, { site: page.site, list, asked: page.walk }, stated));
      const step = await takeStep(sql, reading, { rows, stated }, true);
      await noteStep(sql, step.reading, step.account, null);
      return step;
    });
    return last.go === 'on';
  });
  await changeFrontier(visit, async (sql) => {
    if (!last) await reportEmpty(sql, visit, known);
    else await endAtStep(sql, last.go === 'on' ? { ...last, go: 'ended', hasNext: false } : last);
    await finishPage(sql, page, { label: 'list' });
  });
}

export const visitRecipeList = (visit: Visit, list: List, recipe: Recipe): Promise<void> =>
  recipe.mode === 'http' ? visitByRecipe(visit, list, recipe) : visitInBrowser(visit, list, recipe);

/** A later page's `recipe` holds the tokens of its reading, if they have had to be renewed. */
type LaterPage = PageOfRows & { recipe?: Recipe; isShapeless?: boolean; links?: Link[] };

/** A refresh that has reached known rows loses nothing if the list seems to end. */
const isCaughtUp = (walk: Walk | null): boolean => walk?.kind === 'refresh' && walk.metKnownRow === true;

async function fetchLaterByRecipe(visit: Visit, list: List, recipe: Recipe, pageNumber: number): Promise<LaterPage> {
  const stored = list.recipe;
  const canRenew = stored?.mode === 'http' && stored.prepare !== undefined && countsPages(stored);
  const reading = fetchByRecipe(visit, recipe, requestOf(visit.page), pageNumber);
  if (!canRenew) return reading;
  const found = await reading.catch((error: unknown) => {
    if (error instanceof RefusedError && error.refusal.kind !== 'restricted') throw error;
    return undefined;
  });
  if (found && isCaughtUp(visit.page.walk)) return found;
  // A token may have run out, or given way to another list's, since the reading began.
  return found?.rows.length ? found : openSession(visit, stored, pageNumber);
}

async function fetchLaterPage(visit: Visit, list: List, walk: Walk): Promise<LaterPage> {
  const { recipe, pageNumber = 2 } = walk;
  if (recipe) {
    const found = await fetchLaterByRecipe(visit, list, recipe, pageNumber).catch((error: unknown) => {
      if (error instanceof RecipeMismatchError) return { rows: [], next: null, isShapeless: true };
      throw error;
    });
    // Past its last page, an API may answer in any shape. So may one in a moment's trouble, so it is asked twice.
    if (found.isShapeless && visit.page.attempts === 1 && !isCaughtUp(walk)) {
      throw new FetchFailure('passing', 'the reply has no place for rows');
    }
    return found;
  }
  const request = requestOf(visit.page);
  const response = await fetchInList(visit, list.url, request);
  const doubt = async (isDoubtful: boolean) => {
    if (isDoubtful && !list.learntAt)
      await changeFrontier(visit, (sql) => askForLearning(sql, visit.page.site.id, list));
  };
  await doubt(walk.isGuessed === true && response.status === 404);
  const seen = refuseIfWalled(examine(response, { request, expected: 'list', pageNumber }));
  const { analysis } = await recognisePage(visit, seen);
  const isNothingNew = analysis.rows.filter(leadsSomewhere).every((row) => walk.firstKeys?.includes(rowKey(row)));
  await doubt(
    walk.kind === 'backfill' && (analysis.needsBrowser !== null || (walk.isGuessed === true && isNothingNew)),
  );
  return analysis;
}

/** A row may link a project's other notices beside its own. The rest of a later page is as on the first. */
function otherNotices({ rows, links = [] }: LaterPage): Link[] {
  const shapes = new Set(rows.flatMap(({ url }) => (url ? addressShape(url) : [])));
  return links.filter(({ url, text }) => isStageName(text) && shapes.has(addressShape(url)));
}

/** Reads a later page of a list. If plain paging leads nowhere, the browser is asked how the site really pages. */
export async function visitLaterPage(visit: Visit, list: List, asked: ListReading['walk']): Promise<void> {
  const { page } = visit;
  const { recipe = asked.recipe, ...found } = await fetchLaterPage(visit, list, asked);
  const reading = { site: page.site, list, walk: { ...asked, recipe } };
  const keys = found.rows.filter(leadsSomewhere).map(rowKey);
  // An empty page may still have the pinned rows.
  const isEmpty = keys.length < asked.tally.firstSize / 2 && keys.every((key) => asked.firstKeys?.includes(key));
  await changeFrontier(visit, async (sql) => {
    // The list may have been retired, or learnt anew, while the page was fetched.
    const isWatched = (await readList(sql, list.id)) !== undefined;
    const lost = { id: page.id, request: requestOf(page) };
    if (isWatched && isEmpty) await losePage(sql, reading, lost, { kind: 'gone', reason: 'it shows no rows' });
    else if (isWatched) await takeListPage(sql, reading, found, page.id);
    const beside = isWatched ? otherNotices(found) : [];
    if (beside.length > 0) await followLinks(sql, { ...page, id: list.id }, beside, true);
    await voteOnNode(sql, page, { label: 'list', subject: list.subject, topic: list.topic });
    await (isSparePage(page) ? dropPage(sql, page.id) : finishPage(sql, page, { label: 'list' }));
  });
}
