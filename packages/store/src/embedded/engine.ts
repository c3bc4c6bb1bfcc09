/* The supervisor's thread for PGlite, whose queries block the thread that they run on. */
import { messageOf } from '@bidmine/core/errors';
import { installPath } from '@bidmine/core/install-path';
import { PGlite, type PGliteOptions } from '@electric-sql/pglite';
import { once } from 'node:events';
import { existsSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { parentPort, workerData } from 'node:worker_threads';
import { gunzipSync } from 'node:zlib';
import { runAutovacuum } from './autovacuum.ts';
import { ON_WINDOWS, socketFolder } from './lock.ts';
import { createMultiplexer, type Session } from './multiplexer.ts';

const FILES = 'postgres';
const ADDRESS = `${socketFolder('.')}/.s.PGSQL.5432`;

const SETTINGS = {
  // All clients share one session, so it serves both our tables and BullMQ's.
  search_path: 'public, bullmq',
  timezone: 'Asia/Shanghai',
  shared_buffers: '64MB',
  wal_level: 'minimal',
  max_wal_senders: '0',
  max_wal_size: '128MB',
  min_wal_size: '32MB',
};

class Engine extends PGlite {
  /** Only PGlite's own query methods need this, and it is a quarter of a start. */
  override async _initArrayTypes() {}
}

async function start(folder: string, options: PGliteOptions): Promise<PGlite> {
  const settings = Object.entries(SETTINGS).flatMap(([name, value]) => ['-c', `${name}=${value}`]);
  const engine = new Engine(folder, { ...options, startParams: [...PGlite.defaultStartParams, ...settings] });
  await engine.waitReady;
  return engine;
}

/** The files are made under another name, so that a kill leaves either all of them or none. */
async function createFiles(): Promise<void> {
  const draft = `${FILES}.new`;
  rmSync(draft, { recursive: true, force: true });
  const loadDataDir = new Blob([gunzipSync(readFileSync(installPath('apps/cli/dist/empty-database.tar.gz')))]);
  await (await start(draft, { loadDataDir })).close();
  renameSync(draft, FILES);
}

const damaged = (reason: string) =>
  new Error(`its database does not start (${reason}). Free some disk space, or restore a backup elsewhere`);

async function openFiles(): Promise<PGlite> {
  // PGlite would take a folder without this file for an empty one, and write over it.
  if (!existsSync(`${FILES}/PG_VERSION`)) throw damaged('PG_VERSION is missing');
  let fatal: string | undefined;
  let started = false;
  try {
    const engine = await start(FILES, {
      onStderr(line) {
        fatal ??= /(?:FATAL|PANIC): +(.*)/.exec(line)?.[1];
        // PGlite would carry on in a broken state, as after a full disk. A new start recovers from the log.
        if (fatal && started) process.exit(1);
        return false;
      },
    });
    started = true;
    return engine;
  } catch (error) {
    throw damaged(fatal ?? messageOf(error));
  }
}

function sessionOf(database: PGlite, runningFor: Int32Array): Session {
  return (request, userId) => {
    const chunks: Buffer[] = [];
    Atomics.store(runningFor, 0, userId);
    // With no syncing to do, this has finished by the time that it returns.
    void database.execProtocolRawStream(request, {
      syncToFs: false,
      onRawData: (bytes) => chunks.push(Buffer.from(bytes)),
    });
    Atomics.store(runningFor, 0, 0);
    return Buffer.concat(chunks);
  };
}

if (!existsSync(FILES)) await createFiles();
const database = await openFiles();
const multiplexer = createMultiplexer(sessionOf(database, workerData as Int32Array));

if (!ON_WINDOWS) rmSync(ADDRESS, { force: true });
const server = createServer(multiplexer.accept).listen(ADDRESS);
await once(server, 'listening');
void runAutovacuum(multiplexer);

async function close(): Promise<void> {
  server.close();
  multiplexer.close();
  await database.close();
  parentPort?.postMessage('closed');
}

parentPort?.once('message', () => void close());
parentPort?.postMessage('ready');
