import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '@bidmine/core/errors';
import type { Logger } from 'pino';
import type { BrowserContextOptions, BrowserType, Page } from 'playwright';
import { crawleeConfiguration } from '../crawlee-configuration.ts';
import { NoBrowserError } from './errors.ts';
import { INSTALL_ADVICE } from './find-browser.ts';
import { DEAD_END, importCrawlee, plainLauncher } from './launch.ts';

const PAGES_AT_ONCE = 3;
const PAGES_A_BROWSER = 100;
/** Only a backstop: a tab has its own deadline, which leaves out the time spent waiting for a turn at the host. */
const LONGEST_TASK_SECONDS = 86_400;

const CONTEXT: BrowserContextOptions = {
  proxy: DEAD_END,
  serviceWorkers: 'block',
  acceptDownloads: false,
  locale: 'zh-CN',
  timezoneId: 'Asia/Shanghai',
  viewport: { width: 1366, height: 900 },
};

interface Task {
  userAgent: string;
  run(page: Page): Promise<void>;
  fail(error: unknown): void;
}

export interface Pool {
  /** Lends a page in a context of its own, which is closed afterwards. */
  withPage<T>(userAgent: string, use: (page: Page) => Promise<T>): Promise<T>;
  /** Settles when the pool takes no more work, because it was stopped or the browser would not start. */
  ended: Promise<void>;
  stop(): Promise<void>;
}

export async function startPool(executablePath: string, log: Logger): Promise<Pool> {
  const { Log, LogLevel, PlaywrightCrawler } = await importCrawlee();
  const tasks = new Map<string, Task>();
  const taskOfPage = (pageId: string): Task | undefined => tasks.get(crawler.requestKeyOf(pageId));

  class PageLender extends PlaywrightCrawler {
    requestKeyOf = (pageId: string): string => this.crawlingContexts.get(pageId)?.request.uniqueKey ?? '';
  }

  const crawler: PageLender = new PageLender(
    {
      keepAlive: true,
      log: new Log({ level: LogLevel.OFF }),
      minConcurrency: PAGES_AT_ONCE,
      maxConcurrency: PAGES_AT_ONCE,
      maxRequestRetries: 0,
      useSessionPool: false,
      persistCookiesPerSession: false,
      requestHandlerTimeoutSecs: LONGEST_TASK_SECONDS,
      autoscaledPoolOptions: { maybeRunIntervalSecs: 0.1 },
      launchContext: { launcher: plainLauncher(executablePath, log) as BrowserType, useIncognitoPages: true },
      browserPoolOptions: {
        useFingerprints: false,
        operationTimeoutSecs: 120,
        retireBrowserAfterPageCount: PAGES_A_BROWSER,
        retireInactiveBrowserAfterSecs: LONGEST_TASK_SECONDS,
        closeInactiveBrowserAfterSecs: LONGEST_TASK_SECONDS,
        prePageCreateHooks: [
          (pageId, _, options) =>
            void Object.assign(options ?? {}, CONTEXT, { userAgent: taskOfPage(pageId)?.userAgent }),
        ],
      },
      requestHandler: ({ request, page }) => tasks.get(request.uniqueKey)?.run(page),
      failedRequestHandler: ({ request }, error) => tasks.get(request.uniqueKey)?.fail(error),
    },
    crawleeConfiguration(),
  );

  const queue = await crawler.getRequestQueue();
  let endedBy: Error | undefined;
  const ended = runWithoutSignals(() => crawler.run())
    .then(
      () => new Error('The browser was closed.'),
      (error: Error) => {
        const [cause] = messageOf(error.cause ?? error).split('\n');
        return new NoBrowserError(`The browser at ${executablePath} would not start (${cause}). ${INSTALL_ADVICE}`);
      },
    )
    .then((error) => {
      endedBy = error;
      for (const task of tasks.values()) task.fail(error);
    });

  return {
    ended,
    async withPage<T>(userAgent: string, use: (page: Page) => Promise<T>) {
      if (endedBy) throw endedBy;
      const uniqueKey = randomUUID();
      return new Promise<T>((resolve, fail) => {
        tasks.set(uniqueKey, { userAgent, fail, run: (page) => use(page).then(resolve) });
        queue.addRequest({ url: 'http://task.invalid/', uniqueKey, skipNavigation: true }).catch(fail);
      }).finally(() => tasks.delete(uniqueKey));
    },
    async stop() {
      // A crawler that is still starting does not notice a teardown.
      while (!endedBy) await crawler.teardown().then(() => Promise.race([ended, sleep(100)]));
    },
  };
}

/** Crawlee takes over Ctrl+C to pause itself, but that is for the command to handle. */
function runWithoutSignals<T>(run: () => Promise<T>): Promise<T> {
  const dropHandler = (event: string | symbol, listener: () => void) => {
    if (event === 'SIGINT' && listener.name === 'sigintHandler') queueMicrotask(() => process.off(event, listener));
  };
  process.on('newListener', dropHandler);
  return run().finally(() => process.off('newListener', dropHandler));
}
