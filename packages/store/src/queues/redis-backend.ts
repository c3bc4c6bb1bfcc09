import { InputError } from '@bidmine/core/errors';
import type { Redis, RedisOptions } from 'ioredis';
import { once } from 'node:events';
import type { Logger } from 'pino';
import { quietWarnings, reasonOf } from '../failures.ts';
import { loadBullMQ, loadIORedis, type Backend } from './backend.ts';

const CONNECT_TIMEOUT_MS = 10_000;
/** Longer than the ten seconds for which a worker may block. */
const COMMAND_TIMEOUT_MS = 20_000;

const OPTIONS = {
  // A call fails during an outage instead of waiting it out. Postgres still knows of the work.
  maxRetriesPerRequest: 0,
  commandTimeout: COMMAND_TIMEOUT_MS,
  connectTimeout: CONNECT_TIMEOUT_MS,
  disconnectTimeout: 100,
  keepAlive: 10_000,
  retryStrategy: (attempt) => Math.min(attempt * 200, 2000),
} satisfies RedisOptions;

/** Each worker copies the client, and revives its copy if it is closed during an outage. This ends them for good. */
function openClients(url: string, onError: (error: Error) => void) {
  const clients: Redis[] = [];
  let closed = false;

  function open(options?: { connectionName?: string }): Redis {
    class Client extends loadIORedis().Redis {
      override connect() {
        return closed ? Promise.reject(new Error('Connection is closed.')) : super.connect();
      }
    }
    const client = Object.assign(new Client(url, { ...OPTIONS, ...options }), { duplicate: open });
    clients.push(client.on('error', onError));
    return client;
  }

  return {
    open,
    close: () => {
      closed = true;
      for (const client of clients) client.disconnect();
    },
  };
}

/** Keys carry the deployment's id, so deployments that share a Redis never see each other's jobs. */
export function redisBackend(url: string, deploymentId: string, log: Logger): Backend {
  const warn = quietWarnings(log);
  let client: Redis | undefined;
  let checked = false;
  let evicts = false;

  const clients = openClients(url, (error) => checked && warn(`queues: ${reasonOf(error)}`));
  const connection = () => (client ??= clients.open());
  const isDown = () => client?.status !== 'ready';

  async function readEvictionPolicy(): Promise<string | undefined> {
    const signal = AbortSignal.timeout(CONNECT_TIMEOUT_MS);
    try {
      if (connection().status !== 'ready') await once(connection(), 'ready', { signal });
      return /maxmemory_policy:(\S+)/.exec(await connection().info('memory'))?.[1];
    } catch (error) {
      const reason = signal.aborted ? 'no answer' : reasonOf(error).replace(/\.$/, '');
      throw new InputError(`cannot connect to Redis: ${reason}. Check that it is running and that REDIS_URL is right.`);
    }
  }

  return {
    create(name, options, role) {
      // Its own check would repeat the warning below for each connection.
      const shared = { connection: connection(), prefix: `bidmine-${deploymentId}`, skipVersionCheck: evicts };
      return loadBullMQ().createRedisBackend(name, Object.assign(options, shared), role);
    },
    async check() {
      if (checked && isDown()) throw new InputError('lost the connection to Redis. Check that it is running.');
      if (checked) return;
      const policy = await readEvictionPolicy();
      checked = true;
      evicts = policy !== undefined && policy !== 'noeviction';
      if (evicts) warn(`Redis may drop jobs under ${policy}. Set maxmemory-policy to noeviction.`);
    },
    isDown,
    close: clients.close,
  };
}
