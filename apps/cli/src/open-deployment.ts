import type { Logger } from 'pino';
import { createTreeShelf, openQueues, postgresBackend, redisBackend, type Deployment } from '@bidmine/queue';
import { connectToServer, type Connection } from '@bidmine/store/connection';
import { connectToFolder } from '@bidmine/embedded';
import { deploymentId, migrate } from '@bidmine/store/migrate';
import { readStorageSettings, type StorageSettings } from './settings.ts';

/** Connects to the database as it is, without migrating it. */
export function connect({ databaseUrl, dataFolder }: StorageSettings, log: Logger): Promise<Connection> {
  return databaseUrl ? connectToServer(databaseUrl, log) : connectToFolder(dataFolder, log);
}

/** Connects as the environment says, and brings the schema up to date. The queues connect when first used. */
export async function openDeployment(log: Logger, env: NodeJS.ProcessEnv = process.env): Promise<Deployment> {
  const settings = readStorageSettings(env);
  const connection = await connect(settings, log);
  const { pool } = connection;
  try {
    await migrate(pool);
    const backend = settings.redisUrl
      ? redisBackend(settings.redisUrl, await deploymentId(pool), log)
      : postgresBackend(connection);
    const queues = openQueues(backend, pool, log);
    return {
      ...connection,
      queues,
      trees: createTreeShelf(),
      backupFolder: settings.backupFolder,
      snapshotDays: settings.snapshotDays,
      close: () => queues.close().finally(() => connection.close()),
    };
  } catch (error) {
    await connection.close();
    throw error;
  }
}
