import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import { inlineWasm } from './scripts/inline-wasm.mjs';

export default defineConfig({
  main: {
    plugins: [inlineWasm],
    build: {
      rolldownOptions: {
        input: {
          index: 'src/main/index.ts',
          cli: 'src/main/hosts/cli/index.ts',
          'portfolio-worker': 'src/main/hosts/workers/portfolio.ts',
          'integrity-worker': 'src/main/hosts/workers/integrity.ts',
          'reader-worker': 'src/main/hosts/workers/reader.ts',
          'documents-worker': 'src/main/hosts/workers/documents.ts',
          'backtest-worker': 'src/main/hosts/workers/backtest.ts',
        },
      },
    },
  },
  preload: {
    // A sandboxed preload must be one CommonJS file.
    build: { externalizeDeps: false, rolldownOptions: { output: { format: 'cjs' } } },
  },
  renderer: {
    plugins: [react()],
    // One small stylesheet, so that a screen's look never depends on which screens were opened before it.
    build: { minify: true, cssCodeSplit: false, chunkSizeWarningLimit: 1000 },
  },
});
