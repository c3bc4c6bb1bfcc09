import { routeRow } from '@bidmine/core/recipe/notice';
import { changedSpots, type Screen } from '@bidmine/core/recipe/observed';
import { RecipeMismatchError, type BrowserRecipe, type Recipe } from '@bidmine/core/recipe/schema';
import { labelOf, menuItems } from '@bidmine/core/recipe/screen/controls';
import { freshList, shownLists, type ShownList } from '@bidmine/core/recipe/screen/shown-list';
import type { Row } from '@bidmine/core/structure/types';
import { linkOfRow, rowPresser } from './rows.ts';
import type { Move, Tab } from './tab.ts';
import { turnPage } from './turn-page.ts';
import type { OnPage } from './types.ts';

/** Opens a list's page and presses its tabs. */
async function reachList(tab: Tab, url: string, labels: string[]): Promise<{ list?: ShownList; moves: Move[] }> {
  await tab.open(url);
  let screen: Screen = await tab.look();
  if (shownLists(screen).length === 0) screen = await tab.waitLonger().then(() => tab.look());
  let list = shownLists(screen)[0];
  const moves: Move[] = [];
  for (const label of labels) {
    const items = menuItems(screen).filter(({ spot }) => labelOf(spot) === label);
    const item = items.find(({ spot }) => spot.visible) ?? items[0];
    if (!item) throw new RecipeMismatchError(`The page no longer has "${label}" to press.`);
    const before = screen;
    await tab.make(item.spot);
    screen = await tab.look();
    moves.push(item.spot);
    if (changedSpots(before.spots, screen.spots).length > 0 || !list) list = freshList(screen, before);
  }
  if (!list) tab.throwIfTurnedDown();
  return { list, moves };
}

export async function walk(tab: Tab, url: string, recipe: Recipe, onPage: OnPage): Promise<void> {
  if (recipe.mode !== 'browser') throw new RecipeMismatchError('This list is read over plain HTTP.');
  const { list: first, moves } = await reachList(tab, url, recipe.press);
  if (!first) return;

  for (let list = first, pageNumber = 1; ; pageNumber++) {
    const presser = rowPresser(tab, list, () => tab.open(url, moves, true));
    const rows: Row[] = [];
    for (const index of list.shown.keys()) rows.push(await rowAt(list, index, recipe, presser));
    if (!(await onPage(rows, pageNumber))) return;
    await presser.restore();
    const turn = await turnPage(tab, list.screen, pageNumber);
    if (!turn) return;
    moves.push(turn.move);
    list = turn.list;
  }
}

async function rowAt(
  list: ShownList,
  index: number,
  recipe: BrowserRecipe,
  presser: ReturnType<typeof rowPresser>,
): Promise<Row> {
  const { row } = list.shown[index]!;
  const routed = routeRow({ ...row, url: recipe.pressRows ? null : linkOfRow(list, index) }, recipe.notice);
  if (routed.url || routed.request) return routed;
  const { url, exchanges } = await presser.peek(index);
  const request = exchanges.findLast(({ kind }) => kind !== 'script')?.request;
  return url ? routeRow({ ...row, url }, recipe.notice) : { ...routed, ...(request && { request }) };
}
