import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import base from './tsconfig.base.json' with { type: 'json' };

const alias = Object.fromEntries(
  Object.entries(base.compilerOptions.paths).map(([name, [file]]) => [
    name,
    fileURLToPath(new URL(file, import.meta.url)),
  ]),
);

export default defineConfig({
  resolve: { alias },
  test: {
    include: ['{packages,apps,experiments,tools}/**/*.test.ts'],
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
