import type { PackedTree } from '@bidmine/core/page';
import { LRUCache } from 'lru-cache';

/** Room for the trees of over a thousand usual notices. */
const MOST_BYTES = 64 * 2 ** 20;
const LOCATION_BYTES = 500;
/** By then another process has taken the page, or it was not kept. */
const KEPT_MS = 60_000;

const bytesOf = ({ shape, text, locations = [] }: PackedTree): number =>
  shape.byteLength + 2 * text.length + LOCATION_BYTES * locations.length;

export type TreeShelf = ReturnType<typeof createTreeShelf>;

/**
 * Where the crawler leaves a notice's tree for the extractor in the same process, so that the page is parsed once.
 * The snapshot is the truth: an extractor that finds no tree here, or one of other markup, parses that.
 */
export function createTreeShelf() {
  const trees = new LRUCache<number, PackedTree>({
    maxSize: MOST_BYTES,
    sizeCalculation: bytesOf,
    ttl: KEPT_MS,
    ttlAutopurge: true,
  });
  let isOpen = false;
  return {
    /** Trees are left only while the shelf is open. */
    open: () => void (isOpen = true),
    leave(pageId: number, pack: () => PackedTree | undefined): void {
      const tree = isOpen ? pack() : undefined;
      // The oldest trees are the next to be wanted, so on a full shelf it is the new one that goes.
      if (tree && trees.calculatedSize + bytesOf(tree) <= MOST_BYTES) trees.set(pageId, tree);
    },
    take(pageId: number): PackedTree | undefined {
      const tree = trees.get(pageId);
      trees.delete(pageId);
      return tree;
    },
    close(): void {
      isOpen = false;
      trees.clear();
    },
  };
}
