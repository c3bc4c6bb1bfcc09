import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '@bidmine/core/errors';
import { quietWarnings, repeatEvery, type Service } from '@bidmine/runtime';
import { mendProjects, relinkOldNotices } from '@bidmine/store/projects';
import { searchUpkeep } from '@bidmine/store/search';
import type { Deployment } from '@bidmine/queue';
import type { Logger } from 'pino';
import { followCorrections } from './corrections/relearn.ts';
import { startFileReader } from './file-reader.ts';
import { openPipeline, PageFailure } from './pipeline.ts';
import { renewOldRecords } from './renew.ts';
import type { Limits } from './threads.ts';

const OUTAGE_PAUSE_MS = 1000;
/** How long a stop waits for the pages in hand. The rest are sent again later. */
const STOP_GRACE_MS = 5000;

/** Works the `extract` queue until it is stopped. */
export async function startExtractor(deployment: Deployment, log: Logger, limits?: Limits): Promise<Service> {
  const pipeline = openPipeline(deployment.pool, limits);
  const { trees } = deployment;
  trees.open();
  const warn = quietWarnings(log);
  const worker = deployment.queues.work(
    'extract',
    async ({ data: { pageId, url } }) => {
      try {
        await pipeline.extract(pageId, { tree: trees.take(pageId) });
      } catch (error) {
        if (error instanceof PageFailure) {
          log.warn({ url }, `could not extract a page: ${error.message}`);
        } else {
          // The page still waits, and will be sent again. The pause keeps an outage from draining the queue.
          warn(`extraction is put off: ${messageOf(error)}`);
          await sleep(OUTAGE_PAUSE_MS);
        }
        throw error;
      }
    },
    { concurrency: pipeline.concurrency },
  );
  await worker.waitUntilReady();
  const reading = startFileReader(deployment.pool, log);
  const mending = repeatEvery(10_000, log, 'mend projects', async (stopping) => {
    await mendProjects(deployment.pool);
    const count = await relinkOldNotices(deployment.pool, stopping);
    if (count > 0) log.info(`linked ${count} notices of an earlier release again`);
  });
  const learning = repeatEvery(2000, log, 'learn from corrections', () => followCorrections(deployment));
  const renewing = repeatEvery(1000, log, 'renew old records', renewOldRecords(deployment.pool, pipeline, log));
  const indexing = repeatEvery(3000, log, 'keep up the search index', searchUpkeep(deployment.pool));
  const chores = [reading, mending, learning, renewing, indexing];
  return {
    async stop() {
      trees.close();
      const finished = Promise.all([worker.close(), ...chores.map((it) => it.stop())]);
      await Promise.race([finished, sleep(STOP_GRACE_MS, null, { ref: false })]).finally(pipeline.close);
      await finished;
    },
  };
}
