import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // Vite loads the package's WebAssembly, as it does in the build. Node would need a flag, or warn.
    server: { deps: { inline: ['chardetng-wasm'] } },
    // Most tests wait on a child process or a server, so no core is kept spare.
    maxWorkers: '100%',
    // Generous, because a slow machine must not fail a test: speed is measured by the benchmarks.
    testTimeout: 90_000,
    hookTimeout: 90_000,
    expect: { requireAssertions: true, poll: { timeout: 30_000 } },
  },
});
