import type { PageRequest } from '@bidmine/core/page';
import { analysePage, loginWall, type PageAnalysis } from '@bidmine/core/structure';
import { inTransaction, type Sql } from '@bidmine/store/database';
import { lockFrontier, type ClaimedPage } from '@bidmine/store/frontier';
import type { Deployment } from '@bidmine/queue';
import { LRUCache } from 'lru-cache';
import pLimit, { type LimitFunction } from 'p-limit';
import { RefusedError } from '../browser/errors.ts';
import type { Browser, SiteAccess } from '../browser/types.ts';
import { requireLegible, statusFailure } from '../fetch/failures.ts';
import type { SiteReply } from '../fetch/fetcher.ts';

/** One try at one page, and the means for it. */
export interface Visit extends SiteAccess {
  deployment: Deployment;
  page: ClaimedPage;
  browser: Browser;
  /** Whether the page is a list that is open in the browser at this moment. */
  isInBrowser?: boolean;
  /** A way to the site as another visitor, whose cookies are shared with no other page. */
  newSession(): SiteAccess['fetch'];
}

export interface Seen {
  response: SiteReply;
  analysis: PageAnalysis;
}

export const requestOf = (page: ClaimedPage): PageRequest => page.request ?? { url: page.url };

/** A block page may come with any status, so it is looked for before the status is. */
export function acceptReply({ response, analysis }: Seen): Seen {
  if (analysis.refusal) throw new RefusedError(analysis.refusal);
  if (response.status >= 300) throw statusFailure(response.status);
  requireLegible(response);
  return { response, analysis };
}

export const examine = (response: SiteReply, context: Parameters<typeof analysePage>[1] = {}): Seen =>
  acceptReply({ response, analysis: analysePage(response, context) });

/** For a page that should have rows. A login in their place is a refusal, even within the site's usual frame. */
export function refuseIfWalled(seen: Seen): Seen {
  const { label, rows, stated } = seen.analysis;
  const isSuspect = label !== 'home' && stated.rows !== 0 && !rows.some(({ date }) => date);
  const refusal = isSuspect && rows.length < 5 ? loginWall(seen.response) : null;
  if (refusal) throw new RefusedError(refusal);
  return seen;
}

// Waiting for a site's lock here, and not in the database, leaves the pool's connections to other pages.
const frontierLines = new LRUCache<number, LimitFunction>({ max: 10_000, memoMethod: () => pLimit(1) });

/** Everything that a page adds to the frontier is stored together with its own completion, or not at all. */
export function changeFrontier<Result>(
  { deployment, page }: Visit,
  work: (sql: Sql) => Promise<Result>,
): Promise<Result> {
  return frontierLines.memo(page.site.id)(() =>
    inTransaction(deployment.pool, async (sql) => {
      await lockFrontier(sql, page.site.id);
      return work(sql);
    }),
  );
}
