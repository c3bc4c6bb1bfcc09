import type { ConnectionConfig } from '../connection.ts';
import { loadBullMQ, type Backend } from './backend.ts';

/** For each queue and each worker. A worker has one more, to listen on. */
const POOL_SIZE = 2;

export function postgresBackend(config: ConnectionConfig): Backend {
  const connection = { ...config, max: POOL_SIZE, migrate: true };
  return {
    create: (name, options, role) => loadBullMQ().createPostgresBackend(name, { ...options, connection }, role),
    // The store has just reached the same server, and its calls fail at once during an outage.
    check: () => Promise.resolve(),
    isDown: () => false,
    close() {},
  };
}
