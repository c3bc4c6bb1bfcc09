import type { Filter } from '@bidmine/core/search';
import { Option, type Command } from 'commander';
import { repeated } from './option-values.ts';

const FILTER_OPTIONS = [
  ['--any <words>', 'at least one of these words'],
  ['--exclude <words>', 'none of these words'],
  ['--in <reach>', 'where words are looked for: subject (the default), text, further, or all with boilerplate'],
  ['--group <group>', 'words in one field, such as title:any:CT,超声 or qualifications:none:甲级'],
  ['--type <types>', 'intent, tender, change, candidates, award, termination, contract, other; or 招标, 中标…'],
  ['--category <categories>', 'goods, works, services; or 货物, 工程, 服务'],
  ['--method <methods>', 'open, invited, negotiation, consultation, inquiry, single_source, other; or 询价…'],
  ['--region <regions>', 'provinces, cities or counties, such as 浙江,苏州'],
  ['--buyer <name>', "part of the buyer's name"],
  ['--agency <name>', "part of the agency's name"],
  ['--supplier <name>', "part of a winner's or candidate's name"],
  ['--min-amount <yuan>', 'such as 500000 or 50万: the award, else the budget, else the ceiling price'],
  ['--max-amount <yuan>', 'the greatest amount'],
  ['--since <date>', 'published on or after, such as 2026-01-05, 2026-01, today or 7d'],
  ['--until <date>', 'published on or before'],
  ['--open', 'only calls for bids that are still open'],
  ['--site <hosts>', 'only these sites'],
  ['--consortium <yes|no>', 'whether it says that consortia may bid'],
  ['--sme-only <yes|no>', 'whether it says that it is only for small and medium firms'],
  ['--evaluation <ways>', 'scoring, lowest_price, other'],
  ['--max-bond <yuan>', 'the greatest bid bond'],
  ['--max-document-price <yuan>', 'the greatest price of the documents'],
  ['--ends-since <date>', 'the contract ends on or after; 90d is 90 days ahead'],
  ['--ends-until <date>', 'the contract ends on or before'],
  ['--sort <order>', 'relevance (the default, where there are words), date, deadline or amount'],
] as const;

/** The filters that search, export and watch share. Each command takes its all-of words as arguments. */
export function addFilterOptions(command: Command): Command {
  for (const [flags, description] of FILTER_OPTIONS) {
    const option = new Option(flags, description).helpGroup('Filters:');
    command.addOption(option.required ? option.argParser(repeated) : option);
  }
  return command;
}

/** Picks the filter out of a command's options. A bad one is a usage error that names its flag. */
export async function filterFromOptions(words: string[], options: object): Promise<Filter> {
  const { FilterError, parseFilter } = await import('@bidmine/core/search');
  const flags = new Map(FILTER_OPTIONS.map(([text]) => new Option(text)).map((o) => [o.attributeName(), o.long]));
  try {
    return parseFilter({
      q: words,
      ...Object.fromEntries(Object.entries(options).filter(([name]) => flags.has(name))),
    });
  } catch (error) {
    if (!(error instanceof FilterError)) throw error;
    throw new FilterError(flags.get(error.filter) ?? 'words', error.reason);
  }
}
