import { installPath } from '@bidmine/core/install-path';
import { runner } from 'node-pg-migrate';
import pg from 'pg';
import type { Logger } from 'pino';
import { openQueues, type Queues } from './queues.ts';

export interface Store {
  pool: pg.Pool;
  queues: Queues;
  embedded: boolean;
  close(): Promise<void>;
}

/** Connects as the environment says, and brings the schema up to date. */
export async function openStore(log: Logger, env: NodeJS.ProcessEnv = process.env): Promise<Store> {
  const databaseUrl = env.DATABASE_URL ?? '';
  await runner({
    databaseUrl,
    dir: installPath('migrations'),
    migrationsTable: 'migrations',
    direction: 'up',
    advisoryLockMode: 'wait',
    logger: { info() {}, warn() {}, error() {} },
  });
  const pool = new pg.Pool({ connectionString: databaseUrl });
  pool.on('error', (error) => log.warn(`lost a database connection: ${error.message}`));
  const queues = openQueues(databaseUrl, env.REDIS_URL);
  return {
    pool,
    queues,
    embedded: false,
    async close() {
      await queues.close();
      await pool.end();
    },
  };
}
