import type { PageRequest } from '@bidmine/core/page';
import { analysisOf, longerRanges, pagesOn, rangeOf, recipeKey, type Screen } from '@bidmine/core/recipe';

import { blankAnalysis, isSamePage, subjectOfTopic, type Link, type PageAnalysis } from '@bidmine/core/structure';
import type { SiteReply } from '../../fetch/fetcher.ts';
import { RefusedError } from '../errors.ts';
import type { Tab } from '../tab.ts';
import type { Discovery, FoundList, SiteAccess } from '../types.ts';
import { watchEmptyList } from './http-recipe.ts';
import { exploreMenus, type EmptyList } from './menus.ts';
import { learnShownList } from './list.ts';

/** What the frames of a screen show together. The frame with a list or an article speaks for the page. */
function analyseScreen({ frames }: Screen): PageAnalysis {
  const analyses = frames.map(analysisOf);
  const [top = blankAnalysis('other')] = analyses;
  const framed = analyses.find(({ label }) => label === 'list' || label === 'detail');
  const main = top.label === 'home' ? top : (framed ?? top);
  const links = analyses.flatMap((analysis) => analysis.links).filter(({ kind }) => kind !== 'frame');
  return { ...main, title: top.title ?? main.title, topic: top.topic ?? main.topic, links, needsBrowser: null };
}

const distinct = (links: Link[]): Link[] =>
  [...new Map(links.toReversed().map((link) => [link.url, link])).values()].reverse();

/** A list may be empty only in the few days that its script asks for. If not, it is watched for its first rows. */
async function learnEmptyList(tab: Tab, visit: SiteAccess, url: string, list: EmptyList) {
  const recipe = await watchEmptyList(visit, url, list);
  const range = recipe && rangeOf(recipe);
  for (const days of range === null ? [] : longerRanges(range, 0)) {
    const learnt = await tab.withRangesOf(days, () => learnShownList(tab, visit, url, list, false));
    if (learnt?.recipe.mode === 'http') return learnt;
  }
  return recipe && { subject: 'unknown' as const, recipe };
}

async function study(tab: Tab, url: string, visit: SiteAccess, fetched?: SiteReply): Promise<Discovery> {
  const screen = await tab.openFetched(url, fetched, (shown) => pagesOn(shown).length > 0);
  const analysis = analyseScreen(screen);
  // A table's headings are a notice's labels too, so rows in the middle of the page overrule them.
  const hasRows = pagesOn(screen).some(({ shown: [{ row, spot }] }) => row.date && !spot.aside);
  if (analysis.label === 'detail' && analysis.noticeSigns >= 3 && !hasRows) return { analysis, lists: [] };
  const opening = tab.network.step;

  const { links, lists: offered, empty } = await exploreMenus(tab, url, screen);
  const allLinks = distinct([...analysis.links, ...links]);
  const leadsOn =
    offered.some(({ moves }) => moves.length > 0) ||
    allLinks.some(
      (link) => link.kind === 'column' && !isSamePage(link.url, url) && link.url.startsWith(new URL(url).origin),
    );
  const lists = new Map<string, FoundList>();
  let isList = false;
  for (const list of offered) {
    if (subjectOfTopic(list.topic) === 'other' && list.moves.length > 0) continue;
    const topic = list.topic ?? analysis.topic;
    const learnt = await learnShownList(tab, visit, url, { ...list, topic }, leadsOn);
    if (!learnt || lists.has(recipeKey(learnt.recipe))) continue;
    lists.set(recipeKey(learnt.recipe), { url, topic, ...learnt });
    isList ||= list.moves.length === 0;
  }

  const isBare = analysis.rows.length === 0 && analysis.label !== 'home' && links.length === 0;
  if (lists.size === 0 && isBare) tab.throwIfTurnedDown(opening);
  const showsRows = offered[0]?.moves.length === 0 && pagesOn(screen).length > 0;
  if (!showsRows && !isList && isBare) empty.unshift({ moves: [], topic: analysis.topic, screen, seen: 0 });
  const learntTopics = [...lists.values()].map(({ topic }) => topic);
  for (const list of empty.filter(({ topic }) => !topic || !learntTopics.includes(topic))) {
    const learnt = await learnEmptyList(tab, visit, url, list);
    if (learnt && !lists.has(recipeKey(learnt.recipe)))
      lists.set(recipeKey(learnt.recipe), { url, topic: list.topic, ...learnt });
  }

  const label = isList
    ? 'list'
    : showsRows || (analysis.label === 'shell' && links.length > 0)
      ? 'home'
      : analysis.label;
  return { analysis: { ...analysis, label, links: allLinks }, lists: [...lists.values()] };
}

export async function discover(tab: Tab, url: string, visit: SiteAccess, fetched?: SiteReply): Promise<Discovery> {
  const fetch = (request: PageRequest) => {
    // A recipe's check may get a new token, which ends the one in the browser's copy of the same reply.
    tab.network.forget(request);
    return visit.fetch(request);
  };
  try {
    return await study(tab, url, { ...visit, fetch }, fetched);
  } catch (error) {
    if (error instanceof RefusedError)
      return { analysis: { ...blankAnalysis('blocked'), refusal: error.refusal }, lists: [] };
    throw error;
  }
}
