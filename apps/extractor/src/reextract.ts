import type { Store } from '@bidmine/store/store';
import pLimit from 'p-limit';
import { openPipeline, PageFailure } from './pipeline.ts';

export interface Tally {
  stored: number;
  /** Pages whose snapshots are no longer kept. */
  skipped: number;
  failed: number;
  firstFailure?: string;
}

/** Extracts pages again from their snapshots, in this process. It fetches nothing, and needs no running service. */
export async function extractNow(
  store: Store,
  batches: Iterable<number[]> | AsyncIterable<number[]>,
  onProgress?: (tally: Tally) => void,
): Promise<Tally> {
  const pipeline = openPipeline(store.pool);
  const limit = pLimit(pipeline.concurrency);
  const tally: Tally = { stored: 0, skipped: 0, failed: 0 };

  async function extract(pageId: number) {
    try {
      tally[(await pipeline.extract(pageId, { again: true })) ? 'stored' : 'skipped']++;
    } catch (error) {
      if (!(error instanceof PageFailure)) throw error;
      tally.failed++;
      tally.firstFailure ??= error.message;
    }
  }

  try {
    for await (const pageIds of batches) {
      await limit.map(pageIds, extract);
      onProgress?.(tally);
    }
    return tally;
  } finally {
    limit.clearQueue();
    await pipeline.close();
  }
}
