import type { Command } from 'commander';
import { delayMs, wholeNumber } from '../option-values.ts';

export interface CrawlOptions {
  delay?: number;
  since?: string;
  maxPages?: number;
}

export function addCrawlCommand(program: Command): void {
  program
    .command('crawl')
    .summary('crawl sites once, and exit')
    .description(
      'Add the sites if they are new, check their lists now, fetch and extract all that is pending, and print a summary. ' +
        'With no URL, every site that is not paused is crawled.',
    )
    .argument('[URL...]', "a site's home page, or any of its lists")
    .option(
      '--delay <MS>',
      'gap between requests to one host, saved with the site; 0 turns pacing off (default: 1000)',
      delayMs,
    )
    .option(
      '--since <DATE>',
      'read lists back to this day, such as 2026-01-05 or 30d (default: 30 days, and 20 pages or more)',
    )
    .option('--max-pages <N>', 'stop after fetching this many pages; the next crawl goes on from there', wholeNumber(1))
    .addHelpText('after', '\nExample:\n  bidmine crawl https://ggzy.example.gov.cn/ --since 2026-01-01')
    .action(async (urls: string[], options: CrawlOptions) => {
      const { crawlCommand } = await import('../crawl/command.ts');
      await crawlCommand(urls, options);
    });
}
