import type { Command } from 'commander';
import { wholeNumber } from '../option-values.ts';

export interface DemoOptions {
  port: number;
  once?: boolean;
}

export function addDemoCommand(program: Command): void {
  program
    .command('demo')
    .summary('see the service work on an invented portal, with no network')
    .description(
      'Crawl an invented portal on this machine, print its records, and keep serving. Its database is temporary.',
    )
    .option('--port <N>', "the dashboard's port; 0 takes a free one", wholeNumber(0, 65_535), 0)
    .option('--once', 'print the records and exit')
    .action(async (options: DemoOptions) => {
      const { demoCommand } = await import('../demo/run.ts');
      await demoCommand(options);
    });
}
