// Times extraction against cheerio.load with its default parser, on the same pages in one run.
//   node bench/extract/run.js FOLDER [ROUNDS]
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { load } from 'cheerio';
import { decodeBuffer } from 'encoding-sniffer';
import { build } from 'esbuild';
import { BUNDLING } from '../../scripts/bundling.js';

const BATCH = 50;

const [folder, rounds = '3'] = process.argv.slice(2);
if (!folder) {
  console.error('usage: node bench/extract/run.js FOLDER [ROUNDS]');
  process.exit(2);
}
const pages = readdirSync(folder, { recursive: true })
  .filter((name) => /\.html?$/.test(name))
  .map((name) => readFileSync(join(folder, name)))
  .map((bytes) => ({ bytes, html: decodeBuffer(bytes, { defaultEncoding: 'utf-8' }) }));
if (pages.length === 0) {
  console.error(`${folder} has no .html files`);
  process.exit(1);
}

/** The source, bundled as it is shipped. The bundle finds its dictionaries three folders up. */
async function bundledCore() {
  const root = new URL('../../', import.meta.url);
  const bundle = new URL('node_modules/.cache/bench/extract.mjs', root);
  const contents = `export * from '@bidmine/core/content'; export * from '@bidmine/core/dictionary';`;
  await build({
    stdin: { contents, resolveDir: fileURLToPath(root) },
    outfile: fileURLToPath(bundle),
    ...BUNDLING,
  });
  return import(bundle);
}

async function cpuMilliseconds(batch, work) {
  const start = process.cpuUsage();
  for (const page of batch) await work(page);
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

const { extractNotice, loadDictionary } = await bundledCore();
const dictionary = loadDictionary('tender');
for (let round = 1; round <= Number(rounds); round++) {
  let [parsing, extracting] = [0, 0];
  // The two take turns, so that a busy machine slows both alike.
  for (let start = 0; start < pages.length; start += BATCH) {
    const batch = pages.slice(start, start + BATCH);
    parsing += await cpuMilliseconds(batch, ({ html }) => load(html));
    extracting += await cpuMilliseconds(batch, ({ bytes }) => extractNotice({ page: { bytes } }, dictionary));
  }
  const [parse, extract] = [parsing, extracting].map((total) => `${(total / pages.length).toFixed(2)} ms`);
  const ratio = (extracting / parsing).toFixed(2);
  console.log(`round ${round}, ${pages.length} pages: cheerio.load ${parse}, extraction ${extract}, ratio ${ratio}`);
}
