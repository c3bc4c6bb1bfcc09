import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { isUserSetting, SHORT_LIVED } from './test/support/cli.js';
import { serversMissing } from './test/support/servers.js';

for (const name of Object.keys(process.env).filter(isUserSetting)) delete process.env[name];

/** Those that turn on what the two databases do differently: sessions, roles, cursors, planning, and where the queues are. */
const ON_BOTH = '{claims-and-snapshots,fields,leads,operations,organisations,people,queues,rereads,search,sql,watches}';

// Without isolation, the source is loaded once for each worker and not for each file.
const integration = (name, files, database) => ({
  test: {
    name,
    include: [`test/integration/**/${files}.test.js`],
    provide: { database },
    isolate: false,
    execArgv: SHORT_LIVED,
    globalSetup: 'test/support/global-setup.js',
    testTimeout: 240_000,
    hookTimeout: 240_000,
  },
});

const hasServers = !serversMissing && process.env.BIDMINE_TEST_BACKEND !== 'embedded';

export default defineConfig({
  test: {
    // Integration tests spend much of their time waiting, so even two cores run four files at once.
    maxWorkers: Math.max(4, availableParallelism() - 1),
    projects: [
      { test: { name: 'unit', include: ['test/unit/**/*.test.js'], isolate: false, testTimeout: 30_000 } },
      integration('integration', '*', hasServers ? 'postgres' : 'embedded'),
      ...(hasServers ? [integration('embedded', ON_BOTH, 'embedded')] : []),
    ],
  },
});
