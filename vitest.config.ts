import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

const exclude = ['**/node_modules/**', 'workspace/**'];

export default defineConfig({
  test: {
    // The default leaves a core free, and these tests spend much of their time waiting for other processes.
    maxWorkers: Math.min(availableParallelism() + 1, 8),
    projects: [
      {
        test: {
          name: 'quick',
          maxConcurrency: 3,
          exclude: [...exclude, '**/*.full.test.ts'],
          testTimeout: 180_000,
          hookTimeout: 180_000,
        },
      },
      {
        test: { name: 'full', include: ['**/*.full.test.ts'], exclude, testTimeout: 1_800_000, hookTimeout: 600_000 },
      },
    ],
  },
});
