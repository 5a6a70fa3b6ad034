// Builds unless every output is newer than every input.
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { handOver } from '../bin/hand-over.mjs';

const INPUTS = ['src', 'resources', 'electron.vite.config.ts', 'package.json', 'package-lock.json'];
const OUTPUTS = ['main/index.js', 'main/cli.js', 'preload/index.cjs', 'renderer/index.html'];

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const builtAt = Math.min(...OUTPUTS.map((output) => changedAt(join('out', output))));
if (builtAt <= Math.max(...INPUTS.map(changedAt))) {
  process.stderr.write('Building Rostrum...\n');
  handOver(process.execPath, ['scripts/with-node.mjs', 'electron-vite', 'build', '--logLevel', 'warn']);
}

/** Zero for a missing path. A folder's own time counts, because that is all a deleted file changes. */
function changedAt(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats?.mtimeMs ?? 0;
  return Math.max(stats.mtimeMs, ...readdirSync(path).map((name) => changedAt(join(path, name))));
}
