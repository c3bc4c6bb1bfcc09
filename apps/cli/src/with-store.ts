import type { Store } from '@bidmine/store/store';
import type { Logger } from 'pino';

/** Opens the database for the length of one command. */
export async function withStore<Result>(work: (store: Store, log: Logger) => Promise<Result>): Promise<Result> {
  const [{ pino }, { openStore }] = await Promise.all([import('pino'), import('@bidmine/store/store')]);
  const log = pino({ level: process.env.BIDMINE_LOG_LEVEL ?? 'info' }, process.stderr);
  const store = await openStore(log);
  try {
    return await work(store, log);
  } finally {
    await store.close();
  }
}
