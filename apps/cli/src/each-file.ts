import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { LIMITS, MEGABYTE } from '@bidmine/core/documents/format';
import { InputError, UsageError } from '@bidmine/core/errors';
import type { Reply } from '@bidmine/core/page/reply';
import { printError, printJson } from './output.ts';
import { faultOf } from './read-file.ts';

export type Reader = (page: Reply) => Promise<{ output: object; warnings: string[] }>;

function checkEncoding(encoding: string): void {
  try {
    new TextDecoder(encoding);
  } catch {
    throw new UsageError(`there is no encoding "${encoding}"; use one such as utf-8, gbk or big5`);
  }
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

/** Prints a JSON line for each file. A file that fails is reported, and the others go on. */
export async function printEachFile(paths: string[], encoding: string | undefined, read: Reader): Promise<void> {
  if (encoding !== undefined) checkEncoding(encoding);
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
