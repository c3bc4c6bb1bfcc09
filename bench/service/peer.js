// The peer: a stock CheerioCrawler that only fetches and parses. node peer.js URL CONCURRENCY
import { CheerioCrawler, Configuration, log, LogLevel } from '@crawlee/cheerio';

const [url, concurrency] = process.argv.slice(2);
log.setLevel(LogLevel.OFF);
const crawler = new CheerioCrawler(
  {
    minConcurrency: Number(concurrency),
    maxConcurrency: Number(concurrency),
    async requestHandler({ request, enqueueLinks }) {
      if (request.url.includes('index_')) await enqueueLinks({ selector: 'a' });
    },
  },
  new Configuration({ persistStorage: false }),
);
const { requestsFinished } = await crawler.run([url]);
console.log(requestsFinished);
