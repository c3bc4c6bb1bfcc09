import { availableParallelism } from 'node:os';
import { codeOf, InputError } from '@bidmine/core/errors';
import { installPath } from '@bidmine/core/install-path';
import type { Learnt } from '@bidmine/core/wrapper';
import type { ProposedChange } from '@bidmine/store/corrections';
import type { NoticeRows } from '@bidmine/store/notices';
import pLimit from 'p-limit';
import { Piscina } from 'piscina';
import type { LearningTask } from './corrections/learn.ts';
import type { TrialTask } from './corrections/trial.ts';
import type { Task } from './read-notice.ts';
import type { ThreadOutcome } from './thread.ts';

export interface Limits {
  seconds: number;
  heapMb: number;
}

const PAGE_LIMITS: Limits = { seconds: 60, heapMb: 512 };
const SLOW_MS = 3000;
const SMALL_PAGE_BYTES = 2 ** 17;
const SMALL_PAGES_A_TURN = 8;

/** Such a page takes milliseconds. Gzip ends with the length of what it holds. */
function isSmall({ source: { snapshot, history, files } }: Task): boolean {
  const ending = Buffer.from(snapshot?.gzipped.subarray(-4) ?? []);
  return !history && files.length === 0 && ending.length === 4 && ending.readUInt32LE() <= SMALL_PAGE_BYTES;
}

/** Worker threads, each started when there is work for it. One core is left to the crawler and the database, unless a page is slow. */
export function openThreads({ seconds, heapMb }: Limits = PAGE_LIMITS) {
  const size = availableParallelism();
  const pool = new Piscina({
    filename: installPath('apps/cli/dist/extract-thread-entry.cjs'),
    minThreads: 0,
    maxThreads: size,
    idleTimeout: 60_000,
    resourceLimits: { maxOldGenerationSizeMb: heapMb, maxYoungGenerationSizeMb: 48 },
    recordTiming: false,
  });
  // Pages wait here and not in the pool, so that a page's time starts when a thread takes it.
  const usual = Math.max(1, size - 1);
  const whenFree = pLimit(usual);
  let isClosed = false;

  const slowTasks = new Set<NodeJS.Timeout>();
  function noteSlow(task: NodeJS.Timeout, isSlow: boolean): void {
    slowTasks[isSlow ? 'add' : 'delete'](task);
    whenFree.concurrency = slowTasks.size > 0 ? size : usual;
  }

  /** Calls one of the thread's exports. */
  async function run<Result>(name: string, task: unknown): Promise<Result> {
    if (isClosed) throw new Error('the extractor is stopping');
    const overtime = new AbortController();
    const timer = setTimeout(() => overtime.abort(), seconds * 1000);
    const slow: NodeJS.Timeout = setTimeout(() => noteSlow(slow, true), SLOW_MS);
    try {
      return (await pool.run({ name, task }, { signal: overtime.signal })) as Result;
    } catch (error) {
      if (overtime.signal.aborted) throw new Error(`extraction took more than ${seconds} seconds`);
      if (codeOf(error) === 'ERR_WORKER_OUT_OF_MEMORY') throw new Error(`extraction needed more than ${heapMb} MB`);
      throw error;
    } finally {
      clearTimeout(timer);
      clearTimeout(slow);
      noteSlow(slow, false);
    }
  }

  const smallPages: { task: Task; settle: (outcome: ThreadOutcome | undefined) => void }[] = [];
  /** The pages of the last turn that failed. They go alone, so that a bad one's further tries hold up no other. */
  let suspects: number[] = [];

  /** A thread stands idle between two turns, for as long as the main one is busy. If a turn fails, its pages get no outcome. */
  async function takeSmallPages(): Promise<void> {
    const taken = smallPages.splice(0, SMALL_PAGES_A_TURN);
    const tasks = taken.map(({ task }) => task);
    const outcomes = tasks.length > 0 ? await run<ThreadOutcome[]>('extractSeveral', tasks).catch(() => []) : [];
    if (outcomes.length < tasks.length) suspects = tasks.map(({ source }) => source.pageId);
    taken.forEach(({ settle }, at) => settle(outcomes[at]));
  }

  const withOthers = (task: Task) =>
    new Promise<ThreadOutcome | undefined>((settle) => {
      smallPages.push({ task, settle });
      void whenFree(takeSmallPages);
    });

  async function extract(task: Task): Promise<NoticeRows> {
    const shared = isSmall(task) && !suspects.includes(task.source.pageId) ? await withOthers(task) : undefined;
    const outcome = shared ?? (await whenFree(run<ThreadOutcome>, 'extractInThread', task));
    if ('refusal' in outcome) throw new InputError(outcome.refusal);
    return outcome.rows;
  }

  const learn = (task: LearningTask) => whenFree(run<Learnt>, 'learnWrapperOfField', task);
  const tryOut = (task: TrialTask) => whenFree(run<ProposedChange | null>, 'tryWrapper', task);

  /** Pages that are still being read fail. */
  function close(): Promise<void> {
    isClosed = true;
    return pool.destroy();
  }

  return { size, extract, learn, tryOut, isClosed: () => isClosed, close };
}
