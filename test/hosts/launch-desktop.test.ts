import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { launchDesktop, packageFolderAbove } from '../../src/main/hosts/server/launch-desktop';
import { STARTED_MESSAGE } from '../../src/main/hosts/server/supervise';
import { tempFolder } from '../support/temp-folder';
import { root } from './support/build';
import { nodeProgram, writeFiles } from './support/files';

const REPORT = `require('fs').writeFileSync(process.argv[2] + '/report', JSON.stringify({ args: process.argv.slice(2), env: process.env }));`;
const opensThenExits = (code: number) =>
  `${REPORT} process.send('${STARTED_MESSAGE}', () => process.exit(${code}));`;
const fails = (complaint: string) => `console.error(${JSON.stringify(complaint)}); process.exit(133);`;
const installs = (binary: string) => `
  fs.mkdirSync(__dirname + '/dist');
  fs.writeFileSync(__dirname + '/dist/electron', ${JSON.stringify(nodeProgram(binary))}, { mode: 0o755 });
  fs.writeFileSync(__dirname + '/path.txt', 'electron');`;

/** An app folder whose `electron` package has a script for a binary and another for its installer. */
function appWith({ binary = '', installer = '' }) {
  const appFolder = tempFolder();
  const electron = writeFiles(join(appFolder, 'node_modules/electron'), {
    'package.json': '{}',
    'index.js': 'throw new Error("importing electron starts the download")',
    'install.js': `const fs = require('fs'); fs.writeFileSync(__dirname + '/asked', ''); ${installer}`,
    ...(binary && { 'path.txt': 'electron', 'dist/electron': nodeProgram(binary) }),
  });
  return {
    appFolder,
    electron,
    launch: (options = {}) =>
      launchDesktop({ appFolder, platform: 'linux', offline: false, env: { DISPLAY: ':0' }, ...options }),
    triedDownload: () => existsSync(join(electron, 'asked')),
    report: () => JSON.parse(readFileSync(join(appFolder, 'report'), 'utf8')),
  };
}

const refusal = (why: RegExp) => ({ started: false, why: expect.stringMatching(why) });

describe.skipIf(process.platform === 'win32')('launching the desktop app', () => {
  it.each([
    ['with no display', { env: {} }, /no display/],
    ['over SSH to a Mac', { platform: 'darwin', env: { SSH_CONNECTION: 'yes' } }, /no display/],
    ['with --offline', { offline: true }, /--offline/],
  ])('never downloads %s', async (_name, options, why) => {
    const app = appWith({ installer: installs(opensThenExits(0)) });
    expect(await app.launch(options)).toEqual(refusal(why));
    expect(app.triedDownload()).toBe(false);
  });

  it('starts a binary that is there, passing --offline on', async () => {
    const app = appWith({ binary: opensThenExits(0) });
    const env = { WAYLAND_DISPLAY: 'wayland-0', ELECTRON_RUN_AS_NODE: '1' };
    expect(await app.launch({ offline: true, env })).toEqual({ started: true, exitCode: 0 });
    expect(app.report().args).toEqual([app.appFolder, '--offline']);
    expect(app.report().env).not.toHaveProperty('ELECTRON_RUN_AS_NODE');
    expect(app.triedDownload()).toBe(false);
  });

  it('downloads a missing binary, even where path.txt is left over', async () => {
    const app = appWith({ installer: installs(opensThenExits(0)) });
    writeFiles(app.electron, { 'path.txt': 'electron' });
    expect(await app.launch()).toEqual({ started: true, exitCode: 0 });
    expect(app.report().args).toEqual([app.appFolder]);
  });

  it('gives the cause of a failed download without its stack', async () => {
    const app = appWith({ installer: fails('TypeError: fetch failed\n    at download (get.js:1:1)') });
    expect(await app.launch()).toEqual({
      started: false,
      why: 'Electron could not be downloaded (TypeError: fetch failed).',
    });
  });

  it.each([
    [
      '[1:FATAL:setuid_sandbox_host.cc(163)] The SUID sandbox helper binary was found',
      /chrome-sandbox.*4755/,
    ],
    ['[1:FATAL:main.cc(1)] Running as root without --no-sandbox is not supported.', /as root/],
    ['electron: error while loading shared libraries: libnss3.so', /libnss3/],
    ['', /exit code 133/],
  ])('explains a start that fails with "%s"', async (complaint, why) => {
    expect(await appWith({ binary: fails(complaint) }).launch()).toEqual(refusal(why));
  });

  it('explains a binary that cannot be run', async () => {
    const app = appWith({});
    writeFiles(app.electron, { 'path.txt': 'electron', 'dist/electron': '#!/no/such/interpreter' });
    expect(await app.launch()).toEqual(refusal(/could not start.*ENOENT/));
  });

  it('does not take a later crash, or a second instance, for a failure to start', async () => {
    expect(await appWith({ binary: opensThenExits(9) }).launch()).toEqual({ started: true, exitCode: 9 });
    expect(await appWith({ binary: REPORT }).launch()).toEqual({ started: true, exitCode: 0 });
  });

  it('passes a signal on, and then wants nothing else started', async () => {
    const app = appWith({ binary: `${REPORT} setInterval(() => {}, 1000);` });
    const listeners = process.listenerCount('SIGHUP');
    const launch = app.launch();
    await expect.poll(app.report).toBeDefined();
    process.emit('SIGHUP', 'SIGHUP');
    expect(await launch).toEqual({ started: true, exitCode: 129 });
    expect(process.listenerCount('SIGHUP')).toBe(listeners);
  });
});

it('finds the app folder from any depth of the bundle', () => {
  expect(packageFolderAbove(join(root, 'out/main/chunks'))).toBe(root);
});
