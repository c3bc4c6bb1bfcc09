import { setTimeout as sleep } from 'node:timers/promises';
import { BasicCrawler, Log, LogLevel, Request, type RequestProvider } from '@crawlee/basic';
import { crawleeConfiguration } from './crawlee-configuration.ts';

/** Pages in hand at once, over all sites. Most of them only wait, for their host's turn or its reply. */
const CONCURRENCY = 512;
/** A last resort: requests and browser steps have deadlines of their own, and a list may take long in the browser. */
const PAGE_TIMEOUT_SECONDS = 6 * 3600;

interface Errand {
  run: () => Promise<void>;
  fail: (error: Error) => void;
}

/** Ctrl-C is ours to handle; Crawlee would pause itself and strand the jobs in hand. */
class QuietCrawler extends BasicCrawler {
  override async _pauseOnMigration(): Promise<void> {}
}

export interface Spider {
  /** Runs one page's work in Crawlee's pool. */
  crawl<Result>(url: string, work: () => Promise<Result>): Promise<Result>;
  close(): Promise<void>;
}

/** One long-lived Crawlee crawler, whose request queue is the jobs that BullMQ hands us. */
export async function startSpider(): Promise<Spider> {
  const waiting: Request[] = [];
  const errands = new WeakMap<Request, Errand>();
  let serial = 0;
  let hasBegun = false;

  const requestQueue = {
    fetchNextRequest: async () => waiting.shift() ?? null,
    async isEmpty() {
      hasBegun = true;
      return waiting.length === 0;
    },
    isFinished: async () => false,
    addRequest: () => Promise.reject(new Error('pages are added to the frontier, not to Crawlee')),
    markRequestHandled: async () => null,
    handledCount: async () => 0,
    getTotalCount: () => serial,
    getPendingCount: () => waiting.length,
  };
  const crawler = new QuietCrawler(
    {
      requestQueue: requestQueue as unknown as RequestProvider,
      keepAlive: true,
      useSessionPool: false,
      // Tries are counted in the database, where they outlive this process.
      maxRequestRetries: 0,
      minConcurrency: CONCURRENCY,
      maxConcurrency: CONCURRENCY,
      requestHandlerTimeoutSecs: PAGE_TIMEOUT_SECONDS,
      log: new Log({ level: LogLevel.OFF }),
      requestHandler: ({ request }) => errands.get(request)!.run(),
      failedRequestHandler: ({ request }, error) => errands.get(request)!.fail(error),
    },
    crawleeConfiguration(),
  );
  const running = crawler.run();
  // A pool that is aborted before it has begun never ends.
  while (!hasBegun) await Promise.race([sleep(5), running]);

  return {
    crawl: (url, work) =>
      new Promise((resolve, reject) => {
        const request = new Request({ url, uniqueKey: String((serial += 1)) });
        errands.set(request, { run: () => work().then(resolve, reject), fail: reject });
        waiting.push(request);
        void crawler.autoscaledPool?.notify();
      }),
    async close() {
      await crawler.autoscaledPool?.abort();
      await running;
    },
  };
}
