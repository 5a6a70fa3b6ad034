// Really installs the last commit outside the checkout, so it needs git and an npm registry: `npm run test:install`.
import { execFile, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { STARTED_MESSAGE } from '../../src/main/hosts/server/supervise';
import { root } from '../hosts/support/build';
import { nodeProgram, writeFiles } from '../hosts/support/files';
import { generatedCandles, toCsv } from '../support/generated-candles';

const versionOf = (node: string) => spawnSync(node, ['--version'], { encoding: 'utf8' }).stdout?.trim();

/** The system's own Node is often too old, which puts the launcher to work. */
const NODES = [process.execPath, '/usr/bin/node', '/usr/local/bin/node']
  .map((node) => ({ node, version: versionOf(node) }))
  .filter(({ version }, at, all) => version && all.findIndex((other) => other.version === version) === at);

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'rostrum-install-')));
const gitUrl = `git+${pathToFileURL(join(scratch, 'clone'))}`;
let tarball: string;

/** A user's shell with this Node, which has nothing of the checkout or of the `npm run` that started the test. */
function shellWith(node: string, cwd: string) {
  const own = Object.entries(process.env).filter(([name]) => !/^(npm_|NODE_ENV$|VITEST|ROSTRUM_)/.test(name));
  const path = process.env.PATH.split(delimiter).filter((folder) => !folder.includes('node_modules'));
  const env = {
    ...Object.fromEntries(own),
    PATH: [dirname(node), ...path].join(delimiter),
    ROSTRUM_HOME: join(cwd, 'home'),
    XDG_CACHE_HOME: join(scratch, 'cache'),
    DISPLAY: ':0',
    SSH_CONNECTION: '',
  };
  return {
    run: async (program: string, ...args: string[]) =>
      (await promisify(execFile)(program, args, { cwd, env, maxBuffer: 2 ** 26 })).stdout.trim(),
    start: (program: string, ...args: string[]) => spawn(program, args, { cwd, env }),
  };
}

beforeAll(async () => {
  const { run } = shellWith(process.execPath, scratch);
  await run('git', 'clone', '--quiet', root, 'clone');
  tarball = join(scratch, (await run('npm', 'pack', gitUrl)).split('\n').at(-1));
});
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

const WAYS = [
  {
    way: "globally from npm pack's tarball",
    args: (folder: string) => ['--global', '--prefix', folder, tarball],
    command: 'bin/rostrum',
  },
  { way: 'into a project from a git URL', args: () => [gitUrl], command: 'node_modules/.bin/rostrum' },
];

describe.skipIf(process.platform === 'win32').each(NODES)('under Node $version', ({ node }) => {
  describe.each(WAYS)('installed $way', ({ args, command }) => {
    const folder = mkdtempSync(join(scratch, 'user-'));
    const { run, start } = shellWith(node, folder);
    const rostrum = join(folder, command);
    const json = async (...words: string[]) =>
      JSON.parse(await run(rostrum, ...words, '--offline', '--json'));

    beforeAll(async () => {
      writeFiles(folder, { 'package.json': '{}', 'BTC.csv': toCsv(generatedCandles()) });
      await run('npm', 'install', ...args(folder));
      return () => rmSync(folder, { recursive: true, force: true });
    });

    it('debates the sample and a file', async () => {
      expect(await json('demo')).toMatchObject({ status: 'done', symbol: 'AAPL' });
      expect(await json('debate', 'BTC', '--prices', 'BTC.csv')).toMatchObject({ status: 'done' });
    });

    it('backtests on workers', async () => {
      const { decisions } = await json('backtest', 'BTC.csv', '--every', '20', '--workers', '2');
      expect(decisions).toBeGreaterThan(5);
    });

    it('serves the page and its script', async () => {
      const server = start(rostrum, 'serve', '--offline');
      onTestFinished(() => void server.kill());
      const complaints = text(server.stderr);
      const [line] = await Promise.race([once(server.stdout, 'data'), complaints.then((why) => [why])]);
      expect(String(line)).toMatch(/^Open http/);
      const url = String(line).replace('Open ', '').trim();
      const [, script] = /src="([^"]+\.js)"/.exec(await (await fetch(url)).text());
      expect((await fetch(new URL(script, url))).headers.get('content-type')).toContain('javascript');
      server.kill();
      expect(await once(server, 'exit')).toEqual([0, null]);
    });

    it('answers an MCP client', async () => {
      const server = start(rostrum, 'mcp', '--offline');
      onTestFinished(() => void server.kill());
      server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'ping' })}\n`);
      const [reply] = await once(server.stdout, 'data');
      expect(JSON.parse(reply)).toMatchObject({ id: 1, result: {} });
      server.stdin.end();
      expect(await once(server, 'exit')).toEqual([0, null]);
    });

    it("finds Electron's package, and starts a stand-in for its binary on the app", async () => {
      const app = dirname(dirname(realpathSync(rostrum)));
      const electron = dirname(createRequire(join(app, 'package.json')).resolve('electron/package.json'));
      expect(electron).toContain(folder);
      writeFiles(electron, {
        'path.txt': 'electron',
        'dist/electron': nodeProgram(`
          require('fs').copyFileSync(require.resolve(process.argv[2]), 'opened.js');
          process.send('${STARTED_MESSAGE}', () => process.exit(0));`),
      });
      await run(rostrum, '--offline');
      expect(await run('cat', 'opened.js')).toContain('from "electron"');
    });
  });
});
