import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { MAX_MESSAGE_BYTES } from '../../src/shared/limits';
import { CONNECT_CHANNEL } from '../../src/shared/bridge';
import { root } from './support/build';
import { OUR_FRAME, startShell } from './support/shell';
import { runPreload } from './support/shell-page';

const KEY = 'sk-test-not-a-real-key';

describe('the window', () => {
  it('is sandboxed, and enables nothing else', async () => {
    expect((await startShell()).window.options.webPreferences).toEqual({
      preload: expect.stringMatching(/index\.cjs$/),
      sandbox: true,
      contextIsolation: true,
      webSecurity: true,
      nodeIntegration: false,
      webviewTag: false,
      spellcheck: false,
    });
  });

  it('stays on its page, and sends only https links to the browser', async () => {
    const { window, seen } = await startShell();
    function isPrevented(event: string, url: string, isMainFrame = true) {
      let prevented = false;
      window.webContents.emit(event, { url, isMainFrame, preventDefault: () => (prevented = true) });
      return prevented;
    }
    const foreign = [
      'http://other.test/',
      'file:///notes.txt',
      'app://other/',
      'other://rostrum/',
      'nonsense',
    ];
    for (const url of [...foreign, 'HTTPS://Other.test/a b']) {
      expect(isPrevented('will-navigate', url)).toBe(true);
      expect(isPrevented('will-frame-navigate', url, false)).toBe(true);
      expect(isPrevented('will-redirect', url)).toBe(true);
      expect(window.webContents.openHandler({ url } as never)).toEqual({ action: 'deny' });
    }
    expect(seen.opened).toEqual(['https://other.test/a%20b', 'https://other.test/a%20b']);
    expect(isPrevented('will-attach-webview', OUR_FRAME.url)).toBe(true);
    expect(isPrevented('will-navigate', OUR_FRAME.url)).toBe(false);
    expect(isPrevented('will-frame-navigate', OUR_FRAME.url)).toBe(false);
  });

  it("is granted only writing to the clipboard, out of all Electron's permissions", async () => {
    const { seen } = await startShell();
    const declarations = readFileSync(join(root, 'node_modules/electron/electron.d.ts'), 'utf8');
    const signatures = declarations.match(/setPermission(Check|Request)Handler\(handler: .*/g).join();
    const permissions = [...new Set(signatures.match(/(?<=')[\w-]+(?=')/g))] as never[];
    expect(permissions).toContain('media');

    const checked = permissions.filter((name) =>
      seen.permissionCheck(null, name, OUR_FRAME.url, {} as never),
    );
    const requested = await Promise.all(
      permissions.map((name) => new Promise((decide) => seen.permissionRequest(null, name, decide, null))),
    );
    expect(checked).toEqual(['clipboard-sanitized-write']);
    expect(permissions.filter((_name, index) => requested[index])).toEqual(checked);
  });

  it('is given exactly the listed bridge', async () => {
    const { preload } = (await startShell()).window.options.webPreferences;
    expect(runPreload(preload)).toEqual({ rostrum: { platform: process.platform } });
  });
});

describe('IPC', () => {
  it('refuses a frame that is gone, foreign or a child', async () => {
    const { openPort } = await startShell();
    const foreign = ['https://rostrum/', 'app://other/', 'about:blank', ''].map((url) => ({
      url,
      parent: null,
    }));
    for (const frame of [null, ...foreign, { ...OUR_FRAME, parent: OUR_FRAME }]) {
      expect(openPort(frame).port.closed).toBe(true);
    }
    expect(openPort(OUR_FRAME).port.closed).toBe(false);
  });

  it('hangs up on what is no request, rejects bad input, and goes on answering', async () => {
    const { openPort, connect, electron } = await startShell();
    electron.ipcMain.emit(CONNECT_CHANNEL, { senderFrame: OUR_FRAME, ports: [] });
    for (const payload of [null, 7, { path: 'app.info' }, 'not json', '{}', Uint8Array.of(1, 2)]) {
      const { port } = openPort();
      port.postMessage(payload);
      await once(port, 'close');
    }
    const { api } = connect();
    await expect(api.keys.set({ key: 7 } as never)).rejects.toMatchObject({ status: 400 });
    expect((await api.app.info()).host).toBe('desktop');
  });

  it("keeps a key through a restart and sends it by Electron's network, but never to the page or the disk", async () => {
    const authorizations = [];
    const model = createServer((request, response) => {
      authorizations.push(request.headers.authorization);
      response.setHeader('content-type', 'application/json').end('{"data": [{"id": "small"}]}');
    });
    await once(model.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void model.close());
    const baseUrl = `http://127.0.0.1:${(model.address() as AddressInfo).port}/v1`;
    const endpoint = { provider: 'custom', baseUrl } as const;

    const first = await startShell();
    const before = first.connect();
    await before.api.keys.set({ endpoint, key: KEY });
    await first.quit();

    const { connect, home, seen } = await startShell({ home: first.home });
    const { api, replies } = connect();
    expect(await api.keys.source(endpoint)).toBe('saved');
    expect(await api.models.list(endpoint)).toEqual(['small']);
    expect((await api.keyStorage.get()).keptIn).toBe('keychain');
    await api.settings.get();

    expect(authorizations).toEqual([`Bearer ${KEY}`]);
    expect(seen.fetched).toEqual([`${baseUrl}/models`]);
    expect([...before.replies, ...replies].join()).not.toContain(KEY);
    const files = readdirSync(home, { recursive: true, withFileTypes: true }).filter((one) => one.isFile());
    expect(files.filter((file) => readFileSync(join(file.parentPath, file.name)).includes(KEY))).toEqual([]);
  });
});

describe('the app: protocol', () => {
  it("serves the page with script-src 'self'", async () => {
    const { status, headers } = await (await startShell()).load('app://rostrum/');
    expect([status, headers.get('content-type')]).toEqual([200, 'text/html; charset=utf-8']);
    expect(headers.get('content-security-policy').split('; ')).toContain("script-src 'self'");
  });

  it('refuses other hosts and escaping paths', async () => {
    const { load, seen } = await startShell();
    const escapes = ['..', '%2e%2e', '%252e%252e'].flatMap((up) =>
      ['/', '%2f', '%5c'].map((slash) => `app://rostrum/${up}${slash}main${slash}index.js`),
    );
    for (const url of [
      'app://other/',
      'app://rostrum:1/',
      'app://rostrum/%',
      'app://rostrum/%00',
      ...escapes,
    ]) {
      expect([url, (await load(url)).status]).toEqual([url, 404]);
    }
    expect(seen.fetched).toEqual([]);
  });
});

it('refuses a request past the limit in bytes, as the page would, and goes on answering', async () => {
  const { api } = (await startShell()).connect();
  const files = [{ name: 'trades.csv', base64: '€'.repeat(MAX_MESSAGE_BYTES / 3) }];
  await expect(api.portfolio.import({ files })).rejects.toThrow(/^That is more than the limit of 70 MB/);
  expect(await api.sessions.list()).toEqual([]);
});
