import { closest, contains, type Box, type Outline } from '../markup/outline.ts';
import { isClickable } from '../markup/targets.ts';
import { joinPieces, piecesOf, textOf } from '../markup/text.ts';
import { bareWords } from '../titles.ts';
import { words } from '../vocabulary.ts';

/** What a pager shows. */
export interface Controls {
  next: Box | null;
  /** Links and options by page number. */
  numbered: Map<number, Box>;
  /** Every control, to keep them out of the page's links. */
  all: Box[];
  current: number | undefined;
  pageCount: number | undefined;
  rowCount: number | undefined;
  /** The piece of text at which the pager stands, if there is one. */
  position: number | undefined;
}

const NEXT = words('next-page');
const OTHER = words('other-page');
const HOME = words('home');
const LOAD_MORE = words('load-more');
const PAGE_NUMBER = words('page-number');
const PAGE_OF_PAGES = words('page-of-pages');
const CURRENT_PAGE = words('current-page');
const PAGE_COUNT = words('page-count');
const ROW_COUNT = words('row-count');
export const PAGER_NAME =
  /pager|paging|pagina|page[-_]?(?:s\b|bar|nav|list|box|link|num|div|ctrl)|fenye|laypage|\bfy\b|(?<![a-z])page\b/;
const NOT_PAGER_NAME = /calendar|datepick|slide|swiper|carousel|focus|banner/;
const CURRENT_NAME = /cur|active|\bon\b|this|select|now/;
const MAX_PAGER_LENGTH = 300;

const isPagerBox = (box: Box): boolean => box.length <= MAX_PAGER_LENGTH && PAGER_NAME.test(box.names);
const isDisabled = (box: Box): boolean =>
  closest(box, (each) => 'disabled' in each.attributes || /disab|\bno_?next/.test(each.names), 1) !== null;

export function findControls(outline: Outline): Controls {
  const nexts: Box[] = [];
  const others: Box[] = [];
  const numbers: [number, Box][] = [];
  for (const box of outline.boxes) {
    const mayBeControl =
      isClickable(box) ||
      /^(?:button|input|option|link)$/.test(box.tag) ||
      (box.tag === 'li' && !box.children.length && closest(box, isPagerBox, 2));
    if (!mayBeControl || box.length > 12 || closest(box, ({ names }) => NOT_PAGER_NAME.test(names), 4)) continue;
    const caption = captionOf(outline, box);
    const bare = bareWords(caption);
    const isArrow =
      /^(?:[>›»]|>>)$/.test(caption) ||
      (!bare && /next/i.test(`${box.names} ${box.parent?.names} ${box.children[0]?.attributes.src}`));
    if (NEXT.is(bare) || LOAD_MORE.is(bare) || box.attributes.rel === 'next') nexts.unshift(box);
    else if (isArrow && (numbers.length > 0 || closest(box, isPagerBox, 3))) nexts.push(box);
    else if (OTHER.is(bare) || /^[<‹«]+$|^\|<|>\|$/.test(caption)) others.push(box);
    else if (box.tag !== 'input' && (/^\d{1,5}$/.test(bare) || PAGE_NUMBER.is(bare)) && !/\d\D+\d/.test(caption))
      numbers.push([Number(/\d+/.exec(bare)?.[0]), box]);
  }

  const numbered = pageNumbers(numbers, nexts.length + others.length > 0);
  const marker = nexts.find(({ tag }) => tag !== 'link') ?? [...numbered.values()].at(-1) ?? statedPager(outline);
  const region = marker && widen(marker);
  const text = region
    ? joinPieces(piecesOf(outline, region).filter(({ box }) => box.tag !== 'option')).replace(/\s+/g, ' ')
    : '';
  const inRegion = (box: Box) => region && contains(region, box);
  const firsts = region
    ? outline.boxes
        .slice(region.index, region.end)
        .filter((box) => box.tag === 'a' && HOME.is(bareWords(textOf(outline, box))))
    : [];
  const [current, pageCount] = PAGE_OF_PAGES.occurIn(text)
    ? PAGE_OF_PAGES.numbersIn(text)
    : (/(?<![\d/])(\d{1,5}) ?\/ ?(\d{1,5})(?![\d/])/.exec(text)?.slice(1).map(Number) ?? []);
  return {
    next:
      nexts.find(
        (box) =>
          !isDisabled(box) &&
          (box.attributes.href !== undefined || box.tag !== 'a' || 'onclick' in box.attributes || numbered.size > 0),
      ) ?? null,
    numbered,
    all: [...nexts, ...others, ...firsts, ...numbered.values(), ...numbers.map(([, box]) => box).filter(inRegion)],
    current:
      current ?? CURRENT_PAGE.numbersIn(text)[0] ?? (region ? markedNumber(outline, region, numbered) : undefined),
    pageCount: pageCount ?? PAGE_COUNT.numbersIn(text)[0],
    rowCount: ROW_COUNT.numbersIn(text)[0],
    position: marker?.firstPiece,
  };
}

function captionOf(outline: Outline, box: Box): string {
  const { value, title, alt, 'aria-label': label } = box.attributes;
  const image = box.children[0]?.attributes;
  const shown = textOf(outline, box) || (box.tag === 'input' ? value : undefined);
  const described = title ?? alt ?? label ?? image?.alt ?? image?.title;
  return shown && (bareWords(shown) || !described) ? shown : (described ?? '');
}

/** Keeps the numbers that count pages, and not years, page sizes or days. Links win over options. */
function pageNumbers(numbers: [number, Box][], hasWords: boolean): Map<number, Box> {
  const groups = new Map<Box, [number, Box][]>();
  for (const entry of numbers) {
    const holder = closest(entry[1].parent, (box) => box.length > entry[1].length, 3) ?? entry[1];
    if (!groups.get(holder)?.push(entry)) groups.set(holder, [entry]);
  }
  const isPager = ([holder, group]: [Box, [number, Box][]]) => {
    const values = group.map(([number]) => number);
    const counts =
      values.length === 1
        ? holder.length <= MAX_PAGER_LENGTH &&
          values[0]! <= 2 &&
          (holder.length <= 12 || closest(holder, isPagerBox, 2) !== null || hasWords)
        : values.some((value, index) => [1, 2].includes(value - (values[index - 1] ?? NaN)));
    const isOtherSelect =
      holder.tag === 'select' && /size|year|month|day/i.test(`${holder.names} ${holder.attributes.name}`);
    return counts && !isOtherSelect && !values.every((value) => value > 1990 && value < 2100);
  };
  const pagers = [...groups]
    .filter(isPager)
    .sort(([a], [b]) => Number(b.tag === 'select') - Number(a.tag === 'select'));
  return new Map(pagers.flatMap(([, group]) => group));
}

/** A pager with no links: "1 page, 3 rows", or a "next" that cannot be pressed. */
function statedPager(outline: Outline): Box | undefined {
  const states = (text: string) =>
    [PAGE_COUNT, ROW_COUNT, PAGE_OF_PAGES].some((list) => list.occurIn(text)) || NEXT.is(bareWords(text));
  const { pieces } = outline;
  return pieces.find(({ text, box }, index) => {
    if (box.length > MAX_PAGER_LENGTH || text.length > 4 * MAX_PAGER_LENGTH) return false;
    const isSplit = /^\s*\d+\s*$/.test(pieces[index + 1]?.text ?? '');
    return states(isSplit ? joinPieces(pieces.slice(index, index + 3)) : text.trim());
  })?.box;
}

/** The element round a control that holds the whole pager, and no titles. */
function widen(control: Box): Box {
  let region = control.tag === 'option' ? (control.parent ?? control) : control;
  const size = (box: Box) => box.length - (control.tag === 'option' ? (control.parent?.length ?? 0) : 0);
  for (let step = 0; step < 5 && region.parent && size(region.parent) <= Math.max(size(region) + 60, 100); step += 1)
    region = region.parent;
  return region;
}

/** The page number that is highlighted, selected, or the only one that is not a link. */
function markedNumber(outline: Outline, region: Box, numbered: Map<number, Box>): number | undefined {
  const links = [...numbered];
  const marked = links.find(
    ([, box]) =>
      'selected' in box.attributes ||
      (box.tag === 'a' && Object.keys(box.attributes).length === 0) ||
      closest(box, (each) => each.length === box.length && CURRENT_NAME.test(each.names), 1),
  );
  if (marked) return marked[0];
  const plain = piecesOf(outline, region)
    .filter(({ anchor, box }) => !anchor && box.tag !== 'option')
    .flatMap(({ text }) => /^\W*(\d{1,5})\W*$/.exec(text.slice(0, 40))?.[1] ?? [])
    .map(Number);
  const isGap = (number: number) => !numbered.has(number) && (numbered.has(number - 1) || numbered.has(number + 1));
  return plain.findLast((number) => isGap(number) && numbered.has(number + 1)) ?? plain.find(isGap);
}
