import * as fs from 'node:fs';
import { join, normalize } from 'node:path';
import { beforeTruncation, type Disk, type FileNode } from '../disk.ts';
import { BLOCK_BYTES, blocksOf, HEADER_BYTES, KEPT_BYTES, pathsOfCopy, type Listing } from './layout.ts';

interface Original {
  number: number;
  /** No byte past this comes from the original. */
  size: number;
  descriptor?: number;
  /** Where each overwritten block is in `kept`. */
  kept: Map<number, number>;
  /** The blocks that the copy has written itself. */
  own: Set<number>;
}

/** Lays out a copy's own folder. `adapt` makes it read as the database did, and opens the originals only to read. */
export function openOverlay(copy: string, onLost: () => never) {
  const parts = pathsOfCopy(copy);
  const { folders, files } = JSON.parse(fs.readFileSync(parts.listing, 'utf8')) as Listing;
  for (const folder of folders) fs.mkdirSync(join(parts.own, folder), { recursive: true, mode: 0o700 });
  const originals = files.map(({ path, size }, number): Original => {
    const descriptor = fs.openSync(join(parts.own, path), 'wx', 0o600);
    fs.ftruncateSync(descriptor, size);
    fs.closeSync(descriptor);
    return { number, size, kept: new Map(), own: new Set() };
  });
  const byPath = new Map(files.map(({ path }, number) => [join(parts.own, path), originals[number]!]));
  const byNode = new WeakMap<FileNode, Original>();
  const kept = fs.openSync(parts.kept, 'r');
  let keptBytes = 0;

  function catchUp(): void {
    const { size, nlink } = fs.fstatSync(kept);
    if (nlink === 0) onLost();
    const header = Buffer.alloc(HEADER_BYTES);
    for (; keptBytes + KEPT_BYTES <= size; keptBytes += KEPT_BYTES) {
      fs.readSync(kept, header, 0, HEADER_BYTES, keptBytes);
      originals[header.readUInt32LE(0)]?.kept.set(header.readUInt32LE(4), keptBytes + HEADER_BYTES);
    }
  }

  /** The original is read first. If the database changed the block before or during that, it is in `kept` by now. */
  function readOriginal(file: Original, block: number): Buffer {
    const bytes = Buffer.alloc(Math.min(BLOCK_BYTES, file.size - block * BLOCK_BYTES));
    file.descriptor ??= fs.openSync(join(parts.originals, String(file.number)), 'r');
    fs.readSync(file.descriptor, bytes, 0, bytes.length, block * BLOCK_BYTES);
    catchUp();
    const position = file.kept.get(block);
    if (position !== undefined) fs.readSync(kept, bytes, 0, bytes.length, position);
    return bytes;
  }

  function* borrowedBlocks(node: FileNode, start: number, end: number) {
    const file = byNode.get(node);
    if (!file) return;
    for (const block of blocksOf(start, Math.min(end, file.size))) {
      if (!file.own.has(block)) yield { file, block, at: block * BLOCK_BYTES, bytes: readOriginal(file, block) };
    }
  }

  function adapt(disk: Disk): void {
    const { lookup } = disk.node_ops;
    const { read, write } = disk.stream_ops;
    // Only a file that was there from the start is looked up, and only once.
    disk.node_ops.lookup = (parent, name) => {
      const node = lookup(parent, name);
      const original = byPath.get(normalize(disk.realPath(node)));
      if (original) byNode.set(node, original);
      return node;
    };
    disk.stream_ops.read = (stream, memory, offset, length, position) => {
      const count = read(stream, memory, offset, length, position);
      disk.tryFSOperation(() => {
        for (const { at, bytes } of borrowedBlocks(stream.node, position, position + count)) {
          const from = Math.max(position, at);
          memory.set(bytes.subarray(from - at, position + count - at), offset + from - position);
        }
      });
      return count;
    };
    disk.stream_ops.write = (stream, memory, offset, length, position) => {
      disk.tryFSOperation(() => {
        for (const { file, block, at, bytes } of borrowedBlocks(stream.node, position, position + length)) {
          fs.writeSync(stream.nfd, bytes, 0, bytes.length, at);
          file.own.add(block);
        }
      });
      return write(stream, memory, offset, length, position);
    };
    beforeTruncation(disk, (node, size) => {
      const file = byNode.get(node);
      if (file) file.size = Math.min(file.size, size);
    });
  }

  return { folder: parts.own, adapt };
}
