import type { PageRequest, Reply } from '@bidmine/core/page';
import { hostOf } from '@bidmine/core/site-address';
import { analysePage } from '@bidmine/core/structure';
import type { Sql } from '@bidmine/store/database';
import type { CrawledSite } from '@bidmine/store/frontier';
import type { CookieJar } from 'tough-cookie';
import { RefusedError } from '../browser/errors.ts';
import { isSiteHost } from '../scope.ts';
import { FetchFailure } from './failures.ts';
import { escapeHighBytes, headerBytes, headerText } from './header-text.ts';
import type { HostGate } from './host-gate.ts';
import { createRobots, ROBOT_NAME } from './robots.ts';
import { createTransport, type RawReply } from './transport.ts';

export const USER_AGENT = `Mozilla/5.0 (compatible; ${ROBOT_NAME}/0.1; open tender notice crawler)`;
const MAX_REPLY_BYTES = 20 * 2 ** 20;
const MAX_REDIRECTS = 10;
const FILE_ADDRESS = /\.(pdf|docx?|xlsx?)$/i;

export interface SiteReply extends Reply {
  url: string;
  status: number;
  headers: Record<string, string>;
}

export interface SiteSession {
  site: CrawledSite;
  cookies: CookieJar;
  /** A file gets four times as long to arrive as a page. */
  expectsFile: boolean;
}

const lowerCased = (headers: Record<string, string> = {}) =>
  Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]));

function retryAfterMs(header: string | undefined): number | undefined {
  const waitMs = /^\d+$/.test(header ?? '') ? Number(header) * 1000 : Date.parse(header ?? '') - Date.now();
  return Number.isNaN(waitMs) ? undefined : Math.max(waitMs, 1000);
}

function redirected(request: PageRequest, { status, headers }: SiteReply): PageRequest {
  const target = URL.parse(escapeHighBytes(headers.location!), request.url);
  if (!target) throw new FetchFailure('final', 'it redirects to an invalid address');
  target.hash ||= new URL(request.url).hash;
  const { 'content-type': contentType, authorization, ...rest } = request.headers ?? {};
  const kept = { ...rest, ...(authorization && hostOf(target) === hostOf(request.url) && { authorization }) };
  if (status < 307) return { url: target.href, headers: kept };
  return { ...request, url: target.href, headers: { ...kept, ...(contentType && { 'content-type': contentType }) } };
}

/** Fetches as a good guest: robots.txt, the host's pace and the address rule hold for every hop of every request. */
export function createFetcher(sql: Sql, gate: HostGate, stopping: AbortSignal) {
  const transport = createTransport(stopping);
  const consultRobots = createRobots(sql);

  async function exchange({ site, cookies, expectsFile }: SiteSession, request: PageRequest): Promise<RawReply> {
    const { url } = request;
    const isTrusted = (address: string) => isSiteHost(site, address);
    // An empty cookie header asks how the site answers a stranger.
    const anonymous = request.headers?.cookie === '';
    const { cookie, ...headers }: Record<string, string> = {
      'user-agent': USER_AGENT,
      accept: '*/*',
      'accept-language': 'zh-CN,zh;q=0.9',
      ...request.headers,
      'accept-encoding': 'gzip, br',
      cookie: anonymous ? '' : cookies.getCookieStringSync(url),
      ...(isTrusted(url) && lowerCased(site.settings.headers)),
    };
    const isFile = expectsFile || FILE_ADDRESS.test(new URL(url).pathname);
    const timeoutMs = site.settings.timeoutSeconds * (isFile ? 4000 : 1000);
    const megabytes = expectsFile ? site.settings.attachmentMegabytes : undefined;
    const maxBytes = megabytes ? megabytes * 2 ** 20 : MAX_REPLY_BYTES;
    const sent = Object.entries(cookie ? { ...headers, cookie } : headers);
    const answer = await transport.send(
      { ...request, headers: Object.fromEntries(sent.map(([name, text]) => [name, headerBytes(text)])) },
      { isTrusted, proxy: site.settings.proxy, maxBytes, timeoutMs },
    );
    const issued = anonymous ? [] : [answer.headers['set-cookie'] ?? []].flat();
    for (const line of issued) cookies.setCookieSync(headerText(line), url, { ignoreError: true });
    return answer;
  }

  async function hop(session: SiteSession, request: PageRequest, heedRobots: boolean): Promise<SiteReply> {
    const url = new URL(request.url);
    if (!/^https?:$/.test(url.protocol)) throw new FetchFailure('forbidden', 'it is not a web address');
    const crawlDelayMs = heedRobots ? await consultRobots(url, (address) => downloadRobots(session, address)) : 0;
    const { delayMs, concurrency, encoding } = session.site.settings;
    const pace = session.expectsFile ? gate.pacedStart : gate.paced;
    return pace(hostOf(url), { gapMs: Math.max(delayMs, crawlDelayMs), atOnce: concurrency }, async () => {
      const { status, bytes, headers: raw } = await exchange(session, request);
      const headers = Object.fromEntries(Object.entries(raw).map(([name, value]) => [name, [value].flat()[0] ?? '']));
      const response = { url: request.url, status, bytes, headers, contentType: headers['content-type'], encoding };
      const statedMs = retryAfterMs(headers['retry-after']);
      if (status === 429 || (status === 503 && statedMs !== undefined)) {
        const waitMs = statedMs ?? analysePage(response).refusal?.waitMs;
        const refusal = { kind: 'throttled' as const, reason: `it asks for a pause (HTTP ${status})`, waitMs };
        // Downloads often have a quota of their own. If the whole host is meant, its next page says so.
        throw session.expectsFile ? new RefusedError(refusal) : await gate.rest(hostOf(url), refusal);
      }
      return response;
    });
  }

  async function downloadRobots(session: SiteSession, url: string): Promise<SiteReply> {
    const response = await fetch({ ...session, expectsFile: false }, { url }, false);
    const refusal = response.status >= 500 ? analysePage(response).refusal : null;
    if (refusal) throw await gate.rest(hostOf(url), refusal);
    return response;
  }

  /** Returns the reply whatever its status, except one that asks for a pause. */
  async function fetch(session: SiteSession, first: PageRequest, heedRobots = true): Promise<SiteReply> {
    let request: PageRequest = { ...first, headers: lowerCased(first.headers) };
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects += 1) {
      const response = await hop(session, request, heedRobots);
      if (![301, 302, 303, 307, 308].includes(response.status) || !response.headers.location) return response;
      request = redirected(request, response);
    }
    throw new FetchFailure('final', `it redirects more than ${MAX_REDIRECTS} times`);
  }

  return { fetch };
}
