/*
 * A copy is the database as it was at one moment, made without copying its bytes. Its folder has:
 *
 *   originals/   a hard link to each of the database's files, named by its place in files.json
 *   files.json   each file's path and length at that moment
 *   kept         every block that the database has overwritten since, as it was; a block is added before it changes
 *   postgres/    what the copy itself writes, in files of the same lengths that are otherwise holes
 *
 * So a block is in `postgres` if the copy wrote it, or else in `kept`, or else still in the original.
 */
import { join } from 'node:path';

export const COPIES = 'copies';
export const KEEPER_SOCKET = 'copies';
export const BLOCK_BYTES = 8192;
/** In `kept`, each block follows the number of its file and its own number. */
export const HEADER_BYTES = 8;
export const KEPT_BYTES = HEADER_BYTES + BLOCK_BYTES;

export interface Listing {
  folders: string[];
  files: { path: string; size: number }[];
}

export const pathsOfCopy = (copy: string) => ({
  originals: join(copy, 'originals'),
  listing: join(copy, 'files.json'),
  kept: join(copy, 'kept'),
  own: join(copy, 'postgres'),
});

/** The numbers of the blocks that hold the bytes from `start` up to `end`. */
export function* blocksOf(start: number, end: number): Generator<number> {
  if (start < end) for (let block = Math.floor(start / BLOCK_BYTES); block * BLOCK_BYTES < end; block++) yield block;
}
