import { UsageError } from '@bidmine/core/errors';
import type { Command } from 'commander';
import { printJson } from '../output.ts';

interface Options {
  url: string;
  encoding?: string;
  dictionary: string;
  full?: boolean;
}

export function addClassifyCommand(program: Command): void {
  program
    .command('classify')
    .summary('label a saved page or API reply, and print its rows and next page')
    .description(
      'Labels a saved page or API reply as home, list, detail, shell (needs scripts), blocked or other. ' +
        "Prints one JSON line with a list's main rows and the address of its next page. Needs no database.",
    )
    .argument('<file>', 'a saved HTML page, or a JSON, JSONP or XML reply; - is standard input')
    .requiredOption('--url <url>', 'the address that it came from, to resolve its links')
    .option('--encoding <name>', 'its encoding, such as gbk, if it declares none or the wrong one')
    .option('--dictionary <name|file>', "read by this dictionary's <structure> words", 'tender')
    .option('--full', "print all that the crawler sees: the list's name, other links, form pagers, refusals")
    .addHelpText('after', '\nExample:\n  bidmine classify list.html --url https://example.gov.cn/zbgg/index.html')
    .action(classify);
}

async function classify(file: string, { url: given, encoding, dictionary: nameOrPath, full }: Options): Promise<void> {
  const { analysePage, normaliseUrl, withDictionary } = await import('@bidmine/core/structure');
  const { readDictionary } = await import('../dictionary-option.ts');
  const { readSavedPage } = await import('../saved-page.ts');
  const url = normaliseUrl(given);
  if (!url)
    throw new UsageError(`"${given}" is not a web address. Give --url in full, starting with http:// or https://.`);

  const { dictionary } = await readDictionary(nameOrPath);
  const bytes = await readSavedPage(file, encoding);
  const analysis = withDictionary(dictionary, () => analysePage({ bytes, url, encoding }));
  const { rows, ...rest } = analysis;
  if (full) return printJson({ ...rest, items: rows });
  const { label, next } = rest;
  return printJson({
    label,
    items: rows.map(({ title, url, date }) => ({ title, url, date })),
    next: next && next.method !== 'POST' ? next.url : null,
  });
}
