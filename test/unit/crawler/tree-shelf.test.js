import { createTreeShelf } from '@bidmine/queue';
import { expect, test, vi } from 'vitest';

const treeOf = (megabytes) => ({ shape: new Int32Array(), text: 'a'.repeat(megabytes * 2 ** 19) });

test('nothing is packed unless an extractor has the shelf open', () => {
  const [shelf, pack] = [createTreeShelf(), vi.fn()];
  shelf.leave(1, pack);
  shelf.open();
  shelf.close();
  shelf.leave(1, pack);
  expect(pack).not.toHaveBeenCalled();
});

test('a full shelf keeps its oldest trees, and taking one makes room', () => {
  const shelf = createTreeShelf();
  shelf.open();
  for (const pageId of [1, 2, 3]) shelf.leave(pageId, () => treeOf(30));
  expect([3, 1, 1].map((pageId) => Boolean(shelf.take(pageId)))).toEqual([false, true, false]);
  shelf.leave(4, () => treeOf(30));
  expect([2, 4].map((pageId) => Boolean(shelf.take(pageId)))).toEqual([true, true]);
});
