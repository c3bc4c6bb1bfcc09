import { setTimeout as sleep } from 'node:timers/promises';
import { onceEach } from '@bidmine/core/collections';
import DataLoader from 'dataloader';
import type { Pool } from 'pg';

export const BATCH_SIZE = 64;

/** A batch gathers until it is full, no call has come for `quietMs`, or `longestMs` have passed. */
export interface Gathering {
  quietMs: number;
  longestMs: number;
}

export const AT_ONCE: Gathering = { quietMs: 0, longestMs: 0 };

/**
 * Lets calls share their round trips to the database. A batch also gathers for as long as the last one runs, so a busy
 * database gets fewer and larger ones. `work` gives a value or an error for each key.
 */
export function inBatches<Key, Value>(
  { quietMs, longestMs }: Gathering,
  work: (keys: readonly Key[]) => Promise<(Value | Error)[]>,
) {
  let running: Promise<unknown> = Promise.resolve();
  let calls = 0;

  async function gather(): Promise<void> {
    const [fullAt, endsAt] = [calls + BATCH_SIZE - 1, performance.now() + longestMs];
    for (let heard = 0; heard < calls && calls < fullAt;) {
      heard = calls;
      await sleep(quietMs);
      if (performance.now() >= endsAt) return;
    }
  }

  const loader = new DataLoader<Key, Value>((keys) => (running = work(keys)), {
    cache: false,
    maxBatchSize: BATCH_SIZE,
    batchScheduleFn: (start) => void Promise.allSettled([gather(), running]).then(start),
  });
  return (key: Key) => {
    calls += 1;
    return loader.load(key);
  };
}

/**
 * Lets the writes that are ready at once share a statement, and so a sync of the disk. `write` passes over locked rows,
 * since waiting for one while holding others could deadlock. An item that it passed over, or whose batch failed, gets
 * no result, and is the caller's to write alone.
 */
export function sharedWrite<Item, Result>(
  gathering: Gathering,
  write: (pool: Pool, items: readonly Item[]) => Promise<(Result | undefined)[]>,
) {
  const batchesOf = onceEach((pool: Pool) => inBatches(gathering, (items: readonly Item[]) => write(pool, items)));
  return (pool: Pool, item: Item) => batchesOf(pool)(item).catch(() => undefined);
}
