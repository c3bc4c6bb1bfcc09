// Pages a second from fetch to stored record, beside a stock CheerioCrawler. node throughput.js [NOTICES]
import { runBidmine } from '../../test/support/cli.js';
import { expectNotices, script, succeed, timed, withEmbedded, withServers, withSite } from './harness.js';

const NOTICES = Number(process.argv[2] ?? 5000);
const CONCURRENCY = '8';

await withSite(NOTICES, async (url) => {
  const peer = await timed(() => succeed(runBidmine([url, CONCURRENCY], {}, { command: script('peer.js') })));
  const pages = Number(peer.result.stdout);
  const report = (name, { seconds }) =>
    console.log(
      `${name.padEnd(34)}${(pages / seconds).toFixed(0).padStart(5)} pages/s  ${(peer.seconds / seconds).toFixed(2)}×`,
    );

  async function crawl(env) {
    await succeed(runBidmine(['sites', 'add', url, '--delay', '0', '--concurrency', CONCURRENCY], env));
    const timing = await timed(() => succeed(runBidmine(['crawl', '--since', '2020-01-01'], env)));
    await expectNotices(env, NOTICES);
    return timing;
  }

  console.log(`${pages} pages of 40 KB, ${CONCURRENCY} requests at once, each process timed from start to exit`);
  report('CheerioCrawler, fetch and parse', peer);
  report('bidmine, PostgreSQL and Redis', await withServers(crawl));
  report('bidmine, embedded', await withEmbedded(crawl));
});
