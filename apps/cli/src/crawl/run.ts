import { InputError } from '@bidmine/core/errors';
import { crawlOnce } from '@bidmine/crawler';
import { startExtractor } from '@bidmine/extractor';
import { inTransaction } from '@bidmine/store/database';
import { checkNow } from '@bidmine/store/frontier';
import { searchUpkeep } from '@bidmine/store/search';
import { addSite, changeSettings, listSites, siteOverviews, type Site } from '@bidmine/store/sites';
import type { Deployment } from '@bidmine/queue';
import { deliverDue } from '@bidmine/notifier';
import type { Logger } from 'pino';
import type { CrawlOptions } from '../commands/crawl.ts';
import { printError } from '../output.ts';
import { stopSignal } from '../stop-signal.ts';
import { showProgress } from './progress.ts';
import { printSummary } from './summary.ts';

async function chooseSites({ pool }: Deployment, urls: string[]): Promise<Site[]> {
  const named = new Map<number, Site>();
  for (const url of urls) await addSite(pool, url).then((site) => named.set(site.id, site));
  for (const { host, paused } of named.values()) {
    if (paused) printError(`${host} is paused; "bidmine sites resume ${host}" starts it again`);
    if (paused) process.exitCode = 1;
  }
  const sites = (urls.length > 0 ? [...named.values()] : await listSites(pool)).filter(({ paused }) => !paused);
  if (urls.length === 0 && sites.length === 0) {
    throw new InputError('there is no site to crawl; give an address, as in "bidmine crawl https://example.com/"');
  }
  return sites;
}

/** Crawls sites to the end, with an extractor alongside, and prints what came of it. */
export async function crawlSites(
  deployment: Deployment,
  log: Logger,
  urls: string[],
  options: CrawlOptions,
): Promise<void> {
  const { pool } = deployment;
  const stopping = stopSignal();
  await deployment.queues.ready();
  const siteIds = (await chooseSites(deployment, urls)).map(({ id }) => id);
  const before = await siteOverviews(pool, siteIds);
  const { delay, since, maxPages } = options;
  for (const id of siteIds) {
    if (delay !== undefined) await inTransaction(pool, (sql) => changeSettings(sql, id, { delayMs: delay }));
    await checkNow(pool, id, since, urls.length === 0);
  }

  const startedAt = Date.now();
  const extractor = await startExtractor(deployment, log);
  const progress = showProgress(pool, before);
  const pages = await crawlOnce(deployment, log, { siteIds, maxPages, stopping, onProgress: progress.update }).finally(
    () => Promise.all([progress.end(), extractor.stop()]),
  );
  if (!stopping.aborted) await deliverDue(deployment, log);
  await searchUpkeep(pool)(stopping);
  const isCutShort = stopping.aborted || pages === maxPages;
  const allWell = await printSummary(pool, { before, pages, seconds: (Date.now() - startedAt) / 1000, isCutShort });
  if (!allWell) process.exitCode = 1;
}
