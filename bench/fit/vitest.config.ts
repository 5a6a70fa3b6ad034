import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['bench/fit/*.fit.ts'],
    fileParallelism: false,
    server: { deps: { inline: ['chardetng-wasm'] } },
    disableConsoleIntercept: true,
    testTimeout: 3_600_000,
    reporters: ['dot'],
  },
});
