import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { open, realpath, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { InputError, messageOf } from '@bidmine/core/errors';
import { stopSignal } from './stop-signal.ts';

/** Writes beside a file and then takes its place, so that a failure or Ctrl-C leaves what was there. */
export async function replaceFile(path: string, content: Readable): Promise<void> {
  const existing = await stat(path).catch(() => undefined);
  if (existing?.isDirectory()) throw new InputError(`${path} is a folder; name a file`);
  // A device or pipe has nothing to keep, and must not be replaced.
  if (existing && !existing.isFile()) return pipeline(content, createWriteStream(path));

  const target = existing ? await realpath(path) : path;
  const draft = join(dirname(target), `.bidmine-${randomUUID()}.part`);
  const cannotWrite = (error: unknown): never => {
    throw new InputError(`cannot write ${path} (${messageOf(error).split(',', 1)[0]})`);
  };
  const signal = stopSignal();
  const file = await open(draft, 'wx', existing?.mode).catch(cannotWrite);
  try {
    await pipeline(content, file.createWriteStream(), { signal });
    await rename(draft, target).catch(cannotWrite);
  } catch (error) {
    await rm(draft, { force: true });
    throw signal.aborted ? new InputError(`stopped; ${path} was not written`) : error;
  }
}
