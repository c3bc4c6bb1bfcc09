import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { extractNotice } from '@bidmine/core/content/extract';
import { readSource } from '@bidmine/core/content/source';
import { loadDictionary } from '@bidmine/core/dictionary/load';
import { LIMITS, MEGABYTE } from '@bidmine/core/documents/format';
import { InputError, messageOf, UsageError } from '@bidmine/core/errors';
import { extractFields } from '@bidmine/core/fields/extract';
import type { Reply } from '@bidmine/core/page/reply';
import type { Fields } from '@bidmine/core/record';
import { applyWrapper } from '@bidmine/core/wrapper/apply';
import { parseWrapper } from '@bidmine/core/wrapper/file';
import type { ExtractOptions } from './commands/extract.ts';
import { printError, printJson } from './output.ts';

type Reader = (page: Reply) => Promise<{ output: object; warnings: string[] }>;

const FILE_FAULTS: Record<string, string> = {
  ENOENT: 'there is no such file',
  EACCES: 'it cannot be read; check its permissions',
};

const faultOf = (error: unknown) => FILE_FAULTS[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);

function checkEncoding(encoding: string): void {
  try {
    new TextDecoder(encoding);
  } catch {
    throw new UsageError(`there is no encoding "${encoding}"; use one such as utf-8, gbk or big5`);
  }
}

function fieldsReader(read: (html: string) => Fields): Reader {
  return async (page) => {
    const { html, warnings } = await readSource(page);
    return { output: { fields: read(html) }, warnings };
  };
}

async function chooseReader(options: ExtractOptions): Promise<Reader> {
  if (options.wrapper) {
    const text = await readFile(options.wrapper, 'utf8').catch((error) => {
      throw new InputError(`${options.wrapper}: ${faultOf(error)}`);
    });
    const wrapper = parseWrapper(text, options.wrapper);
    return fieldsReader((html) => applyWrapper(wrapper, html));
  }
  const dictionary = loadDictionary(options.dictionary);
  if (!dictionary.givesTenderRecord) return fieldsReader((html) => extractFields(html, dictionary));
  return async (page) => {
    const { record, scan, warnings } = await extractNotice({ page }, dictionary);
    return { output: scan ? { scan, ...record } : record, warnings };
  };
}

/** A file itself, or the files in a folder and below it, in order of name and without hidden ones. */
async function* filesAt(path: string): AsyncGenerator<string> {
  const entries = await readdir(path, { withFileTypes: true }).catch(() => undefined);
  if (!entries) return yield path;
  for (const entry of entries.filter(({ name }) => !name.startsWith('.')).sort((a, b) => (a.name < b.name ? -1 : 1))) {
    if (entry.isDirectory()) yield* filesAt(join(path, entry.name));
    else yield join(path, entry.name);
  }
}

async function readWithinLimit(file: string): Promise<Buffer> {
  const { size } = await stat(file);
  if (size > LIMITS.megabytes * MEGABYTE) throw new InputError(`it is over the limit of ${LIMITS.megabytes} MB`);
  return readFile(file);
}

function fail(source: string, message: string): void {
  printError(`${source}: ${message}`);
  process.exitCode = 1;
}

/** A file that fails is reported, and the others go on. */
export async function extractFiles(paths: string[], options: ExtractOptions): Promise<void> {
  const { encoding } = options;
  if (encoding !== undefined) checkEncoding(encoding);
  const read = await chooseReader(options);
  for (const path of paths) {
    let count = 0;
    for await (const source of filesAt(path)) {
      count++;
      try {
        const { output, warnings } = await read({ bytes: await readWithinLimit(source), encoding });
        for (const warning of warnings) printError(`${source}: warning: ${warning}`);
        await printJson({ source, ...output });
      } catch (error) {
        fail(source, faultOf(error));
      }
    }
    if (count === 0) fail(path, 'the folder has no files');
  }
}
