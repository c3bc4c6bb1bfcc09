// The structure miner's cost on saved notices, against decoding and parsing them once. tsx speed.js FOLDER
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeReply } from '@bidmine/core/page/decode';
import { analysePage } from '@bidmine/core/structure/analyse';
import { parseDocument } from 'htmlparser2';

const ROUNDS = 3;
const [folder] = process.argv.slice(2);
const replies = readdirSync(folder)
  .filter((name) => name.endsWith('.html'))
  .map((name) => ({ bytes: readFileSync(join(folder, name)), url: `http://site.example/notices/${name}` }));

/** Milliseconds of CPU time a page, in the best round. */
function costOf(work) {
  const rounds = Array.from({ length: ROUNDS }, () => {
    const before = process.cpuUsage();
    for (const reply of replies) work(reply);
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1000 / replies.length;
  });
  return Math.min(...rounds);
}

const costs = {
  'decode and parse': costOf((reply) => parseDocument(decodeReply(reply))),
  "analyse as a list's row": costOf((reply) => analysePage(reply, { expected: 'detail' })),
  'analyse knowing nothing': costOf((reply) => analysePage(reply)),
};
for (const [name, cost] of Object.entries(costs)) {
  console.log(`${name}: ${cost.toFixed(2)} ms a page, ${(cost / costs['decode and parse']).toFixed(1)}×`);
}
