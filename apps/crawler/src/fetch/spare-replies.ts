import type { PageRequest } from '@bidmine/core/page';
import { withoutCacheBusters } from '@bidmine/core/recipe';
import type { ClaimedPage } from '@bidmine/store/frontier';
import { LRUCache } from 'lru-cache';
import type { SiteReply } from './fetcher.ts';

const CLOCK_IN_SECONDS = /(?<=[?&](?:_t|_ts|timestamp)=)1\d{9}(?!\d)/;

/** The same for two requests that differ only in a cache buster, or in the page that they come from. */
export function requestGist({ url, method = 'GET', body = '', headers = {} }: PageRequest): string {
  const told = Object.entries(headers).filter(([name]) => name !== 'referer');
  return withoutCacheBusters(
    [method, url.replace(CLOCK_IN_SECONDS, '0'), body, ...told.sort(([a], [b]) => (a < b ? -1 : 1))].join(' '),
    new Date(),
  );
}

/** A refresh, a second try and a look for changes must hear from the site itself. */
const isFirstReading = ({ attempts, role, fingerprint, walk }: ClaimedPage): boolean =>
  attempts === 1 && (role === 'entry' ? fingerprint === null : walk?.kind === 'backfill');

/** Whether a request is for the page that shows every notice of an app, each on a route of its own. */
const asksForApp = ({ role, url }: ClaimedPage, request: PageRequest): boolean =>
  role === 'entry' && url.includes('#') && !request.method && request.url.split('#')[0] === url.split('#')[0];

const createCache = <Kept extends { reply: SiteReply }>() =>
  new LRUCache<string, Kept>({
    ttl: 10 * 60_000,
    maxSize: 16 * 2 ** 20,
    sizeCalculation: ({ reply }) => reply.bytes.length + 1000,
  });

/** Replies that this process has just had, and that a page's first reading would only ask for again. */
export function createSpareReplies() {
  const learnt = createCache();
  const apps = createCache<{ reply: SiteReply; isSteady: boolean }>();
  const keyOf = ({ site }: ClaimedPage, request: PageRequest) => `${site.id} ${requestGist(request)}`;

  /** A page that came twice the same, with no cookie, holds nothing that is made for one visit. */
  async function fetchApp(page: ClaimedPage, { url }: PageRequest, send: () => Promise<SiteReply>) {
    const address = url.split('#')[0]!;
    const key = keyOf(page, { url: address });
    const known = apps.get(key);
    if (known?.isSteady) return { ...known.reply, url };
    const reply = await send();
    const isPlain = reply.status === 200 && reply.url === url && !reply.headers['set-cookie'];
    if (isPlain) apps.set(key, { reply, isSteady: apps.get(key)?.reply.bytes.equals(reply.bytes) ?? false });
    return reply;
  }

  return {
    /** Keeps a list page or a notice that was fetched to learn a list. It is used once. */
    keep(page: ClaimedPage, request: PageRequest, reply: SiteReply): void {
      if (reply.status === 200) learnt.set(keyOf(page, request), { reply });
    },
    async orElse(page: ClaimedPage, request: PageRequest, send: () => Promise<SiteReply>): Promise<SiteReply> {
      if (!isFirstReading(page)) return send();
      if (asksForApp(page, request)) return fetchApp(page, request, send);
      const key = keyOf(page, request);
      const spare = learnt.get(key);
      learnt.delete(key);
      return spare?.reply ?? send();
    },
  };
}
