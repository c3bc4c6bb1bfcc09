import { readFile } from 'node:fs/promises';
import { InputError, messageOf } from '@bidmine/core/errors';
import { decodeReply } from '@bidmine/core/page/decode';

const FILE_FAULTS: Record<string, string> = {
  ENOENT: 'there is no such file',
  EACCES: 'it cannot be read; check its permissions',
  EISDIR: 'it is a folder; name a file',
};

export const faultOf = (error: unknown): string =>
  FILE_FAULTS[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);

/** `where` names the file in a message. */
export const readBytes = (path: string, where = path): Promise<Buffer> =>
  readFile(path).catch((error: unknown) => {
    throw new InputError(`${where}: ${faultOf(error)}`);
  });

export const readTextFile = async (path: string): Promise<string> => decodeReply({ bytes: await readBytes(path) });
