import { setMaxListeners } from 'node:events';
import { quietWarnings, type Service } from '@bidmine/runtime';
import { reasonOf } from '@bidmine/core/errors';
import { verdictOf } from '@bidmine/core/structure';
import { CLAIMED_AHEAD, claimPage, type ClaimedPage } from '@bidmine/store/frontier';
import type { Deployment, PageJob } from '@bidmine/queue';
import type { Job } from 'bullmq';
import { LRUCache } from 'lru-cache';
import pLimit, { type LimitFunction } from 'p-limit';
import type { Logger } from 'pino';
import { createBrowser } from './browser/browser.ts';
import { createFollowUps } from './follow-ups.ts';
import { createPageJobs, type JobOutcome } from './page-job.ts';
import { startTicks, TICK } from './ticks.ts';

/** Far more jobs than one site may have in a queue, so that slow sites cannot take every place. */
const JOBS_IN_HAND = 1024;
/** Over all sites. Most of them only wait, for their host's turn or its reply. */
const PAGES_AT_ONCE = 512;
/** A last resort: requests and browser steps have deadlines of their own, and a list may take long in the browser. */
const LONGEST_PAGE_HOURS = 6;

/**
 * Routine pages are claimed ahead, so that a site with no pace is still fetched while the database is busy. Other
 * pages may teach something to those behind them, or may be what stopped a worker.
 */
function laneWidthAfter({ role, attempts, node, site }: ClaimedPage): number {
  const { concurrency } = site.settings;
  const isRoutine = attempts === 1 && (role === 'paging' || (role === 'entry' && verdictOf(node.votes).settled));
  return concurrency + (isRoutine ? Math.min(concurrency * CLAIMED_AHEAD.forEachRequest, CLAIMED_AHEAD.most) : 0);
}

function inTime(work: Promise<JobOutcome>): Promise<JobOutcome> {
  return new Promise((resolve, reject) => {
    const giveUp = () => reject(new Error(`the page was not done in ${LONGEST_PAGE_HOURS} hours`));
    const timer = setTimeout(giveUp, LONGEST_PAGE_HOURS * 3_600_000);
    void work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

export interface CrawlerOptions {
  /** Whether lists are refreshed on their schedule. A single crawl dispatches its own sites' pages instead. */
  scheduled: boolean;
  /** Pages past this many are handed back. */
  maxPages?: number;
}

export interface Crawler extends Service {
  /** Pages that this process has begun, and has finished with. */
  readonly pages: { begun: number; ended: number };
}

/** Works the `refresh` and `crawl` queues. */
export async function startCrawler(deployment: Deployment, log: Logger, options: CrawlerOptions): Promise<Crawler> {
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  const warnOnce = quietWarnings(log);
  const warn = (error: unknown) => warnOnce(`crawler: ${reasonOf(error)}`);
  const inTurn = pLimit(PAGES_AT_ONCE);
  const browser = createBrowser(log);
  const jobs = createPageJobs(deployment, browser, log, stopping.signal);
  // A single crawl reports each site's health in its summary.
  const followUps = createFollowUps(deployment, options.scheduled ? log : log.child({}, { level: 'silent' }), warn);
  const ticks = options.scheduled ? await startTicks(deployment, log, warn) : undefined;
  const lanes = new LRUCache<string, LimitFunction & { siteId?: number }>({ max: 10_000, memoMethod: () => pLimit(1) });
  const pages = { begun: 0, ended: 0 };
  const hasRoom = () => !stopping.signal.aborted && pages.begun < (options.maxPages ?? Infinity);

  // A page is claimed only when its site has room for it, so a crash counts a try against few pages.
  async function takeTurn({ pageId }: PageJob, lane: ReturnType<typeof lanes.memo>): Promise<JobOutcome> {
    const page = await claimPage(deployment.pool, pageId);
    if (!page) return { summary: 'nothing to do' };
    lane.siteId = page.site.id;
    lane.concurrency = laneWidthAfter(page);
    if (!hasRoom()) return jobs.handBack(page);
    pages.begun += 1;
    const outcome = await inTurn(() => inTime(jobs.work(page))).finally(() => (pages.ended += 1));
    if (outcome.bearsOnHealth) followUps.health.add(page.site.id);
    return outcome;
  }

  async function process(job: Job<PageJob>): Promise<string | void> {
    if (job.name === TICK) return ticks?.tick();
    const lane = lanes.memo(`${job.queueName} ${job.data.site}`);
    const { summary, failed } = await lane(takeTurn, job.data, lane).catch((error: unknown) => {
      // The page could not even be set back, so no table has the reason.
      warn(error);
      throw error;
    });
    if (failed) throw new Error(summary);
    return summary;
  }

  // Only once a job has left its queue can its page be sent again.
  function dispatchMore(job?: Job<PageJob>): void {
    const lane = job && lanes.get(`${job.queueName} ${job.data.site}`);
    if (lane?.siteId !== undefined && hasRoom()) followUps.dispatch.add(lane.siteId);
  }

  const workers = (['refresh', 'crawl'] as const).map((name) =>
    deployment.queues
      .work(name, process, { concurrency: JOBS_IN_HAND })
      .on('completed', dispatchMore)
      .on('failed', dispatchMore),
  );

  return {
    pages,
    async stop() {
      const closing = workers.map((worker) => worker.close());
      stopping.abort();
      await Promise.all([...closing, browser.close(), ticks?.stop()]);
      await Promise.all(Object.values(followUps).map((each) => each.settled()));
    },
  };
}
