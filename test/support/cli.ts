import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { generatedCandles, toCsv } from './generated-candles';
import { tempFolder } from './temp-folder';

const COMMAND = join(import.meta.dirname, '../../bin/rostrum.mjs');

/** The built command with a data folder of its own. It is offline unless given a stand-in as its mirror. */
export function commandLine({ mirror = '', env = {} } = {}) {
  const folder = tempFolder();
  const home = join(folder, 'home');
  function start(...args: string[]) {
    const child = spawn(process.execPath, [COMMAND, ...args, ...(mirror ? [] : ['--offline'])], {
      env: { PATH: process.env.PATH, ROSTRUM_HOME: home, ROSTRUM_DATA_MIRROR: mirror, ...env },
    });
    onTestFinished(() => void child.kill('SIGKILL'));
    const output = { stdout: '', stderr: '' };
    child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
    child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
    return { child, ended: once(child, 'close').then(([code]) => ({ code, ...output })) };
  }
  const run = (...args: string[]) => start(...args).ended;
  function write(name: string, text: string) {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  }
  return {
    home,
    start,
    run,
    write,
    async json(...args: string[]) {
      const { stdout, stderr } = await run(...args, '--json');
      if (!stdout) throw new Error(stderr);
      return JSON.parse(stdout);
    },
    prices: (options: Parameters<typeof generatedCandles>[0] = {}) =>
      write('prices.csv', toCsv(generatedCandles(options))),
  };
}
