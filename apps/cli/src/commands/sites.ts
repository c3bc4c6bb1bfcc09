import { Option, type Command } from 'commander';
import { delayMs, duration, repeated, wholeNumber } from '../option-values.ts';
import type * as actions from '../sites/actions.ts';

function withSettings(command: Command): Command {
  return command
    .option('--name <TEXT>', 'a name to show')
    .option('--delay <MS>', 'gap between requests to one host; 0 turns pacing off (default: 1000)', delayMs)
    .option('--concurrency <N>', 'requests at once when pacing is off (default: 8)', wholeNumber(1, 64))
    .option('--timeout <TIME>', 'for one whole reply (default: 30s)', duration)
    .option('--refresh-min <TIME>', 'least time between refreshes of a list (default: 5m)', duration)
    .option('--refresh-max <TIME>', 'most time between refreshes of a list (default: 6h)', duration)
    .option('--host <HOST>', 'another host on which lists are followed; may be repeated', repeated)
    .option(
      '--include <PATTERN>',
      'follow only links that hold this text, where * is anything; may be repeated',
      repeated,
    )
    .option('--exclude <PATTERN>', 'never fetch addresses that hold this text; may be repeated', repeated)
    .option('--header <LINE>', '"Name: value", sent to the site\'s own hosts; may be repeated', repeated)
    .option('--encoding <E>', 'for a site that declares the wrong one, such as gbk')
    .option('--proxy <URL>', 'an HTTP proxy for all its requests')
    .addOption(new Option('--attachments <WHICH>', 'those to fetch (default: all)').choices(['all', 'needed', 'none']))
    .option('--attachment-size <MB>', 'the largest attachment to fetch (default: 20)', wholeNumber(1, 50))
    .option('--dictionary <NAME|FILE>', 'label pages and extract with this dictionary')
    .option('--wrapper <FILE>', 'extract with this wrapper')
    .addOption(new Option('--subject <S>', 'keep tender notices only, or any detail page').choices(['tender', 'any']));
}

/** The actions are loaded when one runs. */
function run(name: keyof typeof actions) {
  return async (...given: unknown[]) => {
    const action = (await import('../sites/actions.ts'))[name] as (...given: unknown[]) => Promise<void>;
    await action(...given);
  };
}

export function addSitesCommand(program: Command): void {
  const sites = program
    .command('sites')
    .description('manage sites')
    .addHelpText(
      'after',
      '\nExamples:\n  bidmine sites add https://ggzy.example.gov.cn/ --refresh-min 10m\n  bidmine sites add --region 浙江',
    );
  const command = (name: string, description: string) => sites.command(name).description(description);
  const onSite = (name: string, description: string) =>
    command(name, description).argument('<SITE>', "the site's id, host or address");

  withSettings(command('add', 'add sites, or start URLs to a site'))
    .argument('[URL...]', 'a home page or a list')
    .option(
      '--region <NAME>',
      "the catalogue's portals of a province, such as 浙江, or national; may be repeated",
      repeated,
    )
    .action(run('add'));
  command('catalogue', 'list the national and provincial portals that "sites add --region" knows')
    .alias('catalog')
    .option('--region <NAME>', 'only those of a province, or national; may be repeated', repeated)
    .option('--json', 'one object a line, with where its address was seen')
    .action(async (options: object) => (await import('../sites/catalogue.ts')).printCatalogue(options));
  command('list', 'list the sites and their health').option('--json', 'one object a line').action(run('list'));
  onSite('show', "print a site's health, ledger, lists, recipes and URL tree")
    .option('--json', 'as one object')
    .action(run('show'));
  onSite('rows', "list the rows of a site's lists that are not stored, each with its reason")
    .option('--reason <R>', 'only those with this reason, such as not-a-notice or dead')
    .option('--json', 'one object a line')
    .action(run('showRows'));
  onSite('take', 'take in rows that were dropped as not a notice')
    .argument('[ROW...]', 'a key or an address from "sites rows"')
    .option('--all', 'every such row')
    .action(run('takeIn'));
  onSite('accept', "let a site's present shortfall stand, where its lists state more rows than they have").action(
    run('accept'),
  );
  withSettings(onSite('set', "change a site's settings"))
    .option('--unset <OPTION>', "restore an option's default, as in --unset proxy; may be repeated", repeated)
    .action(run('set'));
  onSite('pause', 'stop fetching a site').action(run('pause'));
  onSite('resume', 'fetch a paused site again').action(run('resume'));
  onSite('remove', 'delete a site with its pages and notices')
    .option('--yes', 'do not ask on a terminal')
    .action(run('remove'));
  onSite('export', "print a site's whole definition as JSON, with any secret headers and proxy")
    .option('--out <FILE>', 'write it to a file that only you can read; - is standard output')
    .action(run('exportDefinition'));
  command('import', 'add a site, or change it, to match a definition')
    .argument('<FILE>', 'from "sites export", or - for standard input')
    .action(run('importDefinition'));
}
