import type { Page, WebSocketRoute } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { hasChromium } from '../support/chromium';
import { button, dropPrices, enter, goTo, region, sharedWindow, textOf } from './support/window';

/** Reloads the page with its socket passing through the test, which can read it, cut it, and fail or hold calls. */
async function tapSocket(page: Page) {
  const tap = {
    sent: [] as string[],
    sockets: [] as WebSocketRoute[],
    failing: new Set<string>(),
    held: new Set<string>(),
  };
  await page.routeWebSocket(/./, (socket) => {
    const server = socket.connectToServer();
    tap.sockets.push(socket);
    socket.onMessage((message) => {
      const text = String(message);
      tap.sent.push(text);
      const among = (paths: Set<string>) => [...paths].find((path) => text.includes(path));
      if (among(tap.held)) return;
      const failing = among(tap.failing);
      server.send(failing ? text.replace(failing, '/no/such/call') : message);
    });
  });
  await page.reload();
  await page.getByRole('main').waitFor();
  return { ...tap, callsTo: (path: string) => tap.sent.filter((message) => message.includes(path)).length };
}

describe.skipIf(!hasChromium)("the window's fetching", () => {
  const { open, served } = sharedWindow();

  it('reads and saves while the browser says that it is offline', async () => {
    const page = await open();
    await page.evaluate(() => dispatchEvent(new Event('offline')));
    await goTo(page, 'Sessions');
    await page.getByText('No debates yet').waitFor();
    await goTo(page, 'Settings');
    await enter(page, 'Trading capital', '1234');
    await page.getByText('✓ Saved').waitFor();
    expect((await served().api.settings.get()).account.capital).toBe('1234');
  });

  it('asks for no preview again when the window comes back into view or the network returns', async () => {
    const page = await open();
    const { callsTo } = await tapSocket(page);
    await dropPrices(page, 'AAA/USDT');
    await page.evaluate(() => {
      for (const name of ['visibilitychange', 'offline', 'online']) dispatchEvent(new Event(name));
    });
    const polls = callsTo('/sessions/running');
    await expect.poll(() => callsTo('/sessions/running'), { timeout: 10_000 }).toBeGreaterThan(polls + 1);
    expect(callsTo('/market/preview')).toBe(1);
  });

  it('catches up with what changed once a lost connection is back', async () => {
    const page = await open({ route: 'settings' });
    const { sockets } = await tapSocket(page);
    await served().api.settings.update({ language: 'Korean' });
    await sockets[0].close();
    await expect.poll(() => page.getByLabel('Language of the debate').inputValue()).toBe('Korean');
    expect(await page.getByRole('alert').allInnerTexts()).toEqual([]);
  });

  it('keeps the error of a poll that has never succeeded while it asks again', async () => {
    const page = await open();
    const { failing, held, callsTo } = await tapSocket(page);
    failing.add('/watch/view');
    await goTo(page, 'Watchlist');
    await button(page, 'Try again').waitFor();
    held.add('/watch/view');
    const calls = callsTo('/watch/view');
    await expect.poll(() => callsTo('/watch/view'), { timeout: 10_000 }).toBeGreaterThan(calls);
    expect(await page.getByText('Loading your lists…').count()).toBe(0);

    failing.clear();
    held.clear();
    await button(page, 'Try again').click();
    await page.getByText('Nothing is watched here yet').waitFor();
  });

  it('shows the failure of a refresh in place of the last answer', async () => {
    const page = await open({ route: 'settings' });
    const { failing } = await tapSocket(page);
    const slack = page.getByRole('group', { name: 'Slack' });
    await slack.waitFor();
    failing.add('/delivery/channels');
    await region(page, 'Alerts').getByRole('alert').waitFor();
    expect(await slack.count()).toBe(0);

    await goTo(page, 'Watchlist');
    const failure = page.getByText('The alert channels could not be read');
    await failure.waitFor();
    failing.clear();
    await failure.waitFor({ state: 'detached' });
  });

  it('opens a journal on what is stored now, not on what the last visit read', async () => {
    const page = await open();
    await button(page, 'Run the sample debate').click();
    await button(page, 'Add tags or notes').waitFor();
    const id = page.url().split('/').at(-1);
    await goTo(page, 'Sessions');
    await page.getByRole('table', { name: 'Sessions' }).waitFor();
    await served().api.library.tag({ id, add: ['elsewhere'] });
    await goTo(page, 'Debate');
    await expect.poll(textOf(region(page, 'Journal'))).toContain('#elsewhere');
  });
});
