import { messageOf } from '@bidmine/core/errors';
import type { Change } from '@bidmine/store/corrections/save';
import { loadExamples, saveWrapper, staleWrappers, waitingPages } from '@bidmine/store/corrections/wrappers';
import type { Store } from '@bidmine/store/store';
import type pg from 'pg';
import { extractNow, type Tally } from '../reextract.ts';
import { openThreads } from '../threads.ts';

/** A page that waits to be fetched again cannot be marked for extraction, and may come back unchanged. */
const WITH_THE_CRAWLER = ['pending', 'queued'];

/** Learns the wrappers whose corrections have changed, on one node or on all, and returns the ids of their nodes. */
async function relearn(pool: pg.Pool, nodeId?: number): Promise<number[]> {
  const stale = await staleWrappers(pool, nodeId);
  if (stale.length === 0) return [];
  const threads = openThreads();
  try {
    for (const wrapper of stale) {
      const learnt = await threads
        .learn({ wrapper, examples: await loadExamples(pool, wrapper) })
        .catch((error: unknown) => ({ rules: null, unit: 1, examples: 0, obstacle: messageOf(error) }));
      await saveWrapper(pool, wrapper, learnt);
    }
  } finally {
    await threads.close();
  }
  return [...new Set(stale.map((wrapper) => wrapper.nodeId))];
}

/** The running extractor's chore, for corrections made elsewhere. Its queue brings it the pages that were marked. */
export async function followCorrections(store: Store): Promise<void> {
  for (const nodeId of await relearn(store.pool))
    await extractNow(store, waitingPages(store.pool, nodeId, WITH_THE_CRAWLER));
}

/** Brings a corrected record, and the others of its template, up to date in this process. */
export async function applyChange(store: Store, { pageId, nodeId }: Change): Promise<Tally> {
  async function* pages() {
    yield [pageId];
    if (nodeId !== null) yield* waitingPages(store.pool, nodeId, ['extracting', ...WITH_THE_CRAWLER]);
  }
  if (nodeId !== null) await relearn(store.pool, nodeId);
  return extractNow(store, pages());
}
