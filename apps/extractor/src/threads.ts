import { availableParallelism } from 'node:os';
import { InputError } from '@bidmine/core/errors';
import { installPath } from '@bidmine/core/install-path';
import type { NoticeRows } from '@bidmine/store/notices/rows';
import pLimit from 'p-limit';
import { Piscina } from 'piscina';
import type { Outcome, Task } from './thread.ts';

export interface Limits {
  seconds: number;
  heapMb: number;
}

const PAGE_LIMITS: Limits = { seconds: 60, heapMb: 512 };

/** Worker threads, one a core, each started when there is work for it. */
export function openThreads({ seconds, heapMb }: Limits = PAGE_LIMITS) {
  const size = availableParallelism();
  const pool = new Piscina<Task, Outcome>({
    filename: installPath('apps/cli/dist/extract-thread.js'),
    minThreads: 0,
    maxThreads: size,
    idleTimeout: 60_000,
    resourceLimits: { maxOldGenerationSizeMb: heapMb, maxYoungGenerationSizeMb: 16 },
    recordTiming: false,
  });
  // Pages wait here and not in the pool, so that a page's time starts when a thread takes it.
  const whenFree = pLimit(size);

  async function run(task: Task): Promise<NoticeRows> {
    const signal = AbortSignal.timeout(seconds * 1000);
    const outcome = await pool.run(task, { signal }).catch((error: NodeJS.ErrnoException) => {
      if (signal.aborted) throw new Error(`extraction took more than ${seconds} seconds`);
      if (error.code === 'ERR_WORKER_OUT_OF_MEMORY') throw new Error(`extraction needed more than ${heapMb} MB`);
      throw error;
    });
    if ('refusal' in outcome) throw new InputError(outcome.refusal);
    return outcome.rows;
  }

  return { size, extract: (task: Task) => whenFree(run, task), close: () => pool.destroy() };
}
