import { defineConfig } from 'vitest/config';

const exclude = ['**/node_modules/**', 'workspace/**'];

export default defineConfig({
  test: {
    projects: [
      {
        test: { name: 'quick', exclude: [...exclude, '**/*.full.test.ts'], testTimeout: 180_000, hookTimeout: 180_000 },
      },
      {
        test: { name: 'full', include: ['**/*.full.test.ts'], exclude, testTimeout: 1_800_000, hookTimeout: 600_000 },
      },
    ],
  },
});
