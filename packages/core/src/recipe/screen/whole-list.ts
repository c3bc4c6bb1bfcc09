import { isSamePage } from '../../structure/identity.ts';
import { subjectOfTitle } from '../../structure/subject.ts';
import { shapeOf, type Screen } from '../observed.ts';
import { mayLeave, nextControls } from './controls.ts';
import { analysisOf } from './feeds.ts';
import { holderOf, shownLists, type ShownList } from './shown-list.ts';

/** How many blocks of rows are built like a list's own, itself included. */
function countPanels(screen: Screen, main: ShownList): number {
  const holders = shownLists(screen)
    .filter(({ shown }) => shown.length >= 2 && !shown[0].spot.aside)
    .map(holderOf);
  return new Set(holders.filter((path) => shapeOf(path) === shapeOf(holderOf(main)))).size;
}

/**
 * Whether rows that have no next page are a column, rather than a panel of a front page or the margin of an article.
 * `leadsOn` says whether the page has columns elsewhere, where a panel's rows will be found in full.
 */
export function isWholeList(list: ShownList, leadsOn: boolean): boolean {
  const { screen, shown } = list;
  const top = screen.frames[0]!;
  if (!shown.some(({ row }) => row.date ?? subjectOfTitle(row.title) === 'tender')) return false;
  const isRoot = isSamePage(top.url.replace(/#\/(?:home|index)?$/, ''), new URL('/', top.url).href);
  const hasPager = nextControls(screen, 1).some((spot) => !mayLeave(spot) && (!isRoot || /\p{L}/u.test(spot.text)));
  if (hasPager) return true;
  if (analysisOf(top).label === 'detail' && shown[0].spot.aside) return false;

  const mores = screen.spots.filter((spot) => spot.visible && mayLeave(spot)).length;
  const panels = countPanels(screen, list);
  if (isRoot && (leadsOn || mores > 0)) return false;
  return !leadsOn || panels < 2 || (panels === 2 && mores < 2);
}
