import { readFile } from 'node:fs/promises';
import { InputError, messageOf } from '@bidmine/core/errors';
import { decodeReply } from '@bidmine/core/page/decode';

export async function readTextFile(path: string): Promise<string> {
  const bytes = await readFile(path).catch((error: unknown) => {
    throw new InputError(`cannot read ${path}: ${messageOf(error)}`);
  });
  return decodeReply({ bytes });
}
