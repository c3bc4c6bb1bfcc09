import type { PageRequest } from '../../page/reply.ts';
import { isSamePage } from '../identity.ts';
import type { Box, Outline } from '../markup/outline.ts';
import { looksLikeAddress, targetOf } from '../markup/targets.ts';
import { normaliseUrl } from '../identity.ts';
import { findControls, PAGER_NAME } from './controls.ts';
import { requestOfControl } from './handlers.ts';
import { findScriptPager, nextGroupIn } from './scripts.ts';

export interface Paging {
  next: PageRequest | null;
  afterNext: PageRequest | null;
  /** Whether the markup shows that more pages follow, given how many rows this one has. */
  hasMore: (rowsShown: number) => boolean;
  /** The piece of text at which the pager stands. Undefined when the page has none. */
  position: number | undefined;
  /** Whether the pager says that the list has no rows. */
  saysEmpty: boolean;
  /** Every address that the pager links to. */
  urls: string[];
}

/** A list this long, over a pager left for a script to draw, is unlikely to be whole. */
const FULL_PAGE_ROWS = 10;

/** `base` resolves links; `url` is the page's own address. */
export function findPaging(outline: Outline, url: string, base: string, pageNumber: number | undefined): Paging {
  const controls = findControls(outline);
  const script = findScriptPager(outline, url, pageNumber);
  const scriptLeads = script?.urlOf(script.current + 1);
  const current =
    controls.current ??
    (scriptLeads ? script?.current : undefined) ??
    pageNumber ??
    numberOfOwnLink(controls.numbered, url, base) ??
    1;
  const pageCount = controls.pageCount ?? script?.pageCount;
  const isBeyondEnd = (page: number) => pageCount !== undefined && page > pageCount;

  const requestOf = (control: Box | null | undefined, page: number) => {
    const request = control ? requestOfControl(outline, control, page, base) : null;
    return request && (request.method === 'POST' || !isSamePage(request.url, url)) ? request : null;
  };
  const pageAt = (page: number): PageRequest | null => {
    const linked = requestOf(controls.numbered.get(page), page);
    const built = script && !isBeyondEnd(page) ? script.urlOf(page) : null;
    return linked ?? (built ? { url: built } : null);
  };

  const isLast = controls.current !== undefined && isBeyondEnd(current + 1) && !controls.numbered.has(current + 1);
  const group = outline.scripts.map(({ source }) => nextGroupIn(source, base)).find(Boolean);
  const next = isLast
    ? null
    : (requestOf(controls.next, current + 1) ?? pageAt(current + 1) ?? (group ? { url: group } : null));
  const emptyPager = outline.boxes.find(
    (box) =>
      box.length === 0 &&
      box.children.length === 0 &&
      PAGER_NAME.test(box.names) &&
      /^(?:div|ul|span|p|td|nav)$/.test(box.tag),
  );

  function hasMore(rowsShown: number): boolean {
    if (controls.numbered.has(current + 1)) return !isSelfLink(controls.numbered.get(current + 1), url, base);
    if (pageCount !== undefined) return current < pageCount;
    if (controls.rowCount !== undefined) return current === 1 ? controls.rowCount > rowsShown : controls.next !== null;
    if (controls.next) return controls.numbered.size === 0 && !isSelfLink(controls.next, url, base);
    return (
      rowsShown >= FULL_PAGE_ROWS &&
      controls.position === undefined &&
      outline.scripts.length > 0 &&
      Boolean(script ?? emptyPager)
    );
  }

  return {
    next,
    afterNext: next && (pageAt(current + 2) ?? (isBeyondEnd(current + 2) ? null : stepOn(url, next))),
    hasMore,
    position: controls.position ?? (scriptLeads || script?.pageCount !== undefined ? script?.position : undefined),
    saysEmpty: controls.rowCount === 0 || controls.pageCount === 0,
    urls: controls.all.flatMap((box) => addressOf(box, base) ?? []),
  };
}

function addressOf(control: Box, base: string): string | null {
  const value = control.attributes.value ?? '';
  return control.tag === 'option' && looksLikeAddress(value) ? normaliseUrl(value, base) : targetOf(control, base);
}

function isSelfLink(control: Box | undefined, url: string, base: string): boolean {
  const address = control && addressOf(control, base);
  return Boolean(address && isSamePage(address, url));
}

const numberOfOwnLink = (numbered: Map<number, Box>, url: string, base: string): number | undefined =>
  [...numbered].find(([, control]) => isSelfLink(control, url, base))?.[0];

/** Repeats the step from this address to the next, where they differ by one in one number. */
function stepOn(url: string, next: PageRequest): PageRequest | null {
  const [from, to] = [url.split(/(\d+)/), next.url.split(/(\d+)/)];
  const changed = to.flatMap((part, index) => (part === from[index] ? [] : index));
  const [at] = changed;
  if (next.method === 'POST' || from.length !== to.length || at === undefined || changed.length > 1) return null;
  const step = Number(to[at]) - Number(from[at]);
  const number = Number(to[at]) + step;
  return Math.abs(step) === 1 && number > 0 ? { url: to.with(at, String(number)).join('') } : null;
}
