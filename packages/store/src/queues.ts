import { createPostgresBackend, Queue, Worker, type Processor, type WorkerOptions } from 'bullmq';

export const QUEUE_NAMES = ['refresh', 'crawl', 'extract'] as const;
export type QueueName = (typeof QUEUE_NAMES)[number];

export interface PageJob {
  pageId: number;
  site: string;
  url: string;
}

export interface Queues {
  all: Record<QueueName, Queue>;
  /** Adds a job for each page that has none waiting or running in this queue. A lower priority goes first. */
  enqueue(name: QueueName, jobs: (PageJob & { priority?: number })[]): Promise<void>;
  /** Starts a worker, which the caller closes. */
  work<Data = PageJob>(name: QueueName, processor: Processor<Data>, options?: Partial<WorkerOptions>): Worker<Data>;
  close(): Promise<void>;
}

export function openQueues(databaseUrl: string, redisUrl: string | undefined): Queues {
  const connection = redisUrl ? { url: redisUrl } : { connectionString: databaseUrl, migrate: true };
  const backend = (redisUrl ? undefined : createPostgresBackend) as never;
  const open = (name: QueueName) => new Queue(name, { connection } as never, backend) as Queue;
  const all = { refresh: open('refresh'), crawl: open('crawl'), extract: open('extract') };
  return {
    all,
    async enqueue(name, jobs) {
      if (jobs.length === 0) return;
      await all[name].addBulk(
        jobs.map(({ priority, ...data }) => ({
          name: data.site,
          data,
          opts: { priority, deduplication: { id: `page-${data.pageId}` }, removeOnComplete: 200, removeOnFail: 1000 },
        })),
      );
    },
    work: (name, processor, options) => new Worker(name, processor, { connection, ...options } as never, backend),
    async close() {
      await Promise.all(Object.values(all).map((queue) => queue.close()));
    },
  };
}
