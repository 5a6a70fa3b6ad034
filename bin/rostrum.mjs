#!/usr/bin/env node
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { fail, findNode, isSupported } from './find-node.mjs';
import { exitWithLauncher, handOver } from './hand-over.mjs';

const args = process.argv.slice(2);
const cli = new URL('../out/main/cli.js', import.meta.url);

if (!existsSync(cli)) fail('Rostrum is not built yet. Run "npm run build" in its folder, then try again.');

if (isSupported(process.versions.node)) {
  exitWithLauncher();
  const outputs = [process.stdout, process.stderr];
  for (const output of outputs) output.on('error', onOutputError);

  const { main } = await import(cli.href);
  const exitCode = await main(args);

  // Writes to a pipe are queued, and exiting would drop the queue.
  await Promise.all(outputs.map((output) => new Promise((flushed) => output.write('', flushed))));
  process.exit(exitCode);
} else {
  handOver(findNode(), [fileURLToPath(import.meta.url), ...args], { lifeline: true });
}

/** A reader that has seen enough, such as `head`, is no failure, and the work still has to be saved. */
function onOutputError(error) {
  if (error.code !== 'EPIPE') fail(`Rostrum could not write its output: ${error.message}`);
}
