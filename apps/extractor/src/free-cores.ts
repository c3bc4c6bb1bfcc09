import { performance } from 'node:perf_hooks';

const WINDOW_MS = 2000;
const BUSY = 0.6;

/**
 * Tells how many of the cores are left for worker threads. A main thread that also crawls keeps one busy, and a thread
 * more than there are cores only adds the cost of compiling the same code again.
 */
export function watchFreeCores(cores: number): () => number {
  let windowStart = performance.eventLoopUtilization();
  let free = Math.max(1, cores - 1);
  return () => {
    const { active, idle, utilization } = performance.eventLoopUtilization(windowStart);
    if (active + idle >= WINDOW_MS) {
      free = Math.max(1, cores - Number(utilization > BUSY));
      windowStart = performance.eventLoopUtilization();
    }
    return free;
  };
}
