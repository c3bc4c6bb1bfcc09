/*
 * The embedded database's process, run in its data folder. It holds the folder's lock, runs the engine on a thread of
 * its own, and exits when the last bidmine process has gone.
 */
import { messageOf } from '@bidmine/core/errors';
import { installPath } from '@bidmine/core/install-path';
import { createServer, type Socket } from 'node:net';
import { setFlagsFromString } from 'node:v8';
import { Worker } from 'node:worker_threads';
import { socketFolder, takeLock } from './lock.ts';

const ABANDONED_QUERY_MS = 2000;
const WATCH_INTERVAL_MS = 250;

/** The id of the user whose query the engine is running, or 0. */
const runningFor = new Int32Array(new SharedArrayBuffer(4));
/** Each user's connection, and its id. */
const leases = new Map<Socket, number>();
const newcomers = new Set<Socket>();
let engine: Worker | undefined;
let state: 'starting' | 'ready' | 'closing' = 'starting';
let starterWaits = true;

function fail(error: unknown): never {
  process.stderr.write(`${messageOf(error)}\n`);
  process.exit(1);
}

function closeIfUnused(): boolean {
  if (leases.size > 0 || starterWaits) return false;
  if (state === 'starting') process.exit(0);
  state = 'closing';
  engine?.postMessage('close');
  return true;
}

function isQueryAbandoned(): boolean {
  const userId = Atomics.load(runningFor, 0);
  return userId !== 0 && ![...leases.values()].includes(userId);
}

function grantLeases(): void {
  if (state !== 'ready' || isQueryAbandoned()) return;
  for (const lease of newcomers) lease.write('ready');
  newcomers.clear();
}

/** PGlite cannot cancel a query. Exiting can, and whoever is left starts the database again. */
function watchForAbandonedQuery(): void {
  let abandonedMs = 0;
  setInterval(() => {
    abandonedMs = isQueryAbandoned() ? abandonedMs + WATCH_INTERVAL_MS : 0;
    if (abandonedMs >= ABANDONED_QUERY_MS) process.exit(0);
    grantLeases();
  }, WATCH_INTERVAL_MS);
}

function admit(lease: Socket): void {
  lease.on('error', () => {});
  // A latecomer's connection closes when this process exits, which tells it to start another.
  if (state === 'closing') return;
  const release = () => {
    newcomers.delete(lease);
    // The last to leave is kept waiting until the files are closed.
    if (leases.delete(lease) && !closeIfUnused()) lease.destroy();
  };
  leases.set(lease, 0);
  lease.on('end', release).on('close', release);
  lease.once('data', (userId) => {
    leases.set(lease, Number(userId.toString()));
    newcomers.add(lease);
    grantLeases();
  });
}

function startEngine(): Worker {
  // By default V8 spends a third of a short command optimising code that has finished running.
  setFlagsFromString('--wasm-tiering-budget=30000000');
  // With room to spare here, PostgreSQL's own depth check stops a deep recursion first, and cleanly.
  const resourceLimits = { stackSizeMb: 64 };
  return new Worker(installPath('apps/cli/dist/embedded-engine.js'), { workerData: runningFor, resourceLimits })
    .on('error', fail)
    .on('exit', () => fail('the database engine stopped'))
    .on('message', (message) => {
      if (message === 'closed') process.exit(0);
      state = 'ready';
      grantLeases();
      watchForAbandonedQuery();
    });
}

process.title = 'bidmine database';
process.umask(0o077);
// A service manager signals every process at once, but the users still need the database in order to stop cleanly.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => {});
process.stderr.on('error', () => {});
// The process that started this one keeps its input open until it has a lease.
process.stdin.resume().on('close', () => {
  starterWaits = false;
  closeIfUnused();
});

if (await takeLock(socketFolder('.'), createServer({ allowHalfOpen: true }, admit)).catch(fail)) engine = startEngine();
else process.exit(0);
