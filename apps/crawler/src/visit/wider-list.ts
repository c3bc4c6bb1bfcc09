import { daysOfPeriod, rangedRecipe, widerView } from '@bidmine/core/recipe';
import { analysePage, subjectOfList, type PageAnalysis } from '@bidmine/core/structure';
import type { ClaimedPage } from '@bidmine/store/frontier';
import { holdsRows } from '../browser/learn/http-recipe.ts';
import { tryFetch } from '../browser/learn/try-fetch.ts';
import type { Discovery, FoundList } from '../browser/types.ts';
import { leadsSomewhere } from '../lists/take-rows.ts';
import type { Seen, Visit } from './visit.ts';

/** A list whose own address asks for the last few days: by a number, or by the dates of the day it was found. */
function recipeOfAddress({ url, site }: ClaimedPage) {
  const days = [new Date(), new Date(`${site.addedOn}T12:00+08:00`)];
  return days.map((day) => rangedRecipe(url, { url }, day)).find(({ isRecent }) => isRecent)?.recipe;
}

const mayBeList = ({ label }: PageAnalysis): boolean => label === 'list' || label === 'other';

/** Whether a list that comes as HTML may show only a short period. */
export const isNarrowed = (page: ClaimedPage, { response, analysis }: Seen): boolean =>
  mayBeList(analysis) && (widerView(response, new Date()) !== null || recipeOfAddress(page) !== undefined);

/** `isBeside`: the page's own list may reach further, so both are read. */
export type Widening = Discovery & { isBeside: boolean };

/** The recipe for a narrowed list's longest period, where a link or a form gives it. Null if it takes a browser. */
export async function widenPlainly(visit: Visit, { response, analysis }: Seen): Promise<Widening | null> {
  const { page } = visit;
  if (!mayBeList(analysis) || analysis.needsBrowser) return null;
  const links = analysis.links.filter(({ text }) => (daysOfPeriod(text) ?? Infinity) === Infinity);
  const found = (recipe: FoundList['recipe'], { rows }: PageAnalysis, isBeside = false): Widening => {
    const topic = analysis.topic ?? page.title;
    const subject = subjectOfList(
      topic,
      rows.map(({ title }) => title),
    );
    return {
      analysis: { ...analysis, label: 'list', links },
      lists: [{ url: page.url, topic, subject, recipe }],
      isBeside,
    };
  };

  const view = widerView(response, new Date());
  if (!view) {
    const recipe = recipeOfAddress(page);
    return recipe && analysis.label === 'list' ? found(recipe, analysis) : null;
  }
  const reply = view.request && (await tryFetch(visit, view.request));
  if (!view.request || !reply) return null;
  const wider = analysePage(reply, { expected: 'list', request: view.request });
  const rows = wider.rows.filter(leadsSomewhere);
  if (rows.length === 0 || wider.needsBrowser || !holdsRows(rows, analysis.rows)) return null;

  const showsMore = rows.length > analysis.rows.length || (wider.next !== null && analysis.next === null);
  // A form that only scripts read gives the same page whatever is sent.
  if (!showsMore && widerView(reply, new Date())?.isSure) return null;
  const isAllAlready = view.days === Infinity && !showsMore && (analysis.stated.rows ?? NaN) === wider.stated.rows;
  if (isAllAlready) return { analysis, lists: [], isBeside: true };
  const { recipe } = rangedRecipe(page.url, view.request, new Date());
  const isLimited = view.days < Infinity;
  const isBeside = isLimited && !view.isSure && !showsMore;
  return found({ ...recipe, ...(isLimited && !isBeside && { reach: view.days }) }, wider, isBeside);
}
