// Usage: node scripts/with-node.mjs TOOL [ARGS...]. Runs a development tool under a Node that is new enough.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { fail, findNode } from '../bin/find-node.mjs';
import { handOver } from '../bin/hand-over.mjs';

const root = fileURLToPath(new URL('..', import.meta.url));
const [tool, ...args] = process.argv.slice(2);

if (!tool) fail('Name the tool to run: node scripts/with-node.mjs vitest run');
const script = scriptOf(tool) ?? fail(`${tool} is not installed. Run "npm ci", then try again.`);
handOver(findNode(), [script, ...args]);

/** Read from the manifests, because on Windows node_modules/.bin holds shell scripts. */
function scriptOf(command) {
  for (const name of Object.keys(manifestIn(root).devDependencies)) {
    const folder = join(root, 'node_modules', name);
    const { bin } = manifestIn(folder);
    const path = typeof bin === 'string' ? name === command && bin : bin?.[command];
    if (path) return join(folder, path);
  }
  return null;
}

function manifestIn(folder) {
  const file = join(folder, 'package.json');
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {};
}
