import { availableParallelism } from 'node:os';
import { InputError } from '@bidmine/core/errors';
import { installPath } from '@bidmine/core/install-path';
import type { Learnt } from '@bidmine/core/wrapper/learn/from-corrections';
import { codeOf } from '@bidmine/store/failures';
import type { NoticeRows } from '@bidmine/store/notices/rows';
import pLimit from 'p-limit';
import { Piscina } from 'piscina';
import type { LearningTask } from './corrections/learn.ts';
import { watchFreeCores } from './free-cores.ts';
import type { Outcome, Task } from './thread.ts';

export interface Limits {
  seconds: number;
  heapMb: number;
}

const PAGE_LIMITS: Limits = { seconds: 60, heapMb: 512 };
/** A thread takes several pages at once, since it stands idle until the main thread gets round to giving it more. */
const MOST_PAGES_A_TURN = 8;

interface WaitingPage {
  task: Task;
  resolve: (outcome: Outcome) => void;
  reject: (error: unknown) => void;
}

/** Worker threads, one a core, each started when there is work for it. */
export function openThreads({ seconds, heapMb }: Limits = PAGE_LIMITS) {
  const size = availableParallelism();
  const freeCores = watchFreeCores(size);
  const pool = new Piscina({
    filename: installPath('apps/cli/dist/extract-thread-entry.cjs'),
    minThreads: 0,
    maxThreads: size,
    idleTimeout: 60_000,
    resourceLimits: { maxOldGenerationSizeMb: heapMb, maxYoungGenerationSizeMb: 48 },
    recordTiming: false,
  });
  // Pages wait here and not in the pool, so that a page's time starts when a thread takes it.
  const whenFree = pLimit(freeCores());
  const waiting: WaitingPage[] = [];
  let isClosed = false;

  /** Calls one of the thread's exports. */
  async function run<Result>(name: string, task: unknown): Promise<Result> {
    if (isClosed) throw new Error('the extractor is stopping');
    const overtime = new AbortController();
    const timer = setTimeout(() => overtime.abort(), seconds * 1000);
    try {
      return (await pool.run({ name, task }, { signal: overtime.signal })) as Result;
    } catch (error) {
      if (overtime.signal.aborted) throw new Error(`extraction took more than ${seconds} seconds`);
      if (codeOf(error) === 'ERR_WORKER_OUT_OF_MEMORY') throw new Error(`extraction needed more than ${heapMb} MB`);
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }

  async function read(pages: WaitingPage[]): Promise<void> {
    try {
      const tasks = pages.map(({ task }) => task);
      const outcomes = await run<Outcome[]>('extractInThread', tasks);
      for (const [index, outcome] of outcomes.entries()) pages[index]?.resolve(outcome);
    } catch (error) {
      if (pages.length === 1) pages[0]?.reject(error);
      // Only a page that fails alone is to blame.
      else for (const page of pages) void whenFree(read, [page]);
    }
  }

  async function takeTurn(): Promise<void> {
    whenFree.concurrency = freeCores();
    const share = Math.min(Math.ceil(waiting.length / whenFree.concurrency), MOST_PAGES_A_TURN);
    if (share > 0) await read(waiting.splice(0, share));
  }

  async function extract(task: Task): Promise<NoticeRows> {
    // No turn begins while slow work holds every place, though a core may have come free.
    whenFree.concurrency = freeCores();
    const outcome = await new Promise<Outcome>((resolve, reject) => {
      waiting.push({ task, resolve, reject });
      void whenFree(takeTurn);
    });
    if ('refusal' in outcome) throw new InputError(outcome.refusal);
    return outcome.rows;
  }

  const learn = (task: LearningTask) => whenFree(run<Learnt>, 'learnInThread', task);

  /** Pages that are still being read fail. */
  function close(): Promise<void> {
    isClosed = true;
    return pool.destroy();
  }

  return { size, extract, learn, isClosed: () => isClosed, close };
}
