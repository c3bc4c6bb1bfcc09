import { installPath } from '@bidmine/core/install-path';
import { setFlagsFromString } from 'node:v8';
import { Worker } from 'node:worker_threads';

export function startEngineThread(entry: 'embedded-engine' | 'embedded-copy', workerData: unknown): Worker {
  // With room to spare here, PostgreSQL's own depth check stops a deep recursion first, and cleanly.
  const resourceLimits = { stackSizeMb: 64 };
  // By default V8 spends a third of a short command optimising code that has finished running.
  setFlagsFromString('--wasm-tiering-budget=200000000');
  return new Worker(installPath(`apps/cli/dist/${entry}.js`), { workerData, resourceLimits });
}
