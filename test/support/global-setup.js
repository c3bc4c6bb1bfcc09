import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { startPostgres, startRedis } from './servers.js';

async function startSharedServers() {
  const [postgres, redis] = await Promise.all([
    startPostgres({ max_connections: 300 }),
    startRedis({ databases: 2048 }),
  ]);
  const client = new pg.Client(postgres.url);
  await client.connect();
  await client.query('CREATE SEQUENCE redis_databases');
  await client.end();
  return { postgres, redis };
}

export default async function setup(project) {
  execFileSync(process.execPath, ['scripts/build.js'], { stdio: 'inherit' });
  const runFolder = mkdtempSync(join(tmpdir(), 'bidmine-test-'));
  const servers = await startSharedServers();

  project.provide('runFolder', runFolder);
  project.provide('servers', servers && { postgresUrl: servers.postgres.url, redisUrl: servers.redis.url });

  return async () => {
    await Promise.all([servers?.postgres.stop(), servers?.redis.stop()]);
    rmSync(runFolder, { recursive: true, force: true, maxRetries: 5 });
  };
}
