import type { Job, Processor, Worker, WorkerOptions } from 'bullmq';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Sql } from '@bidmine/store/database';
import { loadBullMQ, type Backend } from './backend.ts';
import { announceWorker } from './presence.ts';

const RETRY_MS = 1000;

const DEFAULTS = {
  // A killed worker's jobs go back to the queue within the sum of these two.
  lockDuration: 15_000,
  stalledInterval: 2500,
  lockRenewTime: 5000,
  // A job is seldom to blame when its worker dies. Pages count their own attempts.
  maxStalledCount: 10,
  runRetryDelay: RETRY_MS,
  removeOnFail: { count: 1000 },
} satisfies Partial<WorkerOptions>;

/** BullMQ's worker, mended where it behaves badly. */
export function startWorker<Data>(
  backend: Backend,
  sql: Sql,
  name: string,
  processor: Processor<Data>,
  options?: Partial<WorkerOptions>,
): Worker<Data> {
  const withdraw = announceWorker(sql, name);

  const running = new Set<string | undefined>();
  let foundInARow = 0;

  class PatientWorker extends loadBullMQ().Worker<Data> {
    /** It would otherwise ask for one job a round trip, and it starts none until it has all that it can get. */
    protected override moveToActive(token: string, workerName?: string) {
      const inHand = this['mainLoopQueue'] as { add(job: Promise<unknown>): void; numTotal(): number };
      const more = this.closing ? 0 : Math.min(foundInARow, this.concurrency - inHand.numTotal() - 1);
      for (let each = 0; each < more; each++) {
        inHand.add(this.askForJob(`${token}.${each}`, workerName).catch(() => undefined));
      }
      return this.askForJob(token, workerName);
    }

    /** It would otherwise try again at once, in a busy loop, after any failure but a refused connection. */
    private async askForJob(token: string, workerName?: string) {
      try {
        const job = await super.moveToActive(token, workerName);
        foundInARow = job ? foundInARow + 1 : 0;
        return job;
      } catch (error) {
        foundInARow = 0;
        await sleep(RETRY_MS);
        throw error;
      }
    }

    protected override callProcessJob(job: Job<Data>, token: string, signal?: AbortSignal) {
      running.add(job.id);
      return super.callProcessJob(job, token, signal).finally(() => running.delete(job.id));
    }

    /** It would otherwise report a lost lock for each job that ends while its lock is being renewed. */
    override async extendJobLocks(jobIds: string[], tokens: string[], duration: number) {
      return (await super.extendJobLocks(jobIds, tokens, duration)).filter((id) => running.has(id));
    }

    /** It would otherwise wait for the server to come back. */
    override async close(force = false) {
      const withdrawn = Promise.race([withdraw(), sleep(RETRY_MS, undefined, { ref: false })]);
      await Promise.all([super.close(force || backend.isDown()), withdrawn]);
    }
  }

  loadBullMQ().setDefaultBackendFactory(backend.create);
  return new PatientWorker(name, processor, { ...DEFAULTS, ...options, connection: {} });
}
