import { spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

export const BIDMINE = fileURLToPath(new URL('../../apps/cli/dist/bidmine.js', import.meta.url));

/** Settings that would point a test at the user's own database, or change what it sees. */
export const isUserSetting = (name) => /^(DATABASE_URL$|REDIS_URL$|BIDMINE_(?!TEST_)|PG[A-Z])/.test(name);

/** A test's process ends before V8's costliest optimising has paid for itself. Benchmarks run without this. */
export const SHORT_LIVED = ['--no-turbo-inlining'];

/** Calls `check` until it returns something truthy, and returns that. */
export async function eventually(check, { timeout = 120_000, interval = 100 } = {}) {
  const deadline = Date.now() + timeout;
  for (;;) {
    const result = await check();
    if (result) return result;
    if (Date.now() > deadline) throw new Error(`Still not true after ${timeout} ms: ${check}`);
    await sleep(interval);
  }
}

/**
 * Starts the built command. `stdout` and `stderr` grow as it prints; `waitFor(pattern)` resolves to the first match in
 * either; `exited` and `stop(signal)` resolve to `{ status, signal, stdout, stderr }`. `launcher` is a command that runs it.
 */
export function startBidmine(args, env = {}, { cwd, input, command = BIDMINE, launcher = [] } = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !isUserSetting(name));
  const [program, ...rest] = [
    ...launcher,
    process.execPath,
    ...(process.env.VITEST ? SHORT_LIVED : []),
    command,
    ...args,
  ];
  const child = spawn(program, rest, { cwd, env: { ...Object.fromEntries(inherited), ...env } });
  const killAtExit = () => child.kill('SIGKILL');
  process.once('exit', killAtExit);
  let closed = false;

  const running = {
    child,
    stdout: '',
    stderr: '',
    exited: new Promise((resolve) => {
      child.once('close', (status, signal) => {
        closed = true;
        process.off('exit', killAtExit);
        resolve({ status, signal, stdout: running.stdout, stderr: running.stderr });
      });
    }),
    waitFor: (pattern) =>
      eventually(() => {
        const match = running.stdout.match(pattern) ?? running.stderr.match(pattern);
        if (!match && closed) throw new Error(`bidmine exited without printing ${pattern}:\n${running.stderr}`);
        return match;
      }),
    stop(signal = 'SIGTERM') {
      child.kill(signal);
      return running.exited;
    },
  };
  child.stdout.setEncoding('utf8').on('data', (text) => (running.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (running.stderr += text));
  child.stdin.end(input);
  return running;
}

/** Runs the built command to its end: `{ status, signal, stdout, stderr }`. */
export const runBidmine = (args, env, options) => startBidmine(args, env, options).exited;

export const jsonLines = (text) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
