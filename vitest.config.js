import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { isUserSetting } from './test/support/cli.js';

for (const name of Object.keys(process.env).filter(isUserSetting)) delete process.env[name];

export default defineConfig({
  test: {
    // Integration tests spend much of their time waiting, so even two cores run two files at once.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    projects: [
      { test: { name: 'unit', include: ['test/unit/**/*.test.js'], testTimeout: 30_000 } },
      {
        test: {
          name: 'integration',
          include: ['test/integration/**/*.test.js'],
          globalSetup: 'test/support/global-setup.js',
          testTimeout: 240_000,
          hookTimeout: 240_000,
        },
      },
    ],
  },
});
