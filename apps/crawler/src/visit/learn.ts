import { DAY_MS } from '@bidmine/core/china-time';
import { hidesLists, mayDrawRows, mayPageByApi, mayReadFragment, widerView } from '@bidmine/core/recipe';
import type { Sql } from '@bidmine/store/database';
import { finishPage, recordYield, voteOnNode, type ClaimedPage } from '@bidmine/store/frontier';
import {
  addRecipeList,
  isLearningAsked,
  markLearnt,
  recordFault,
  recordReading,
  retireRecipes,
  watchList,
  type List,
} from '@bidmine/store/lists';
import { clearWarnings, raiseWarning } from '@bidmine/store/sites';
import { NoBrowserError, RefusedError } from '../browser/errors.ts';
import type { Discovery, FoundList } from '../browser/types.ts';
import { leadsSomewhere } from '../lists/take-rows.ts';

import { followLinks, isView } from './links.ts';
import { holdingSession } from './site-session.ts';
import { changeFrontier, type Seen, type Visit } from './visit.ts';
import { isNarrowed, widenPlainly } from './wider-list.ts';

/** How often a page that needs scripts is opened again, to find lists added since. */
const RESTUDY_MS = 7 * DAY_MS;

type TakePlainly = (sql: Sql, seen: Seen) => Promise<void>;

export function needsLearning(page: ClaimedPage, { response, analysis }: Seen, known?: List): boolean {
  if (page.walk?.kind === 'learn' || known?.kind === 'source') return true;
  const isOtherList = analysis.subject === 'other' && analysis.rows.length > 0 && page.site.settings.subject !== 'any';
  const isFirstLook = !known || (!known.learntAt && page.walk?.kind === 'review');
  const isPromising = page.role === 'start' || page.subject === 'tender';
  if (isFirstLook && isPromising && mayDrawRows(response, analysis)) return true;
  if (isOtherList && page.role !== 'start') return false;
  // A list that is at fault for want of a browser stays so until there is one.
  const isStillOwed = known?.fault && isPartShown(page, { response, analysis });
  // A filter's view is narrow on purpose, and is widened only once it has proved to be a list of its own.
  const isToWiden = () => (known || !isView(page)) && isNarrowed(page, { response, analysis });
  if (!known?.learntAt && (isStillOwed || isToWiden())) return true;
  if (isFirstLook && mayReadFragment(response, page.url)) return true;
  if (!analysis.needsBrowser)
    return isFirstLook && (hidesLists(response, analysis) || mayPageByApi(response, analysis));
  if (!known?.learntAt) return true;
  // A plain list that has turned into a shell is opened at once; anything else waits for a review.
  const isLost = known.hadRows && !known.fault && !analysis.rows.some(leadsSomewhere);
  return isLost || (page.walk?.kind === 'review' && Date.now() - known.learntAt.getTime() > RESTUDY_MS);
}

/** The page itself is no longer read; the lists learnt from it are. */
async function keepAsSource(sql: Sql, page: ClaimedPage, { analysis, lists }: Discovery): Promise<void> {
  await followLinks(sql, page, analysis.links, lists.length > 0);
  const isPromising = page.role === 'start' || page.subject === 'tender' || page.walk?.kind === 'learn';
  if (lists.length > 0 || isPromising) {
    await watchList(sql, page.site.id, page.id, {
      kind: 'source',
      topic: analysis.topic ?? page.title,
      subject: 'unknown',
    });
    // A tender list that showed no rows gives nothing to learn from yet, and is looked at again sooner.
    const isEmptyList = lists.length === 0 && analysis.label !== 'home';
    const intervalSeconds = isEmptyList ? Math.max(page.site.settings.refreshMaxSeconds, 3600) : RESTUDY_MS / 1000;
    await recordReading(sql, page.id, { hasRows: false, hasNewRows: false, recentRows: 0, intervalSeconds });
  }
  if (page.label === null) await recordYield(sql, page.node.id, lists.length > 0);
  await voteOnNode(sql, page, { ...analysis, topic: analysis.topic ?? page.title });
  await finishPage(sql, page, { label: analysis.label });
}

/** Whether a page that has rows surely keeps others behind a period, a tab or a fragment. */
function isPartShown(page: ClaimedPage, { response, analysis }: Seen): boolean {
  if (!analysis.rows.some(leadsSomewhere)) return false;
  return (
    widerView(response, new Date())?.isSure === true ||
    hidesLists(response, analysis) ||
    mayReadFragment(response, page.url)
  );
}

/** Takes what plain HTTP shows, and says what is needed for the rest. */
async function doWithoutBrowser(visit: Visit, seen: Seen, takePlainly: TakePlainly, error: NoBrowserError) {
  const { page } = visit;
  await changeFrontier(visit, async (sql) => {
    await takePlainly(sql, seen);
    await raiseWarning(sql, page.site.id, { kind: 'browser', subject: page.site.host, message: error.message });
    const isBlank = !seen.analysis.rows.some(leadsSomewhere) && seen.analysis.label !== 'home';
    if (isBlank && (page.role === 'start' || page.subject === 'tender' || seen.analysis.label === 'list')) {
      await watchList(sql, page.site.id, page.id, { kind: 'source', topic: page.title, subject: 'unknown' });
      await recordFault(sql, page.id, 'broken', error.message);
    } else if (isPartShown(page, seen)) {
      await recordFault(sql, page.id, 'broken', `Only a part of its notices shows without scripts. ${error.message}`);
    }
  });
}

function isWorthKeeping({ walk, site }: ClaimedPage, { recipe, subject }: FoundList): boolean {
  if (subject === 'other' && site.settings.subject !== 'any') return false;
  // A list that has lost its rows must stay at fault, and not be replaced by a recipe that expects none.
  return recipe.mode === 'browser' || !recipe.awaitsRows || walk?.kind !== 'learn';
}

/** Opens a page in the browser, and stores a recipe for each list found there. */
export async function learnPage(visit: Visit, seen: Seen, takePlainly: TakePlainly): Promise<void> {
  const { page, browser, deployment } = visit;
  const isDoubted = await isLearningAsked(deployment.pool, page.site.id, page.url);
  const widening = isDoubted || hidesLists(seen.response, seen.analysis) ? null : await widenPlainly(visit, seen);
  let discovery: Discovery;
  try {
    const isFirstTry = page.attempts === 1 && !page.walk && !page.request;
    const fetched = isFirstTry ? seen.response : undefined;
    discovery =
      widening ??
      (await holdingSession(page.site.id, () => browser.discover(page.url, { ...visit, isDoubted }, fetched)));
  } catch (error) {
    if (error instanceof NoBrowserError) return doWithoutBrowser(visit, seen, takePlainly, error);
    throw error;
  }
  if (discovery.analysis.refusal) throw new RefusedError(discovery.analysis.refusal);

  const lists = discovery.lists.filter((list) => isWorthKeeping(page, list));
  await changeFrontier(visit, async (sql) => {
    const ids: number[] = [];
    for (const list of lists) ids.push(await addRecipeList(sql, page.site.id, list, page.id));
    if (ids.length > 0) await retireRecipes(sql, page.site.id, page.url, ids);
    const { label, rows, needsBrowser } = seen.analysis;
    if (
      label === 'home' ||
      widening?.isBeside ||
      (lists.length === 0 && (!needsBrowser || rows.some(leadsSomewhere)))
    ) {
      const links = [...seen.analysis.links, ...discovery.analysis.links];
      await takePlainly(sql, { ...seen, analysis: { ...seen.analysis, links } });
    } else {
      await keepAsSource(sql, page, { ...discovery, lists });
    }
    await markLearnt(sql, page.id);
    if (!widening) await clearWarnings(sql, page.site.id, ['browser'], page.site.host);
  });
}
