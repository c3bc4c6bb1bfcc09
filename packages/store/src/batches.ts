import { setTimeout as sleep } from 'node:timers/promises';
import { onceEach } from '@bidmine/core/collections';
import DataLoader from 'dataloader';
import type { Pool } from 'pg';

export const BATCH_SIZE = 32;

/**
 * Lets calls share their round trips to the database. A batch gathers for `waitMs`, and for as long as the one before
 * it runs, so a busy database gets fewer and larger ones. `work` gives a value or an error for each key.
 */
export function inBatches<Key, Value>(waitMs: number, work: (keys: readonly Key[]) => Promise<(Value | Error)[]>) {
  let running: Promise<unknown> = Promise.resolve();
  const loader = new DataLoader<Key, Value>((keys) => (running = work(keys)), {
    cache: false,
    maxBatchSize: BATCH_SIZE,
    batchScheduleFn: (start) => void Promise.allSettled([sleep(waitMs), running]).then(start),
  });
  return (key: Key) => loader.load(key);
}

/**
 * Lets the writes that are ready at once share a statement, and so a sync of the disk. `write` passes over locked rows,
 * since waiting for one while holding others could deadlock. An item that it passed over, or whose batch failed, gets
 * no result, and is the caller's to write alone.
 */
export function sharedWrite<Item, Result>(
  write: (pool: Pool, items: readonly Item[]) => Promise<(Result | undefined)[]>,
) {
  const batchesOf = onceEach((pool: Pool) => inBatches(0, (items: readonly Item[]) => write(pool, items)));
  return (pool: Pool, item: Item) => batchesOf(pool)(item).catch(() => undefined);
}
