import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';
import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import { build } from 'vite';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { startServer } from '../../src/main/hosts/server/server';
import { hasChromium, launchChromium } from '../support/chromium';
import { tempFolder } from '../support/temp-folder';
import { root } from './support/build';
import { writeFiles } from './support/files';
import { smallApp } from './support/small-app';

/** A relay to a port on loopback, whose connections the test can cut. */
async function cable(targetPort: number) {
  const sockets = new Set<Socket>();
  const state = { targetPort, plugged: true };
  const relay = createServer((near) => {
    if (!state.plugged) return near.destroy();
    const far = connect(state.targetPort, '127.0.0.1');
    for (const socket of [near, far]) sockets.add(socket.on('error', () => {}));
    near.pipe(far).pipe(near);
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  function unplug() {
    state.plugged = false;
    for (const socket of sockets) socket.destroy();
  }
  onTestFinished(() => {
    unplug();
    relay.close();
  });
  const plugIn = (port = targetPort) => Object.assign(state, { plugged: true, targetPort: port });
  return { port: (relay.address() as AddressInfo).port, unplug, plugIn };
}

describe.skipIf(!hasChromium)("a browser's connection", () => {
  let browser: Browser;
  let script: string;

  beforeAll(async () => {
    const lib = {
      entry: join(root, 'src/renderer/connection.ts'),
      name: 'connection',
      formats: ['iife' as const],
    };
    const [bundle]: any = await build({
      configFile: false,
      logLevel: 'silent',
      build: { lib, write: false },
    });
    script = `${bundle.output[0].code}; var statuses = []; var api = connection.connect((s) => statuses.push(s));`;
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  async function serve() {
    const app = smallApp();
    const files = { 'index.html': '<script src="page.js"></script>', 'page.js': script };
    const server = await startServer({ app, port: 0, rendererFolder: writeFiles(tempFolder(), files) });
    onTestFinished(() => server.close());
    return { app, url: new URL(server.url) };
  }

  async function visit(search?: string) {
    const { app, url } = await serve();
    const line = await cable(Number(url.port));
    const page = await browser.newPage();
    onTestFinished(() => page.close());
    await page.goto(`http://127.0.0.1:${line.port}/${search ?? url.search}#/sessions`);
    return { app, line, page, statuses: () => page.evaluate('statuses') };
  }

  it('takes the token out of the address, and still has it after a reload', async () => {
    const { page, line, statuses } = await visit();
    expect(page.url()).toBe(`http://127.0.0.1:${line.port}/#/sessions`);
    await page.reload();
    expect(await page.evaluate(`api.length('four')`)).toBe(4);
    expect(await statuses()).toEqual(['connected']);
  });

  it.each(['', '?token=stale'])('is refused with the address "/%s"', async (search) => {
    const { page, statuses } = await visit(search);
    await expect(page.evaluate(`api.length('four')`)).rejects.toThrow('Open the address');
    expect(await statuses()).toEqual(['refused']);
  });

  it('rejects what is under way when the line drops, and holds new calls until it is back', async () => {
    const { app, page, line, statuses } = await visit();
    await page.evaluate(`
      var drain = async (stream) => { for await (const _ of await stream); };
      var failures = Promise.all([api.wait(), drain(api.stream())].map((call) => call.catch(String)));
      null`);
    await expect.poll(() => app.state.openCalls).toBe(2);

    line.unplug();
    const lost = expect.stringContaining('connection to Rostrum was lost');
    expect(await page.evaluate('failures')).toEqual([lost, lost]);
    await page.evaluate(`var held = api.length('four'); null`);
    const abandoned = `api.length('', { signal: AbortSignal.abort() }).catch((error) => error.name)`;
    expect(await page.evaluate(abandoned)).toBe('AbortError');

    line.plugIn();
    expect(await page.evaluate('held')).toBe(4);
    expect(await statuses()).toEqual(['connected', 'reconnecting', 'connected']);
  });

  it('is refused by a server that was restarted', async () => {
    const { line, statuses } = await visit();
    await expect.poll(statuses).toEqual(['connected']);
    line.unplug();
    line.plugIn(Number((await serve()).url.port));
    await expect.poll(statuses).toEqual(['connected', 'reconnecting', 'refused']);
  });

  it("passes on the engine's own errors, and a caller's leaving", async () => {
    const { app, page } = await visit();
    expect(await page.evaluate(`api.length(4).catch((error) => error.code)`)).toBe('BAD_REQUEST');
    await page.evaluate(`var opened = api.stream(); null`);
    await expect.poll(() => app.state.openCalls).toBe(1);
    await page.evaluate(`opened.then((stream) => stream.return())`);
    await expect.poll(() => app.state.openCalls).toBe(0);
  });
});
