import { defineConfig } from 'vitest/config';

// Vitest only loads the source and cleans up. A missed target is shown, and fails nothing.
export default defineConfig({
  test: {
    include: ['bench/*.measure.ts'],
    globalSetup: ['bench/table.ts'],
    fileParallelism: false,
    server: { deps: { inline: ['chardetng-wasm'] } },
    disableConsoleIntercept: true,
    testTimeout: 600_000,
    reporters: ['dot'],
  },
});
