import { looksLikeNotice, requestKey, subjectOfTitle } from '@bidmine/core/structure';
import { addPages, finishPage, PRIORITY, type ClaimedPage, type NewPage } from '@bidmine/store/frontier';
import { watchList, type List } from '@bidmine/store/lists';
import { noteReading } from '../lists/take-page.ts';
import { keyByTitle } from '../lists/take-rows.ts';
import { lookOf } from '../notices/promise.ts';
import { followLinks } from './links.ts';
import { changeFrontier, type Seen, type Visit } from './visit.ts';

/** Whether a menu's link to a tender list opens a notice instead, at an address that is not that notice's own. */
export function showsNewestNotice(page: ClaimedPage, { analysis: { label, title } }: Seen, known?: List): boolean {
  const isListsPlace = page.role === 'column' && page.subject === 'tender' && !looksLikeNotice(page.url);
  const isNotice = label === 'detail' && title !== page.title && subjectOfTitle(title ?? '') === 'tender';
  return isListsPlace && isNotice && page.fingerprint === null && !known?.hadRows;
}

/** Watches such a page, and takes each notice that it shows as a row. The notice's neighbours lead to any in between. */
export async function takeNewestNotice(visit: Visit, { response, analysis }: Seen): Promise<void> {
  const { page } = visit;
  const { url } = response;
  const { title, links } = analysis;
  const date = lookOf(visit, response).day;
  const notice: NewPage = {
    key: looksLikeNotice(url) ? requestKey({ url }) : keyByTitle(url, title, date),
    url,
    role: 'entry',
    priority: PRIORITY.newNotice,
    parentId: page.id,
    title,
    date,
    subject: 'tender',
    backfill: page.label === null,
  };
  await changeFrontier(visit, async (sql) => {
    const added = await addPages(sql, page.site.id, [notice]);
    if (added.length > 0) visit.spare?.({ url }, response);
    await followLinks(sql, page, links, false);
    const list = await watchList(sql, page.site.id, page.id, { kind: 'home', topic: page.title, subject: 'tender' });
    await noteReading(sql, page.site, list, false, added.length > 0 ? [date] : []);
    await finishPage(sql, page, { label: 'list' });
  });
}
