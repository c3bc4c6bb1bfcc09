import { setTimeout as sleep } from 'node:timers/promises';
import DataLoader from 'dataloader';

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

/** What a statement does on meeting a row that another transaction holds: pass over it, or wait. */
export type IfLocked = 'SKIP LOCKED' | '';

/**
 * Lets the writes that are ready at once share a statement. It passes over locked rows, since waiting for one while
 * holding others could deadlock. An item that it gave no result for, or whose batch failed, is then written alone.
 */
export function togetherOrAlone<Item, Result>(
  write: (items: readonly Item[], ifLocked: IfLocked) => Promise<(Result | undefined)[]>,
) {
  const together = inBatches(0, (items: readonly Item[]) => write(items, 'SKIP LOCKED'));
  return async (item: Item): Promise<Result | undefined> =>
    (await together(item).catch(() => undefined)) ?? (await write([item], ''))[0];
}
