// Time a page and workers' memory, at two sizes of site. Needs Linux. node scale.js [SMALL LARGE]
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { runBidmine, startBidmine } from '../../test/support/cli.js';
import { expectNotices, memoryOf, succeed, timed, withServers, withSite } from './harness.js';

const [SMALL = 5000, LARGE = 50_000] = process.argv.slice(2).map(Number);
const PARTS = ['crawler', 'extractor'];

async function run(url, notices, env) {
  await succeed(runBidmine(['sites', 'add', url, '--delay', '0'], env));
  const database = new pg.Client(env.DATABASE_URL);
  await database.connect();
  await database.query(`UPDATE sites SET since = '2020-01-01'`);
  const workers = PARTS.map((part) => startBidmine(['serve', '--only', part], env));
  await Promise.all(workers.map((worker) => worker.waitFor(/is running/)));

  const fifths = [];
  const times = [performance.now()];
  const { seconds } = await timed(async () => {
    while (fifths.length < 5) {
      await sleep(500);
      const { rows } = await database.query('SELECT count(*)::int AS stored FROM notices');
      if (rows[0].stored < (notices * (fifths.length + 1)) / 5) continue;
      fifths.push(workers.map(({ child }) => memoryOf(child.pid)));
      times.push(performance.now());
    }
  });
  await Promise.all([database.end(), ...workers.map((worker) => worker.stop())]);
  await expectNotices(env, notices);

  const perPage = (seconds * 1000) / notices;
  const byFifth = times.slice(1).map((time, index) => ((time - times[index]) / (notices / 5)).toFixed(1));
  console.log(`${notices} notices: ${perPage.toFixed(1)} ms each; in each fifth ${byFifth.join(', ')} ms`);
  for (const [index, part] of PARTS.entries()) {
    const samples = fifths.map((sample) => sample[index]);
    console.log(
      `  ${part}: peak ${samples.at(-1).peak} MB; after each fifth ${samples.map(({ now }) => now).join(', ')} MB`,
    );
  }
  return perPage;
}

const measure = (notices) => withSite(notices, (url) => withServers((env) => run(url, notices, env)));
const small = await measure(SMALL);
const large = await measure(LARGE);
console.log(`Time a page at ${LARGE} against ${SMALL}: ${(large / small).toFixed(2)}×`);
