import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { isSupported } from '../../bin/find-node.mjs';
import { tempFolder } from '../support/temp-folder';
import { root } from './support/build';
import { nodeProgram, writeFiles } from './support/files';

const CLI = `
import { writeFileSync } from 'node:fs';
export async function main([command, ...args]) {
  if (command === 'flood') for (let line = 0; line < 4000; line++) process.stdout.write('x'.repeat(999) + '\\n');
  if (command === 'echo') console.log(JSON.stringify({ args, node: process.versions.node }));
  if (command === 'hang' || command === 'wait') setInterval(() => {}, 1000);
  if (command === 'hang') await new Promise(() => console.log('waiting'));
  if (command === 'wait') {
    const signal = await new Promise((stop) => {
      process.on('SIGINT', stop).on('SIGTERM', stop);
      console.log('waiting');
    });
    writeFileSync('stopped-by', signal);
  }
  return 7;
}`;

const MICROMAMBA = nodeProgram(`
const fs = require('fs');
if (process.argv[2] === 'create') {
  const prefix = process.argv[process.argv.indexOf('--prefix') + 1];
  fs.appendFileSync('installs', process.argv.at(-1) + '\\n');
  // Holds each install until as many have begun as the test wants to overlap.
  while (fs.readFileSync('installs', 'utf8').split('\\n').length <= Number(process.env.OVERLAP ?? 1));
  fs.mkdirSync(prefix + '/bin', { recursive: true });
  fs.symlinkSync(process.execPath, prefix + '/bin/node');
}`);

const PRETEND_NODE_20 = `data:text/javascript,Object.defineProperty(process.versions,'node',{value:'20.19.0'})`;

/** A copy of the launcher around a small CLI, with nothing on its PATH but `tools`. */
function checkout(files: Record<string, string> = {}) {
  const folder = writeFiles(tempFolder(), {
    'package.json': '{"type": "module", "devDependencies": {"kit": "1"}}',
    'tools/package.json': '{}',
    'out/main/cli.js': CLI,
    ...files,
  });
  for (const part of ['bin', 'scripts']) cpSync(join(root, part), join(folder, part), { recursive: true });
  const cache = join(folder, 'cache/rostrum');

  function start(args: string[], { old = false, env = {}, script = 'bin/rostrum.mjs' } = {}) {
    const child = spawn(process.execPath, [...(old ? ['--import', PRETEND_NODE_20] : []), script, ...args], {
      cwd: folder,
      env: { PATH: join(folder, 'tools'), XDG_CACHE_HOME: join(folder, 'cache'), ...env },
    });
    onTestFinished(() => void child.kill('SIGKILL'));
    const output = { stdout: '', stderr: '' };
    child.stdout.on('data', (data) => (output.stdout += data));
    child.stderr.on('data', (data) => (output.stderr += data));
    // `close` also waits for the engine, which shares these pipes.
    return { child, done: once(child, 'close').then(([code, signal]) => ({ code, signal, ...output })) };
  }
  const run = (...how: Parameters<typeof start>) => start(...how).done;
  return { folder, cache, start, run, read: (path) => readFileSync(join(folder, path), 'utf8') };
}

const withMicromamba = () => checkout({ 'tools/micromamba': MICROMAMBA });

it('accepts Node 22.12 and later', () => {
  const versions = ['20.19.0', '21.12.0', '22.2.0', '22.11.9', '22.12.0', '23.0.0', '100.0.0'];
  expect(versions.filter(isSupported)).toEqual(['22.12.0', '23.0.0', '100.0.0']);
});

describe.skipIf(process.platform === 'win32')('the launcher', () => {
  describe.each([
    ['a current Node', false],
    ['an old Node', true],
  ])('on %s', (_name, old) => {
    it('passes the arguments in and the exit code out', async () => {
      const { code, stdout } = await withMicromamba().run(['echo', 'two words', '--json'], { old });
      expect(code).toBe(7);
      expect(JSON.parse(stdout)).toEqual({ args: ['two words', '--json'], node: process.versions.node });
    });

    it('delivers all of a large output', async () => {
      expect((await withMicromamba().run(['flood'], { old })).stdout).toHaveLength(4_000_000);
    });

    it('ends quietly when the reader has gone', async () => {
      const { child, done } = withMicromamba().start(['flood'], { old });
      child.stdout.once('data', () => child.stdout.destroy());
      const { code, stderr } = await done;
      expect(code).toBe(7);
      expect(stderr).not.toMatch(/EPIPE|Error/);
    });

    it.each(['SIGINT', 'SIGTERM'] as const)('lets the engine answer %s', async (signal) => {
      const { start, read } = withMicromamba();
      const { child, done } = start(['wait'], { old });
      child.stdout.once('data', () => child.kill(signal));
      expect((await done).code).toBe(7);
      expect(read('stopped-by')).toBe(signal);
    });

    it('dies of a signal that the engine does not answer', async () => {
      const { child, done } = withMicromamba().start(['hang'], { old });
      child.stdout.once('data', () => child.kill('SIGTERM'));
      expect((await done).signal).toBe('SIGTERM');
    });
  });

  it('stops the engine when it is killed outright', async () => {
    const { start, read } = withMicromamba();
    const { child, done } = start(['wait'], { old: true });
    child.stdout.once('data', () => child.kill('SIGKILL'));
    await done;
    expect(read('stopped-by')).toBe('SIGTERM');
  });

  it('fetches nothing on a current Node', async () => {
    const { run, cache } = withMicromamba();
    expect((await run(['echo'])).stderr).toBe('');
    expect(existsSync(cache)).toBe(false);
  });

  it('fetches Node once, and says so once', async () => {
    const { run, read } = withMicromamba();
    expect((await run(['echo'], { old: true })).stderr).toMatch(/^Rostrum needs Node 22\.12.*20\.19\.0.*\n$/);
    expect(await run(['echo'], { old: true })).toMatchObject({ code: 7, stderr: '' });
    expect(read('installs')).toBe('nodejs=24\n');
  });

  it('keeps one install when two launchers fetch at once', async () => {
    const { run, cache } = withMicromamba();
    const runs = await Promise.all([1, 2].map(() => run(['echo'], { old: true, env: { OVERLAP: '2' } })));
    expect(runs.map(({ code }) => code)).toEqual([7, 7]);
    expect(readdirSync(cache).sort()).toEqual(['node-24', expect.stringMatching(/^node-24-/)]);
  });

  it('fetches again after the cache was emptied under its link', async () => {
    const { run, cache } = withMicromamba();
    await run(['echo'], { old: true });
    rmSync(join(cache, readdirSync(cache).sort()[1]), { recursive: true });
    expect((await run(['echo'], { old: true })).code).toBe(7);
  });

  it('says how to install Node when there is no micromamba', async () => {
    const { code, stderr } = await checkout().run(['echo'], { old: true });
    expect(code).toBe(1);
    expect(stderr).toMatch(/^Rostrum needs Node 22\.12.*nodejs\.org.*\n$/);
  });

  it('gives the cause of a failed fetch, and leaves nothing behind', async () => {
    const failing = nodeProgram(
      `if (process.argv[2] === 'create') console.error('no route'), process.exit(1)`,
    );
    const { run, cache } = checkout({ 'tools/micromamba': failing });
    const { code, stderr } = await run(['echo'], { old: true });
    expect(code).toBe(1);
    expect(stderr).toMatch(/could not be fetched \(no route\).*nodejs\.org/);
    expect(readdirSync(cache)).toEqual([]);
  });

  it('says to build first', async () => {
    const { run, folder } = checkout();
    rmSync(join(folder, 'out'), { recursive: true });
    expect(await run([])).toMatchObject({ code: 1, stderr: expect.stringContaining('npm run build') });
  });
});

describe.skipIf(process.platform === 'win32')('the scripts', () => {
  const withBuilder = () =>
    checkout({
      'tools/micromamba': MICROMAMBA,
      'src/a/b.ts': '',
      'node_modules/kit/package.json': '{"bin": {"electron-vite": "tool.js"}}',
      'node_modules/kit/tool.js': `console.log(process.versions.node, process.argv[2]); process.exitCode = 3;`,
      'out/main/index.js': '',
      'out/preload/index.cjs': '',
      'out/renderer/index.html': '',
    });

  it('run a tool under the newer Node', async () => {
    const { run } = withBuilder();
    const how = { old: true, script: 'scripts/with-node.mjs' };
    expect(await run(['electron-vite', 'dev'], how)).toMatchObject({
      code: 3,
      stdout: `${process.versions.node} dev\n`,
    });
    expect(await run(['absent'], how)).toMatchObject({ code: 1, stderr: expect.stringContaining('npm ci') });
  });

  it.each([
    ['nothing changed', () => {}, 0],
    ['a source changed', (folder) => utimesSync(join(folder, 'src/a/b.ts'), 4e9, 4e9), 3],
    ['an output is missing', (folder) => rmSync(join(folder, 'out/preload/index.cjs')), 3],
  ])('build only if stale: %s', async (_name, change, code) => {
    const { run, folder } = withBuilder();
    for (const input of ['package.json', 'src', 'src/a', 'src/a/b.ts']) utimesSync(join(folder, input), 1, 1);
    change(folder);
    expect((await run([], { script: 'scripts/build-if-stale.mjs' })).code).toBe(code);
  });
});
