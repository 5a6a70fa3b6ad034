import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/real-model/debate.ts'],
    globalSetup: 'test/real-model/set-up.ts',
    // A CPU can need an hour. Rostrum itself gives up on a model that stalls.
    testTimeout: 0,
    server: { deps: { inline: ['chardetng-wasm'] } },
    disableConsoleIntercept: true,
    expect: { requireAssertions: true },
  },
});
