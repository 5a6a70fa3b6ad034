import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { anAlert } from '../main/features/watch/delivery/support';
import { commandLine } from '../support/cli';
import { testCore } from '../support/test-core';
import { startShell } from './support/shell';

async function watchingShell(options = {}) {
  const cli = commandLine();
  expect(await cli.run('watch', 'add', 'TEST/USDT', '--prices', cli.prices())).toMatchObject({ code: 0 });
  const shell = await startShell({ home: cli.home, ...options });
  function closeWindow() {
    shell.seen.windows.at(-1).state = 'destroyed';
    shell.electron.app.emit('window-all-closed');
  }
  return { ...shell, cli, closeWindow, api: shell.connect().api, tray: shell.seen.trays[0] };
}

/** Queues alerts as another process's monitor did a minute ago. */
function queueElsewhere(home: string, ...alerts: object[]) {
  const { delivery, database } = testCore({ home, now: () => Date.now() - 60_000 });
  database.transaction(() => alerts.forEach((alert) => delivery.enqueue(anAlert(alert))))();
}

const patiently = { timeout: 20_000 };

describe.skipIf(process.platform !== 'linux')('the desktop app', () => {
  it('goes on in the tray with its window closed, says so once, and opens or quits from there', async () => {
    const { seen, tray, closeWindow } = await watchingShell();
    expect(tray.toolTip).toBe('Rostrum. Watching 1 symbol. No unread alerts.');
    closeWindow();
    await expect.poll(() => seen.notifications.shown.length).toBe(1);
    tray.choose(/Open/);
    closeWindow();
    tray.emit('click');
    await new Promise(setImmediate);
    expect(seen.windows.map(({ state }) => state)).toEqual(['destroyed', 'destroyed', 'open']);
    expect([seen.exitCode, seen.notifications.shown.length]).toEqual([undefined, 1]);

    tray.choose(/Quit/);
    await expect.poll(() => seen.exitCode).toBe(0);
    expect(tray.destroyed).toBe(true);
  });

  it('quits with its window when the tray is turned off', async () => {
    const { seen, api, closeWindow } = await watchingShell();
    await api.settings.update({ delivery: { stayInTray: false } });
    closeWindow();
    await expect.poll(() => seen.exitCode).toBe(0);
  });

  it('has no tray icon while nothing is watched', async () => {
    expect((await startShell()).seen.trays).toEqual([]);
  });

  it("shows another process's burst as one notification, which opens the inbox", async () => {
    const { seen, home, window } = await startShell();
    queueElsewhere(
      home,
      ...Array.from({ length: 50 }, (_, at) => ({ symbol: `S${at}`, title: `<b>S${at}</b> fell` })),
    );
    const [notification] = await vi.waitUntil(
      () => seen.notifications.shown.length > 0 && seen.notifications.shown,
      patiently,
    );
    expect(seen.notifications.shown).toHaveLength(1);
    expect(notification.options.title).toBe('50 alerts: S0, S1, S2, S3 and 46 more');
    expect(notification.options.body).not.toContain('<');
    notification.emit('click');
    expect(window).toMatchObject({ url: 'app://rostrum/#/watchlist', state: 'focused' });
  });

  it('says in Settings when the system refuses its notifications', async () => {
    const { seen, connect } = await startShell();
    const { delivery } = connect().api;
    seen.notifications.refusal = 'not allowed';
    await expect(delivery.test({ channel: 'system' })).rejects.toThrow(/not allowed.*system's settings/);
    expect((await delivery.channels())[0].state).toBe('refused');
    seen.notifications.refusal = '';
    await delivery.test({ channel: 'system' });
    expect((await delivery.channels())[0].state).toBe('ready');
  });

  it('starts hidden at login, with only its tray icon', async () => {
    const { seen, electron } = await startShell({ args: ['--hidden'] });
    electron.app.emit('second-instance', {}, ['rostrum', '--hidden']);
    expect(seen.windows).toEqual([]);
    expect(basename(seen.trays[0].image)).toBe('idle.png');
  });

  it('starts at login on Linux through an autostart entry for the same data', async () => {
    const { home, connect } = await startShell();
    const { delivery } = connect().api;
    const entry = join(home, 'config/autostart/rostrum.desktop');
    await delivery.setStartsAtLogin({ starts: true });
    expect(await delivery.startsAtLogin()).toBe(true);
    expect(readFileSync(entry, 'utf8')).toContain(
      String.raw`Exec="env" "ROSTRUM_HOME=${home}" "${process.execPath}" "/opt/My \\$apps/rostrum" "--hidden"`,
    );
    await delivery.setStartsAtLogin({ starts: false });
    expect([existsSync(entry), await delivery.startsAtLogin()]).toEqual([false, false]);
  });

  it('checks on waking, notifies, counts the alert in the tray, and opens its debate on a click', async () => {
    const { seen, electron, cli, api, tray, window } = await watchingShell();
    await expect.poll(async () => (await api.watch.status()).monitor).toBe('here');
    cli.prices({ count: 401, drift: (index) => (index === 400 ? -0.3 : 0) });
    electron.powerMonitor.emit('resume');
    // Sooner than the monitor's own next tick.
    await expect.poll(() => seen.notifications.shown.length, { timeout: 10_000 }).toBe(1);
    const [[notification], [alert]] = [seen.notifications.shown, await api.watch.alerts({})];
    expect(notification.options.title).toMatch(/^TEST\/USDT: .*large move/i);
    await expect.poll(() => tray.items[1].label, patiently).toBe('1 unread alert');

    notification.emit('click');
    expect(window.url).toBe(`app://rostrum/#/debate/${alert.sessionId}`);
    await expect.poll(async () => (await api.watch.status()).unread).toBe(0);
  });
});
