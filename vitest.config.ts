import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{packages,apps,experiments,tools,e2e}/**/*.test.ts'],
    globalSetup: 'tools/setup/before-tests.ts',
    // TensorFlow's addon can be loaded once in a process, so threads will not do.
    pool: 'forks',
    maxWorkers: 2,
    // Tests download only from servers of their own.
    env: { no_proxy: '127.0.0.1,localhost' },
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
