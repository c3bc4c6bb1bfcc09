import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runBidmine } from '../../test/support/cli.js';
import { startPostgres, startRedis } from '../../test/support/servers.js';

export const script = (name) => join(import.meta.dirname, name);

export async function withSite(notices, work) {
  const server = spawn(process.execPath, [script('site.js'), notices], { stdio: ['ignore', 'pipe', 'inherit'] });
  try {
    return await work(String(await once(server.stdout, 'data')).trim());
  } finally {
    server.kill();
  }
}

/** Real servers, as durable as the Compose file's. */
export async function withServers(work) {
  const [postgres, redis] = await Promise.all([
    startPostgres({ fsync: 'on' }),
    startRedis({ appendfsync: 'everysec' }),
  ]);
  try {
    return await work({ DATABASE_URL: postgres.url, REDIS_URL: redis.url });
  } finally {
    await Promise.all([postgres.stop(), redis.stop()]);
  }
}

export async function withEmbedded(work) {
  const folder = mkdtempSync(join(tmpdir(), 'bidmine-bench-'));
  try {
    return await work({ BIDMINE_DATA: folder });
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

export async function succeed(running) {
  const result = await running;
  if (result.status !== 0) throw new Error(result.stderr);
  return result;
}

export async function expectNotices(env, notices) {
  const query = 'SELECT count(*) AS notices FROM notices WHERE budget > 0 AND buyer IS NOT NULL';
  const stored = JSON.parse((await succeed(runBidmine(['sql', query, '--json'], env))).stdout).notices;
  if (stored !== notices) throw new Error(`${stored} of ${notices} notices were stored whole`);
}

export async function timed(work) {
  const startedAt = performance.now();
  const result = await work();
  return { result, seconds: (performance.now() - startedAt) / 1000 };
}

/** A process's memory in MB, now and at its peak, as Linux reports it. */
export function memoryOf(pid) {
  const status = readFileSync(`/proc/${pid}/status`, 'utf8');
  const megabytes = (name) => Math.round(new RegExp(`${name}:\\s+(\\d+)`).exec(status)[1] / 1024);
  return { now: megabytes('VmRSS'), peak: megabytes('VmHWM') };
}
