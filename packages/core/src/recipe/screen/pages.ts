import { ancestorsOf, changedSpots, isWithin, sameEndpoint, shapeOf, type Screen } from '../observed.ts';
import { holderOf, shownLists, type ShownList } from './shown-list.ts';

const fromSameEndpoint = ({ exchange }: ShownList, { exchange: other }: ShownList): boolean =>
  exchange !== null && other !== null && sameEndpoint(exchange.request, other.request);

/** A list with the other replies that fill its block, top to bottom. A page may load several to fill the window. */
function inOrderShown(main: ShownList | undefined, lists: ShownList[]): ShownList[] {
  if (!main) return [];
  const pages = [main];
  for (const list of lists.filter((other) => fromSameEndpoint(other, main))) {
    const taken = pages.flatMap(({ shown }) => shown.map(({ spot }) => spot));
    const isInBlock =
      holderOf(list) === holderOf(main) && shapeOf(list.shown[0].spot.path) === shapeOf(main.shown[0].spot.path);
    const isApart = list.shown.every(({ spot }) => !taken.includes(spot));
    if (isInBlock && isApart && !pages.some(({ exchange }) => exchange === list.exchange)) pages.push(list);
  }
  const place = ({ shown }: ShownList) => main.screen.spots.indexOf(shown[0].spot);
  return pages.sort((a, b) => place(a) - place(b));
}

/** The pages of a screen's main list. With `before`, only those that a press has brought. */
export function pagesOn(screen: Screen, before?: Screen): ShownList[] {
  const lists = shownLists(screen, before ? changedSpots(screen.spots, before.spots) : screen.spots);
  return inOrderShown(lists[0], lists);
}

/** The pages that a screen showed in the place where the next one then appeared. */
export function pagesBefore(screen: Screen, next: ShownList): ShownList[] {
  for (const ancestor of ancestorsOf(next.shown[0].spot.path)) {
    const spots = screen.spots.filter(({ path }) => isWithin(path, ancestor));
    const lists = shownLists(screen, spots).filter(({ shown, rows }) => shown.length >= (rows.length > 2 ? 3 : 2));
    const [best] = lists;
    if (!best) continue;
    const main = lists.find((list) => fromSameEndpoint(list, next) && list.shown.length >= best.shown.length);
    return inOrderShown(main ?? best, lists);
  }
  return [];
}
