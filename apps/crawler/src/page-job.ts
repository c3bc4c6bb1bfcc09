import { setImmediate as nextTurn } from 'node:timers/promises';
import type { PageRequest } from '@bidmine/core/page';
import { hostOf } from '@bidmine/core/site-address';
import { withDictionary } from '@bidmine/core/structure';
import { siteDictionary } from '@bidmine/store/dictionary';
import { DISK_FULL } from '@bidmine/runtime';
import { codeOf } from '@bidmine/core/errors';
import { setBack, type ClaimedPage } from '@bidmine/store/frontier';
import type { Deployment } from '@bidmine/queue';
import pLimit from 'p-limit';
import type { Logger } from 'pino';
import { CookieJar } from 'tough-cookie';
import type { Browser } from './browser/types.ts';
import { createCookieJars } from './fetch/cookie-jars.ts';
import { FetchFailure } from './fetch/failures.ts';
import { createFetcher, USER_AGENT } from './fetch/fetcher.ts';
import { createHostGate } from './fetch/host-gate.ts';
import { fetchInAnyForm } from './fetch/other-forms.ts';
import { createSpareReplies } from './fetch/spare-replies.ts';
import { visitPage } from './visit/route.ts';
import { handleSetback, MOST_TRIES } from './visit/setbacks.ts';
import { requestOf, type Visit } from './visit/visit.ts';

const FULL_DISK_PAUSE_MS = 30_000;

export interface JobOutcome {
  /** What Bull Board shows. */
  summary: string;
  failed?: boolean;
  /** Whether the site's health may have changed. */
  bearsOnHealth?: boolean;
}

/** Works on claimed pages: each ends done, put off or failed, with its reason stored. */
export function createPageJobs(deployment: Deployment, browser: Browser, log: Logger, stopping: AbortSignal) {
  const gate = createHostGate(deployment.pool, stopping);
  const fetcher = createFetcher(deployment.pool, gate, stopping);
  const jars = createCookieJars(deployment.pool);
  const spares = createSpareReplies();
  const oneByOne = pLimit(1);

  async function beginVisit(page: ClaimedPage): Promise<Visit> {
    const { site, referrer } = page;
    const session = { site, cookies: await jars.open(site), expectsFile: page.role === 'attachment' };
    const own = requestOf(page).url;
    const send = (request: PageRequest) => fetcher.fetch(session, request);
    return {
      deployment,
      page,
      browser,
      cookies: session.cookies,
      userAgent: USER_AGENT,
      spare: (request, reply) => spares.keep(page, request, reply),
      newSession() {
        const apart = { ...session, cookies: new CookieJar() };
        return (request) => fetcher.fetch(apart, request);
      },
      async fetch(request) {
        // Many sites serve a notice or a file only to a visitor who comes from their own pages.
        const headers = {
          ...(referrer && request.url === own && { referer: referrer.split('#')[0]! }),
          ...request.headers,
        };
        const response = await spares.orElse(page, request, () =>
          page.role === 'start' && request.url === own
            ? fetchInAnyForm(deployment.pool, page, { ...request, headers }, send)
            : send({ ...request, headers }),
        );
        // Saved before the page is finished, since another process may take the next one.
        if (response.headers['set-cookie'] || request.url !== response.url) await jars.save(site.id);
        // Replies come in bursts. Examined one a turn of the event loop, they hold up no queue and no web page.
        await oneByOne(nextTurn);
        return page.hasWrapper && page.role === 'entry' ? { ...response, forWrapper: true } : response;
      },
    };
  }

  async function handBack(page: ClaimedPage, dueAt = new Date(0)): Promise<JobOutcome> {
    await setBack(deployment.pool, page, { state: 'pending', reason: null, dueAt, blameless: true });
    return { summary: 'handed back' };
  }

  async function work(page: ClaimedPage): Promise<JobOutcome> {
    const visit = await beginVisit(page);
    try {
      if (page.attempts > MOST_TRIES)
        throw new FetchFailure('final', `its worker stopped in each of ${MOST_TRIES} tries`);
      await withDictionary(siteDictionary(page.site.settings.dictionary ?? null), () => visitPage(visit));
    } catch (error) {
      if (stopping.aborted) return handBack(page);
      if (codeOf(error) === DISK_FULL) return handBack(page, new Date(Date.now() + FULL_DISK_PAUSE_MS));
      const { state, reason } = await handleSetback(visit, error, gate);
      log.debug({ url: page.url, state, err: error }, 'a page was set back');
      const summary = state === 'failed' ? String(reason) : `${state === 'pending' ? 'put off' : state}: ${reason}`;
      return { summary, failed: state === 'failed', bearsOnHealth: true };
    }
    const recovered = await gate.noteSuccess(hostOf(requestOf(page).url));
    if (page.role !== 'entry') await jars.save(page.site.id);
    const speaksForList = page.role === 'start' || page.role === 'column' || page.walk?.kind === 'recheck';
    return { summary: 'done', bearsOnHealth: recovered || speaksForList };
  }

  return { work, handBack };
}
