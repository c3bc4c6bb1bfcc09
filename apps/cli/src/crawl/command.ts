import { chinaDay } from '@bidmine/core/china-time';
import { InputError, UsageError } from '@bidmine/core/errors';
import { periodBounds, readPeriod } from '@bidmine/core/search';
import { parseSiteUrl } from '@bidmine/core/site-address';
import { loadBullMQ } from '@bidmine/queue';
import type { CrawlOptions } from '../commands/crawl.ts';
import { printError } from '../output.ts';
import { withDeployment } from '../with-deployment.ts';

function readSince(typed: string): string {
  const period = readPeriod(typed.normalize('NFKC'));
  if (!period) throw new UsageError(`--since: "${typed}" is not a date; give one such as 2026-01-05, or 30d`);
  const day = chinaDay(periodBounds(period).start);
  if (day > chinaDay(Date.now())) throw new UsageError(`--since: ${day} is in the future`);
  return day;
}

/** A wrong address fails alone. */
function validAddresses(typed: string[]): string[] {
  return typed.flatMap((address) => {
    try {
      return parseSiteUrl(address);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      printError(error.message);
      process.exitCode = 1;
      return [];
    }
  });
}

export async function crawlCommand(typed: string[], options: CrawlOptions): Promise<void> {
  const since = options.since === undefined ? undefined : readSince(options.since);
  const urls = validAddresses(typed);
  if (typed.length > 0 && urls.length === 0) return;
  await withDeployment(
    async (deployment, log) => (await import('./run.ts')).crawlSites(deployment, log, urls, { ...options, since }),
    () => import('./run.ts').then(loadBullMQ),
  );
}
