import { analysePage, isSamePage, partsOf, requestKey } from '@bidmine/core/structure';
import { askForLearning, readList } from '@bidmine/store/lists';
import type { SiteReply } from '../fetch/fetcher.ts';
import { acceptReply, changeFrontier, examine, requestOf, type Seen, type Visit } from '../visit/visit.ts';
import { withHiddenFiles } from './downloads.ts';
import { reachBody, type Body } from './frames.ts';
import { withLaterPages } from './later-pages.ts';
import { contextOf, isStray, lookOf, promisesNotice } from './promise.ts';
import { fetchByLesson, getScripted, mayBeScripted } from './scripted.ts';

/** A row's body with the page round it, or the list that the row turned out to lead to. */
export type Got = { body: Body; outer: Seen } | { list: Seen };

/**
 * For a row that gave no notice. If a recipe made its request, the recipe may be out of date and is learnt again.
 * True if the row also has an address for people, which the browser can open instead.
 */
async function doubtRecipe(visit: Visit): Promise<boolean> {
  const { page, deployment } = visit;
  const list = page.parentId && !page.fingerprint ? await readList(deployment.pool, page.parentId) : undefined;
  if (!list?.recipe?.notice) return false;
  // Old rows are often dead links, which say nothing about the recipe.
  if (!page.backfill) await changeFrontier(visit, (sql) => askForLearning(sql, page.site.id, list));
  return list.recipe.notice.request !== undefined && page.url !== list.url;
}

/** Undefined when only the browser can show the notice. */
async function fetchPage(visit: Visit): Promise<Seen | undefined> {
  const request = requestOf(visit.page);
  const given = (text: string): SiteReply => {
    const contentType = 'application/json; charset=utf-8';
    const ascii = text.replace(/[^ -~]/g, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`);
    return { url: visit.page.url, status: 200, headers: {}, contentType, bytes: Buffer.from(ascii) };
  };
  const response = request.given ? given(request.given) : await visit.fetch(request);
  const analysis = analysePage(response, { ...contextOf(visit), request });
  const isTurnedDown = analysis.refusal
    ? analysis.refusal.kind === 'restricted'
    : analysis.label === 'other' && response.status < 500;
  return isTurnedDown && (await doubtRecipe(visit)) ? undefined : acceptReply({ response, analysis });
}

/**
 * A row may lead to a list, of a month's notices or a project's. But a site's home page, or the row's own list, is
 * what some sites show for a link that they do not know, and a heading above other reading is a notice with no body.
 */
function isListOfItsOwn(visit: Visit, { response, analysis }: Seen): boolean {
  const { page } = visit;
  const { label, rows, next } = analysis;
  if ((label !== 'list' && label !== 'home') || page.fingerprint || requestKey({ url: response.url }) !== page.key)
    return false;
  if (partsOf(response).parts.some(({ title }) => title) && next === null) return false;
  if (!promisesNotice(page) || isStray(page)) return true;
  if (label === 'home' || rows.some(({ url }) => url && isSamePage(url, page.url))) return false;
  const start = page.title?.slice(0, 8) ?? '';
  return next !== null || !lookOf(visit, response).heading || rows.every(({ title }) => title.includes(start));
}

/** Does all that a person would to see a row's notice, at the least cost. */
export async function getNotice(visit: Visit): Promise<Got> {
  const { page } = visit;
  const direct = page.request ? undefined : await fetchByLesson(visit);
  if (direct) return { body: direct, outer: direct };
  const outer = await fetchPage(visit);
  if (outer && isListOfItsOwn(visit, outer)) return { list: examine(outer.response) };

  // A request that was made for this row speaks for a text with no heading.
  const sent = outer && (await withLaterPages(visit, await reachBody(visit, outer, [], page.request !== null)));
  const isWorthMore = promisesNotice(page) || outer?.analysis.label === 'shell' || sent?.look.awaitsScript;
  const filed = sent && (isWorthMore || sent.analysis.noticeSigns > 1) ? await withHiddenFiles(visit, sent) : sent;
  if (outer && filed && !(isWorthMore && mayBeScripted(visit, outer, filed))) return { body: asNotice(filed), outer };
  const body = await getScripted(visit, page.request ? undefined : outer, filed);
  return isListOfItsOwn(visit, body)
    ? { list: examine(body.response) }
    : { body: asNotice(body), outer: outer ?? body };
}

/** A short notice among scripts may have been labelled as their shell. */
const asNotice = (body: Body): Body =>
  body.lack || body.analysis.label !== 'shell' ? body : { ...body, analysis: { ...body.analysis, label: 'detail' } };
