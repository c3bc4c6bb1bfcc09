import { analysePage, isSamePage } from '@bidmine/core/structure';
import type { ClaimedPage } from '@bidmine/store/frontier';
import type { SiteReply } from '../fetch/fetcher.ts';
import { isSiteHost } from '../scope.ts';
import type { Seen } from './visit.ts';

const isRoot = (url: string): boolean => isSamePage(url, new URL('/', url).href);

export const isSentHome = (page: ClaimedPage, { url }: SiteReply): boolean => isRoot(url) && !isRoot(page.url);

/** A start page with notices, and no way to any other list, is itself the site's list, though it has no pager. */
export function asFrontList(page: ClaimedPage, { response, analysis }: Seen): Seen | undefined {
  if (page.role !== 'start' || analysis.label !== 'home' || analysis.needsBrowser) return undefined;
  const leadsOn = analysis.links.some(
    ({ kind, url }) => kind !== 'entry' && isSiteHost(page.site, url) && !isSamePage(url, response.url),
  );
  const asList = leadsOn ? undefined : analysePage(response, { expected: 'list' });
  const isWanted = asList?.subject === 'tender' || page.site.settings.subject === 'any';
  return asList?.rows.length && !asList.needsBrowser && isWanted ? { response, analysis: asList } : undefined;
}
