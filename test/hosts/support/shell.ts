import { cpSync, symlinkSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, relative } from 'node:path';
import { createORPCClient } from '@orpc/client';
import { RPCLink } from '@orpc/client/message-port';
import { expect, onTestFinished, vi } from 'vitest';
import type { Api } from '../../../src/shared/api';
import { CONNECT_CHANNEL } from '../../../src/shared/bridge';
import { tempFolder } from '../../support/temp-folder';
import { fakeElectron } from '../fake-electron/electron';
import { FakePort } from '../fake-electron/port';
import { buildFolder, root } from './build';
import { writeFiles } from './files';

export const OUR_FRAME = { url: 'app://rostrum/#/', parent: null };

const PROCESS_EVENTS = ['disconnect', 'uncaughtExceptionMonitor', 'unhandledRejection'];

type Options = Parameters<typeof fakeElectron>[0] & {
  home?: string;
  env?: object;
  offline?: boolean;
  args?: string[];
};

/** A copy of the build, so that each launch has fresh modules and `electron` resolves to the stand-in. */
function installCopy(electron: object) {
  const folder = tempFolder();
  symlinkSync(join(root, 'node_modules'), join(folder, 'node_modules'), 'junction');
  const appFolder = writeFiles(join(folder, 'app'), {
    'node_modules/electron/package.json': '{"type": "module", "exports": "./index.js"}',
    'node_modules/electron/index.js': `export const { ${Object.keys(electron)} } = globalThis.fakeElectron;`,
  });
  const out = join(appFolder, relative(root, buildFolder));
  cpSync(buildFolder, out, { recursive: true });
  writeFiles(out, { 'package.json': '{"type": "module"}' });
  for (const part of ['resources', 'package.json']) {
    cpSync(join(root, part), join(appFolder, part), { recursive: true });
  }
  return join(out, 'main/index.js');
}

/** Loads the built main bundle, and leaves Electron short of `ready`. */
export function loadShell({
  home = tempFolder(),
  env = {},
  offline = true,
  args = [],
  ...options
}: Options = {}) {
  const { electron, seen, becomeReady } = fakeElectron(options);
  const entry = installCopy(electron);
  const launcher = standInForLauncher([...args, ...(offline ? ['--offline'] : [])]);
  for (const [name, value] of Object.entries({
    ROSTRUM_HOME: home,
    XDG_CONFIG_HOME: join(home, 'config'),
    ...env,
  }))
    vi.stubEnv(name, value);
  vi.stubGlobal('fakeElectron', electron);

  async function quit() {
    electron.app.quit();
    await vi.waitUntil(() => seen.exitCode !== undefined, { timeout: 30_000 });
  }
  onTestFinished(async () => {
    await quit();
    vi.unstubAllEnvs();
    vi.unstubAllGlobals();
    expect(seen.outOfOrder).toEqual([]);
  });

  // `require` refuses a module with a top-level await, which would deadlock Electron.
  createRequire(entry)(entry);

  /** Hands the shell a port as a frame would. */
  function openPort(senderFrame: object | null = OUR_FRAME) {
    const [port, enginePort] = FakePort.pair();
    electron.ipcMain.emit(CONNECT_CHANNEL, { senderFrame, ports: [enginePort] }, null);
    return { port, enginePort };
  }
  function connect() {
    const { port, enginePort } = openPort();
    port.start();
    return { api: createORPCClient<Api>(new RPCLink({ port })), replies: enginePort.sent };
  }
  const load = async (url: string) => seen.protocols.get('app')(new Request(url));

  return { electron, seen, entry, home, launcher, becomeReady, quit, openPort, connect, load };
}

/** Runs the built shell until it has shown a window or a dialog. */
export async function startShell(options?: Options) {
  const shell = loadShell(options);
  shell.becomeReady();
  await vi.waitUntil(() => shell.launcher.messages.length > 0, { timeout: 30_000 });
  return { ...shell, window: shell.seen.windows[0] };
}

/** The shell shares this process, whose own arguments and channel belong to the test runner. */
function standInForLauncher(flags: string[]) {
  const { argv, send, connected } = process;
  const runnerListeners = PROCESS_EVENTS.flatMap((event) => process.listeners(event));
  const shellListeners = (event) => process.listeners(event).filter((one) => !runnerListeners.includes(one));
  const emit = (event: string, ...args) => shellListeners(event).forEach((listener) => listener(...args));
  const messages: string[] = [];
  Object.assign(process, {
    argv: ['electron', '.', ...flags],
    connected: true,
    send: (...args) => (typeof args[0] === 'string' ? messages.push(args[0]) : send.apply(process, args)),
  });
  onTestFinished(() => {
    Object.assign(process, { argv, send, connected });
    for (const event of PROCESS_EVENTS) shellListeners(event).forEach((one) => process.off(event, one));
  });
  return { messages, emit, die: () => emit('disconnect') };
}
