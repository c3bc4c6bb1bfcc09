import { InvalidArgumentError, type Command } from 'commander';
import { wholeNumber } from '../option-values.ts';

const PARTS = ['crawler', 'extractor', 'web'] as const;
export type ServicePart = (typeof PARTS)[number];
const DEFAULT_PORT = 3000;

export interface ServeOptions {
  host: string;
  port: number;
  only?: ServicePart[];
}

function parts(typed: string): ServicePart[] {
  const names = typed
    .toLowerCase()
    .split(/[,，\s]+/)
    .filter(Boolean);
  const known = PARTS.filter((part) => names.includes(part));
  if (known.length > 0 && known.length === new Set(names).size) return known;
  throw new InvalidArgumentError(`Give one or more of ${PARTS.join(', ')}, with commas between.`);
}

export function addServeCommand(program: Command): void {
  program
    .command('serve')
    .summary('run the service until it is stopped')
    .description(
      'Refresh lists on their schedule, fetch and extract notices, deliver watches, and serve the web pages.',
    )
    .option('--host <H>', 'address to listen on; any but loopback needs an account or BIDMINE_PASSWORD', '127.0.0.1')
    .option('--port <N>', 'port to listen on; 0 takes a free one', wholeNumber(0, 65_535), DEFAULT_PORT)
    .option('--only <PARTS>', `run only some of ${PARTS.join(', ')}`, parts)
    .addHelpText('after', '\nExample:\n  bidmine serve --only crawler,extractor')
    .action(async (options: ServeOptions) => {
      const { serveCommand } = await import('../serve.ts');
      await serveCommand(options);
    });
}
