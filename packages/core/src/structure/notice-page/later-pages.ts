import { load } from 'cheerio';
import { isTag, type AnyNode, type Element } from 'domhandler';
import { descendantsOf, textIn } from '../../page/parse.ts';
import type { Reply } from '../../page/reply.ts';
import { isSamePage, normaliseUrl } from '../identity.ts';
import { outlineOfReply } from '../markup/outline.ts';
import { bareWords } from '../titles.ts';
import { words } from '../vocabulary.ts';
import { entityOf } from './join.ts';

type Fetched = Reply & { url: string };

const NEXT_PAGE = words('next-page');
const PAGE_MARK = /[_-]\d{1,2}(?=\.\w{3,5}(?:$|\?))|[?&]\w*(?:page\w*|pn|p)=\d{1,2}$/i;
const LONGEST_PAGER = 80;

/** Where an element links to a later page of the notice at `firstUrl`. The next notice has an address of its own. */
function laterPageAt({ attribs: { href = '' } }: Pick<Element, 'attribs'>, base: string, firstUrl: string) {
  const url = PAGE_MARK.test(href) ? normaliseUrl(href, base) : null;
  return url && isSamePage(url.replace(PAGE_MARK, ''), firstUrl) ? url : null;
}

/** The address of the page after this one, for a notice that is cut into pages. */
export function nextPageOfNotice(reply: Fetched, firstUrl: string, pageNumber: number): string | null {
  const { pieces } = outlineOfReply(reply);
  const namesNext = (label: string) => NEXT_PAGE.is(label) || label === String(pageNumber + 1);
  for (const { anchor, text } of pieces) {
    if (!anchor || !PAGE_MARK.test(anchor.attributes.href ?? '') || !namesNext(bareWords(text))) continue;
    const url = laterPageAt({ attribs: anchor.attributes }, reply.url, firstUrl);
    if (url && url !== reply.url) return url;
  }
  return null;
}

/** The largest element that holds a notice's pager and little else. */
function pagerOf(root: AnyNode, { url }: Fetched, firstUrl: string): Element | undefined {
  const leadsToPage = (element: Element) =>
    laterPageAt(element, url, firstUrl) ??
    (url !== firstUrl && textIn(element).length < 6 && normaliseUrl(element.attribs.href ?? '', url) === firstUrl);
  let pager = descendantsOf(root).findLast((element) => element.name === 'a' && leadsToPage(element));
  const isSmall = (element: Element) =>
    textIn(element).replace(/\s/g, '').length <= LONGEST_PAGER && !/[。：]\D/.test(textIn(element));
  while (pager?.parent && isTag(pager.parent) && isSmall(pager.parent)) pager = pager.parent;
  return pager;
}

const copyOfTree = (page: Fetched) => outlineOfReply(page).tree.root.cloneNode(true);

/** One page of a notice, with what stands round the pager of each later page in the place of its own pager. */
export function joinPages<Page extends Fetched>(first: Page, later: Fetched[]): Page {
  const $ = load(copyOfTree(first));
  const place = pagerOf($.root()[0]!, first, first.url);
  if (!place) return first;
  const shown = new Set(place.parent?.children.map(textIn));
  const added = later.flatMap((page) => {
    const pager = pagerOf(copyOfTree(page), page, first.url);
    return pager?.parent?.children.filter((node) => node !== pager && !shown.has(textIn(node))) ?? [];
  });
  $(place).replaceWith(added);
  const html = $.html().replace(/[^\0-~]/gu, entityOf);
  return { ...first, bytes: Buffer.from(html), contentType: 'text/html; charset=utf-8' };
}
