import type { Connection } from '@bidmine/store/connection';
import { readStorageSettings } from './settings.ts';
import type { Deployment } from '@bidmine/queue';
import type { Logger } from 'pino';

/**
 * Opens the database for the length of one command. One that runs workers first awaits `deployment.queues.ready()`.
 * `preload` loads its code while the database starts; `work` meets any failure again.
 */
export async function withDeployment<Result>(
  work: (deployment: Deployment, log: Logger) => Promise<Result>,
  preload?: () => Promise<unknown>,
): Promise<Result> {
  const [{ createLog }, { openDeployment }] = await Promise.all([import('./log.ts'), import('./open-deployment.ts')]);
  const log = createLog();
  const [deployment] = await Promise.all([openDeployment(log), preload?.().catch(() => {})]);
  try {
    return await work(deployment, log);
  } catch (error) {
    // A full disk first shows as a lost connection, or the like.
    deployment.checkDisk();
    throw error;
  } finally {
    await deployment.close();
  }
}

/** The same, but leaves the schema as it is and has no queues. */
export async function withConnection<Result>(work: (connection: Connection) => Promise<Result>): Promise<Result> {
  const [{ createLog }, { connect }] = await Promise.all([import('./log.ts'), import('./open-deployment.ts')]);
  const connection = await connect(readStorageSettings(process.env), createLog());
  try {
    return await work(connection);
  } finally {
    await connection.close();
  }
}
