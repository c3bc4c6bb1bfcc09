import { copyFile, rm } from 'node:fs/promises';
import { readFileSync } from 'node:fs';
import { build } from 'esbuild';
import { BUNDLING } from './bundling.js';
import { emptyDatabase } from './empty-database.js';

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const outdir = 'apps/cli/dist';

await rm(outdir, { recursive: true, force: true });
await build({
  ...BUNDLING,
  entryPoints: {
    bidmine: 'apps/cli/src/main.ts',
    'document-worker': 'packages/documents/src/worker.ts',
    'document-process': 'packages/documents/src/background-process.ts',
    'extract-thread': 'apps/extractor/src/thread.ts',
    'embedded-supervisor': 'packages/embedded/src/supervisor.ts',
    'embedded-engine': 'packages/embedded/src/engine.ts',
    'embedded-copy': 'packages/embedded/src/copy/thread.ts',
  },
  outdir,
  // Each command loads only the chunks that it needs, which keeps start-up short.
  splitting: true,
});
await copyFile('apps/extractor/src/thread-entry.cjs', `${outdir}/extract-thread-entry.cjs`);
await copyFile(await emptyDatabase(dependencies['@electric-sql/pglite']), `${outdir}/empty-database.tar.gz`);
