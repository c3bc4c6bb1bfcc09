import type { Pool, QueryConfig } from 'pg';
import type { Connection } from '@bidmine/store/connection';
import { preparedQuery } from '@bidmine/store/database';
import { loadBullMQ, type Backend } from './backend.ts';
import { sharingCalls } from './shared-calls.ts';

/** For each queue and each worker. A worker has one more, to listen on. */
const POOL_SIZE = 2;

/** BullMQ would have its few statements parsed and planned again for every job. */
function prepareStatements(pool: Pool, sharesCalls: boolean): void {
  const alone: (config: QueryConfig) => Promise<{ rows: object[] }> = pool.query.bind(pool);
  const query = sharesCalls ? sharingCalls(alone) : alone;
  Object.assign(pool, { query: (text: string, values?: unknown[]) => query(preparedQuery(text, values)) });
}

export function postgresBackend({ pool, config, embedded }: Connection): Backend {
  let migrated: Promise<void> | undefined;

  async function migrate(): Promise<void> {
    const client = await pool.connect();
    try {
      await loadBullMQ().runMigrations(client);
    } finally {
      client.release();
    }
  }

  function check(): Promise<void> {
    return (migrated ??= migrate().catch((error: unknown) => {
      migrated = undefined;
      throw error;
    }));
  }

  return {
    create(name, options, role) {
      const { PostgresConnection, PostgresQueueBackend } = loadBullMQ();
      const connection = new PostgresConnection({ max: POOL_SIZE, ...config });
      // Its listening client would otherwise be of the plain class, whatever the pool's is.
      if (config.Client) Object.assign(connection, { pgModule: { Client: config.Client } });
      // Its own would migrate once for each connection, and would remember a failure for ever.
      connection.waitUntilReady = check;
      prepareStatements(connection.pool as Pool, embedded !== undefined);
      const workerName = role?.withBlockingConnection ? name : undefined;
      return new PostgresQueueBackend(connection, name, { ...options, connection: config }, true, workerName);
    },
    check,
    // Calls fail at once during an outage, so there is nothing to give up on.
    isDown: () => false,
    close() {},
  };
}
