import { AsyncResource } from 'node:async_hooks';
import type { PageRequest } from '@bidmine/core/page';
import { isPdf, lengthened, type Exchange } from '@bidmine/core/recipe';
import { analysePage, type Refusal } from '@bidmine/core/structure';
import type { Page, Request, Route } from 'playwright';
import type { SiteReply } from '../fetch/fetcher.ts';
import { requestGist } from '../fetch/spare-replies.ts';
import { isReusable, type AssetCache } from './assets.ts';
import { linkCookies } from './cookies.ts';
import { installProbe } from './in-page/probe.ts';
import { answerWith, forwardTo, pageRequestOf, replayKey } from './messages.ts';
import type { SiteAccess } from './types.ts';

const KINDS: Record<string, Exchange['kind'] | 'style' | undefined> = {
  document: 'document',
  script: 'script',
  stylesheet: 'style',
  xhr: 'data',
  fetch: 'data',
  other: 'data',
};
const MOST_REQUESTS_A_STEP = 200;
/** A request that comes more often than this between two presses is polling. */
const MOST_REPEATS = 2;

/** What passed between a page and its site since the last press or load. */
export interface StepTraffic {
  asked: string[];
  /** The reply for the top frame, if it loaded a document. */
  document?: SiteReply;
  /** Why a request to the page's own host, or for its document, could not be made. */
  failure?: unknown;
  /** A block page in place of the top frame's document, which the browser is never shown. */
  block?: Refusal;
  /** Replies to scripts, one of which may say why there is nothing to show. */
  answers: SiteReply[];
}

const CHALLENGE: Refusal = {
  kind: 'blocked',
  reason: 'The page is a script challenge, which sets a cookie and reloads.',
};

/** Sends every request of a page's context through `visit`, and records it. */
export class Network {
  exchanges: Exchange[] = [];
  step: StepTraffic = { asked: [], answers: [] };
  /** Answer a request that was made before with the same reply, to return to a state at no cost to the site. */
  replaying = false;
  /** Scripts' searches are sent for at least so many days, whatever range they ask for. */
  leastDays = 0;
  /** The address that the tab is about to open, as against one that a press leads to. */
  opening: string | undefined;
  /** Opening this page again, or another of its routes, costs nothing until the site has sent a different one. */
  latestDocument: { url: string; reply: SiteReply } | undefined;
  readonly waiting = new Set<Promise<void>>();

  private readonly recorded = new Map<string, { wording?: string; reply: SiteReply }>();
  private readonly redirected = new Map<string, SiteReply>();
  private readonly cookies;
  private readonly page;
  private readonly visit;
  private readonly assets;

  constructor(page: Page, visit: SiteAccess, assets: AssetCache) {
    this.page = page;
    this.visit = visit;
    this.assets = assets;
    this.cookies = linkCookies(page.context(), visit.cookies);
  }

  async start(): Promise<void> {
    const context = this.page.context();
    await context.addInitScript(installProbe);
    await context.routeWebSocket(/./, (socket) => socket.close());
    // Playwright calls back outside the visit, and so outside its site's dictionary.
    const answer = AsyncResource.bind((route: Route) => this.answer(route));
    await context.route(/./, (route) => {
      const answered = answer(route)
        .catch(() => route.abort('aborted'))
        // The page may have closed meanwhile.
        .catch(() => {})
        .finally(() => this.waiting.delete(answered));
      this.waiting.add(answered);
    });
  }

  beginStep(): void {
    this.step = { asked: [], answers: [] };
  }

  private async answer(route: Route): Promise<void> {
    const { step } = this;
    const kind = KINDS[route.request().resourceType()];
    const asked = pageRequestOf(route.request());
    if (!kind || !asked) return route.abort('aborted');
    const request = this.leastDays > 0 && kind !== 'document' ? lengthened(asked, this.leastDays, new Date()) : asked;
    const key = replayKey(request);
    const repeats = step.asked.filter((other) => other === key).length;
    if (step.asked.length >= MOST_REQUESTS_A_STEP || repeats >= MOST_REPEATS) return route.abort('aborted');
    step.asked.push(key);

    const place = kind === 'document' ? this.placeOf(route.request()) : undefined;
    if (place === 'window') return route.abort('aborted');
    if (
      place === 'top' &&
      reloadsBlankPage(step, request) &&
      (await this.cookies.setByScripts(request.url)).length > 0
    ) {
      step.block = CHALLENGE;
    }
    if (step.block) return route.abort('aborted');
    await this.cookies.toJar(request.url);

    const arrived = kind === 'document' && this.redirected.get(request.url);
    if (arrived) {
      this.redirected.delete(request.url);
      return route.fulfill(answerWith(arrived, kind));
    }
    const reply = await this.fetch(request, kind).catch((error: unknown) => {
      if (place === 'top' || new URL(request.url).host === URL.parse(this.page.url())?.host) step.failure ??= error;
      throw error;
    });
    await this.cookies.toBrowser(reply.url);
    if (kind !== 'style') this.exchanges.push({ kind, request, reply });
    if (kind === 'data') step.answers.push(reply);
    if (kind !== 'document') return route.fulfill(answerWith(reply, kind));

    const refusal = isPdf(reply) ? null : analysePage(reply).refusal;
    if (place === 'top') Object.assign(step, { document: reply, block: refusal ?? undefined });
    if (refusal) return route.abort('aborted');
    if (reply.url === request.url) return route.fulfill(answerWith(reply, kind));
    // Playwright does not route the request that follows an HTTP redirect, so a script makes the hop.
    this.redirected.set(reply.url, reply);
    step.asked = step.asked.filter((other) => other !== key);
    return route.fulfill(forwardTo(reply.url));
  }

  private async fetch(request: PageRequest, kind: string): Promise<SiteReply> {
    const isAsset = kind === 'style' || (kind === 'script' && new URL(request.url).pathname.endsWith('.js'));
    const known = this.replayOf(request) ?? (isAsset && this.assets.get(request.url));
    if (known) return known;
    const reply = kind === 'document' ? await this.fetchDocument(request) : await this.visit.fetch(request);
    if (isAsset && isReusable(reply)) this.assets.set(request.url, reply);
    this.recorded.set(replayKey(request), { wording: requestGist(request), reply });
    return reply;
  }

  /** A site that has set no cookie remembers nothing of a visitor, so it would only say again what it has said. */
  private replayOf(request: PageRequest): SiteReply | undefined {
    const { wording, reply } = this.recorded.get(replayKey(request)) ?? {};
    if (this.replaying) return reply;
    const isForgotten = this.visit.cookies.getCookiesSync(request.url, { allPaths: true }).length === 0;
    const isRetry = this.step.asked.filter((asked) => asked === replayKey(request)).length > 1;
    return isForgotten && !isRetry && reply?.status === 200 && wording === requestGist(request) ? reply : undefined;
  }

  /** Has the site answer a request anew, the next time that the page makes it. */
  forget(request: PageRequest): void {
    const recorded = this.recorded.get(replayKey(request));
    if (recorded) recorded.wording = undefined;
    if (this.latestDocument?.url.split('#')[0] === request.url) this.latestDocument = undefined;
  }

  private async fetchDocument(request: PageRequest): Promise<SiteReply> {
    const { opening, latestDocument: latest } = this;
    const isAsked = (url?: string) => !request.method && url?.split('#')[0] === request.url;
    this.opening = undefined;
    if (latest && isAsked(opening) && isAsked(latest.url))
      return { ...latest.reply, url: latest.reply.url.split('#')[0]! };
    const reply = await this.visit.fetch(request);
    this.latestDocument = isAsked(opening) && reply.status === 200 ? { url: request.url, reply } : undefined;
    return reply;
  }

  private placeOf(request: Request): 'top' | 'frame' | 'window' {
    try {
      const frame = request.frame();
      if (frame.page() !== this.page) return 'window';
      return frame.parentFrame() ? 'frame' : 'top';
    } catch {
      // The first request of a new window comes before its frame exists.
      return 'window';
    }
  }
}

const reloadsBlankPage = ({ document, answers }: StepTraffic, { url, method }: PageRequest): boolean =>
  document?.url === url && !method && answers.length === 0 && analysePage(document).links.length === 0;
