import type { Logger } from 'pino';
import { createAssetCache } from './assets.ts';
import { findBrowser } from './find-browser.ts';
import type { Pool } from './pool.ts';
import type { Tab } from './tab.ts';
import type { Browser, Visit } from './types.ts';

export interface BrowserLimits {
  /** The browser is closed after so long without work. */
  idleMs: number;
  /** A page is given up after so long without an answer. */
  hungAfterMs: number;
}

const LIMITS: BrowserLimits = { idleMs: 60_000, hungAfterMs: 30_000 };

/** Nothing is loaded or started until the first page needs it. */
export function createBrowser(log: Logger, limits: Partial<BrowserLimits> = {}): Browser {
  const { idleMs, hungAfterMs } = { ...LIMITS, ...limits };
  const assets = createAssetCache();
  let pool: Promise<Pool> | undefined;
  let stopping: Promise<unknown> = Promise.resolve();
  let idleTimer: NodeJS.Timeout | undefined;
  let working = 0;

  function start(): Promise<Pool> {
    const starting = findBrowser().then(async (path) => (await import('./pool.ts')).startPool(path, log));
    // A browser that is missing or has failed is looked for again next time.
    const forget = () => {
      if (pool === starting) pool = undefined;
    };
    starting.then(({ ended }) => ended).then(forget, forget);
    return starting;
  }

  async function close(): Promise<void> {
    clearTimeout(idleTimer);
    stopping = Promise.allSettled([stopping, pool?.then((started) => started.stop())]);
    pool = undefined;
    await stopping;
  }

  async function withTab<T>(visit: Visit, use: (tab: Tab) => Promise<T>): Promise<T> {
    clearTimeout(idleTimer);
    working += 1;
    try {
      const started = await (pool ??= start());
      const { openTab } = await import('./tab.ts');
      return await started.withPage(visit.userAgent, async (page) =>
        use(await openTab(page, visit, assets, hungAfterMs)),
      );
    } finally {
      working -= 1;
      if (working === 0 && pool) idleTimer = setTimeout(() => void close(), idleMs);
    }
  }

  return {
    discover: (url, visit) =>
      withTab(visit, async (tab) => (await import('./learn/discover.ts')).discover(tab, url, visit)),
    walk: (url, recipe, visit, onPage) =>
      withTab(visit, async (tab) => (await import('./walk.ts')).walk(tab, url, recipe, onPage)),
    render: (url, visit) => withTab(visit, async (tab) => (await import('./render.ts')).render(tab, url)),
    close,
  };
}
