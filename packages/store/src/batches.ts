import { setTimeout as sleep } from 'node:timers/promises';
import { onceEach } from '@bidmine/core/collections';
import DataLoader from 'dataloader';
import type { Pool } from 'pg';

export const BATCH_SIZE = 64;
/** A batch of this many says that more are on their way. */
const BUSY_FROM = 5;

/**
 * Lets calls share their round trips to the database. A batch gathers for `waitMs`, given the last one's size, and for as
 * long as that one runs, so a busy database gets fewer and larger ones. `work` gives a value or an error for each key.
 */
export function inBatches<Key, Value>(
  waitMs: (lastSize: number) => number,
  work: (keys: readonly Key[]) => Promise<(Value | Error)[]>,
) {
  let running: Promise<unknown> = Promise.resolve();
  let lastSize = 0;
  function run(keys: readonly Key[]) {
    lastSize = keys.length;
    return (running = work(keys));
  }
  const loader = new DataLoader<Key, Value>(run, {
    cache: false,
    maxBatchSize: BATCH_SIZE,
    batchScheduleFn: (start) => void Promise.allSettled([sleep(waitMs(lastSize)), running]).then(start),
  });
  return (key: Key) => loader.load(key);
}

/**
 * Lets the writes that are ready at once share a statement, and so a sync of the disk. `write` passes over locked rows,
 * since waiting for one while holding others could deadlock. An item that it passed over, or whose batch failed, gets
 * no result, and is the caller's to write alone. While batches are busy, each gathers for `busyWaitMs`.
 */
export function sharedWrite<Item, Result>(
  write: (pool: Pool, items: readonly Item[]) => Promise<(Result | undefined)[]>,
  busyWaitMs = 0,
) {
  const waitMs = (lastSize: number) => (lastSize >= BUSY_FROM ? busyWaitMs : 0);
  const batchesOf = onceEach((pool: Pool) => inBatches(waitMs, (items: readonly Item[]) => write(pool, items)));
  return (pool: Pool, item: Item) => batchesOf(pool)(item).catch(() => undefined);
}
