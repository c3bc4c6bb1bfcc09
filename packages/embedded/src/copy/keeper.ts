import { messageOf } from '@bidmine/core/errors';
import { randomBytes } from 'node:crypto';
import * as fs from 'node:fs';
import type { Socket } from 'node:net';
import { join } from 'node:path';
import { beforeTruncation, type Disk, type FileNode } from '../disk.ts';
import { ON_WINDOWS, socketFolder } from '../lock.ts';
import { BLOCK_BYTES, blocksOf, COPIES, HEADER_BYTES, KEPT_BYTES, pathsOfCopy, type Listing } from './layout.ts';

/** The keeper's answer to a connection. The copy lasts as long as the connection. */
export type Loan = { name: string } | { failure: string };

/** A copy's thread may still be writing there. */
const remove = (path: string) => fs.rmSync(path, { recursive: true, force: true, maxRetries: 5 });

/** Returns a function to call before bytes of a file change, which keeps them for the copy. */
function freeze(source: string, copy: string) {
  const parts = pathsOfCopy(copy);
  const listing: Listing = { folders: [], files: [] };
  const byInode = new Map<bigint, { number: number; size: number; kept: Set<number> }>();
  fs.mkdirSync(parts.originals, { recursive: true });
  for (const path of fs.readdirSync(source, { recursive: true, encoding: 'utf8' })) {
    const status = fs.statSync(join(source, path), { bigint: true });
    if (status.isDirectory()) listing.folders.push(path);
    if (!status.isFile() || path === 'postmaster.pid') continue;
    const size = Number(status.size);
    const number = listing.files.push({ path, size }) - 1;
    fs.linkSync(join(source, path), join(parts.originals, String(number)));
    byInode.set(status.ino, { number, size, kept: new Set() });
  }
  fs.writeFileSync(parts.listing, JSON.stringify(listing));
  fs.writeFileSync(parts.kept, '');

  return function keep(inode: bigint, start: number, end: number): void {
    const file = byInode.get(inode);
    if (!file) return;
    for (const block of blocksOf(start, Math.min(end, file.size))) {
      if (file.kept.has(block)) continue;
      const entry = Buffer.alloc(KEPT_BYTES);
      entry.writeUInt32LE(file.number, 0);
      entry.writeUInt32LE(block, 4);
      const original = fs.openSync(join(parts.originals, String(file.number)), 'r');
      try {
        fs.readSync(original, entry, HEADER_BYTES, BLOCK_BYTES, block * BLOCK_BYTES);
      } finally {
        fs.closeSync(original);
      }
      fs.appendFileSync(parts.kept, entry);
      file.kept.add(block);
    }
  };
}

/** The database's side of its copies. It runs in the data folder, and must be made before any file there changes. */
export function createKeeper(source: string) {
  const copies = new Map<string, ReturnType<typeof freeze>>();

  function discard(name: string): void {
    copies.delete(name);
    // This goes first: without it, the copy's next read fails instead of giving changed bytes.
    remove(pathsOfCopy(join(COPIES, name)).kept);
    if (!ON_WINDOWS) remove(join(socketFolder('.'), name));
    try {
      remove(join(COPIES, name));
    } catch {
      // The next start tries again.
    }
  }

  function discardAll(): void {
    if (fs.existsSync(COPIES)) fs.readdirSync(COPIES).forEach(discard);
  }

  function watch(disk: Disk): void {
    function beforeChange(node: FileNode, start: number, end: number): void {
      for (const [name, keep] of copies) {
        try {
          keep(fs.statSync(disk.realPath(node), { bigint: true }).ino, start, end);
        } catch {
          // As on a full disk. The database's own write matters more.
          discard(name);
        }
      }
    }
    const { write } = disk.stream_ops;
    disk.stream_ops.write = (stream, memory, offset, length, position) => {
      beforeChange(stream.node, position, position + length);
      return write(stream, memory, offset, length, position);
    };
    beforeTruncation(disk, (node, size) => beforeChange(node, size, Infinity));
  }

  async function lend(socket: Socket, ready: Promise<unknown>): Promise<void> {
    const name = randomBytes(6).toString('hex');
    const answer = (loan: Loan) => socket.write(JSON.stringify(loan));
    const release = () => (discard(name), socket.destroy());
    socket.on('error', release).on('end', release).resume();
    await ready;
    if (socket.destroyed) return;
    try {
      copies.set(name, freeze(source, join(COPIES, name)));
      answer({ name });
    } catch (error) {
      answer({ failure: messageOf(error) });
    }
  }

  discardAll();
  return { watch, lend, discardAll };
}
