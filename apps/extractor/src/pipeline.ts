import { codeOf, InputError, messageOf } from '@bidmine/core/errors';
import type { PackedTree } from '@bidmine/core/page';
import { BATCH_SIZE, inBatches } from '@bidmine/store/batches';
import { acceptedWords } from '@bidmine/store/dictionary';
import {
  loadSources,
  recordFailedTry,
  saveNotices,
  settleWithoutSnapshot,
  type NoticeRows,
} from '@bidmine/store/notices';
import pg from 'pg';
import type { Task } from './read-notice.ts';
import { openThreads, type Limits } from './threads.ts';

const TRIES = 3;

/** The page itself is at fault, and its reason is stored. */
export class PageFailure extends Error {}

/** A lost connection, a deadlock, a full disk or a shutdown says nothing about the page. */
function isDatabaseTrouble(error: unknown): boolean {
  if (error instanceof pg.DatabaseError) return /^(08|25|28|40|53|55|57|58)/.test(codeOf(error));
  return /^E(CONN|PIPE|TIMEDOUT)/.test(codeOf(error)) || /connection|timeout expired/i.test(messageOf(error));
}

interface Extracting {
  /** Also if the page does not wait for extraction. */
  again?: boolean;
  /** Such a page then tells no watch and asks for no file. */
  quietly?: boolean;
  tree?: PackedTree;
}

export type Pipeline = ReturnType<typeof openPipeline>;

/** The way from a stored snapshot to a stored record. */
export function openPipeline(pool: pg.Pool, limits?: Limits) {
  const threads = openThreads(limits);

  const load = inBatches({ quietMs: 10, longestMs: 100 }, async (pageIds: readonly number[]) => {
    const [sources, words] = [await loadSources(pool, pageIds), await acceptedWords(pool)];
    return pageIds.map((pageId): Task | undefined => {
      const source = sources.find((loaded) => loaded.pageId === pageId);
      return source && { source, words };
    });
  });

  async function saveAll(batch: readonly NoticeRows[]): Promise<(boolean | Error)[]> {
    try {
      const saved = await saveNotices(pool, batch);
      return batch.map(({ notice }) => saved.has(notice.page_id));
    } catch (error) {
      if (batch.length === 1) return [error as Error];
      // One bad page must not take the others with it.
      const outcomes = [];
      for (const rows of batch) outcomes.push(...(await saveAll([rows])));
      return outcomes;
    }
  }
  // Each transaction holds the embedded database's one session, so it is worth waiting for a full batch.
  const save = inBatches({ quietMs: 200, longestMs: 1000 }, saveAll);

  /** Says whether a record was stored. */
  async function extract(pageId: number, { again, quietly, tree }: Extracting = {}): Promise<boolean> {
    for (;;) {
      const task = await load(pageId);
      if (!task) await settleWithoutSnapshot(pool, pageId);
      const waits = task && ['extracting', 'failed'].includes(task.source.state);
      if (!task || !(again || waits)) return false;
      try {
        const rows = await threads.extract({ ...task, tree });
        if (await save(quietly && !waits ? { ...rows, mayBeNews: false, attachmentsToFetch: [] } : rows)) return true;
      } catch (error) {
        if (threads.isClosed() || isDatabaseTrouble(error)) throw error;
        const tries = error instanceof InputError ? 1 : TRIES;
        const failed = await recordFailedTry(pool, task.source, messageOf(error), tries);
        if (failed) throw new PageFailure(messageOf(error), { cause: error });
      }
    }
  }

  /** Enough pages in hand to keep every thread busy while a batch is being written. */
  const concurrency = BATCH_SIZE * (4 + threads.size);
  return { extract, concurrency, close: threads.close };
}
