import { InputError, messageOf } from '@bidmine/core/errors';
import { installPath } from '@bidmine/core/install-path';
import { spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { accessSync, constants, mkdirSync, mkdtempSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ClientConfig } from 'pg';
import type { Logger } from 'pino';
import { quietWarnings } from '../failures.ts';
import { connectToHolder, ON_WINDOWS, socketFolder } from './lock.ts';

/** A socket's whole path may have about 100 bytes. */
const LONGEST_SOCKET_FOLDER = 80;
const RETRY_MS = 2000;

export interface Attachment {
  config: ClientConfig;
  /** Resolves once the database has shut down, or at once if another process still uses it. */
  detach(): Promise<void>;
}

function prepareFolder(folder: string): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  accessSync(folder, constants.W_OK);
  if (ON_WINDOWS) return;
  mkdirSync(socketFolder(folder), { recursive: true, mode: 0o700 });
  // Root would leave files there that the owner cannot open.
  if (statSync(socketFolder(folder)).uid !== process.getuid?.()) throw new Error('it belongs to another user');
}

function shortWayTo(sockets: string): string {
  if (ON_WINDOWS || Buffer.byteLength(sockets) <= LONGEST_SOCKET_FOLDER) return sockets;
  const holder = mkdtempSync(join(tmpdir().length < 60 ? tmpdir() : '/tmp', 'bidmine-'));
  process.once('exit', () => rmSync(holder, { recursive: true, force: true }));
  symlinkSync(sockets, join(holder, 'run'));
  return join(holder, 'run');
}

function startSupervisor(folder: string) {
  // Detached, so that one user's Ctrl-C does not take the database from the others.
  const child = spawn(process.execPath, [installPath('apps/cli/dist/embedded-supervisor.js')], {
    cwd: folder,
    env: { ...process.env, NODE_OPTIONS: '' },
    stdio: ['pipe', 'ignore', 'pipe'],
    detached: true,
    windowsHide: true,
  });
  let complaint = '';
  const supervisor = {
    running: true,
    failure: '',
    letGo() {
      child.stdin.destroy();
      child.stderr.destroy();
      child.unref();
    },
  };
  child.stderr.setEncoding('utf8').on('data', (text: string) => (complaint += text));
  child.on('error', (error) => (complaint = error.message));
  child.on('close', (status, signal) => {
    supervisor.running = false;
    if (status !== 0) supervisor.failure = complaint.trim().split('\n').at(-1) || `it ended by ${signal ?? status}`;
  });
  return supervisor;
}

function isGranted(lease: Socket, userId: number): Promise<boolean> {
  lease.on('error', () => {}).write(String(userId));
  return new Promise((resolve) => lease.once('data', () => resolve(true)).once('close', () => resolve(false)));
}

/** A lease is an open connection to the supervisor, which keeps the database up while it has any. */
async function takeLease(folder: string, sockets: string, userId: number): Promise<Socket> {
  let supervisor: ReturnType<typeof startSupervisor> | undefined;
  try {
    for (;;) {
      const lease = await connectToHolder(sockets);
      if (lease && (await isGranted(lease, userId))) return lease.unref();
      if (supervisor?.failure) throw new Error(supervisor.failure);
      if (!lease && !supervisor?.running) supervisor = startSupervisor(folder);
      await sleep(25);
    }
  } finally {
    supervisor?.letGo();
  }
}

/** Joins the folder's database, starting it if need be, and starts it again whenever it dies. */
export async function attachEmbedded(folder: string, log: Logger): Promise<Attachment> {
  const userId = randomInt(1, 2 ** 31);
  const warn = quietWarnings(log);
  let sockets: string;
  let lease: Socket;
  let detached = false;
  /** Settles when the latest attempt at a lease does. */
  let attempt: Promise<unknown> = Promise.resolve();

  async function hold(): Promise<void> {
    lease = await takeLease(folder, sockets, userId);
    lease.once('close', () => void renew());
  }

  async function renew(): Promise<void> {
    if (!detached) warn('the embedded database stopped; starting it again');
    while (!detached && lease.closed) {
      await (attempt = hold().catch((error: unknown) =>
        warn(`the embedded database cannot start: ${messageOf(error)}`),
      ));
      if (lease.closed) await sleep(RETRY_MS, undefined, { ref: false });
    }
  }

  /** A connection asked for during a restart waits for it. */
  function patientSocket(): Socket {
    const socket = new Socket();
    const connect = socket.connect.bind(socket);
    return Object.assign(socket, { connect: (path: string) => void attempt.then(() => connect(path)) });
  }

  try {
    prepareFolder(folder);
    sockets = shortWayTo(socketFolder(folder));
    await hold();
  } catch (error) {
    throw new InputError(
      `cannot open the data folder ${folder}: ${messageOf(error)}. BIDMINE_DATA must be a folder of your own, on a local disk.`,
    );
  }

  return {
    // Everything is spelt out, so that PGHOST, PGSSLMODE and the like have no say.
    config: {
      host: sockets,
      port: 5432,
      user: String(userId),
      database: 'postgres',
      ssl: false,
      stream: patientSocket,
    },
    async detach() {
      detached = true;
      await attempt;
      if (!lease.closed) await new Promise((resolve) => lease.ref().once('close', resolve).end());
    },
  };
}
