import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { button, enter, region } from '../browser/support/window';
import { hasChromium, launchChromium } from '../support/chromium';
import { tempFolder } from '../support/temp-folder';
import { fakeSafeStorage, openKeychain } from './fake-electron/safe-storage';
import { startShell } from './support/shell';
import { openShellPage } from './support/shell-page';

const endpoint = { provider: 'custom', baseUrl: 'http://127.0.0.1:9/v1' } as const;
const keychain = { ...openKeychain(), backend: 'basic_text' } as const;
const launch = (home?: string) => startShell({ home, keychain });

describe.runIf(hasChromium && process.platform === 'linux')('keys on a system with no keyring', () => {
  let browser: Browser;
  beforeAll(async () => void (browser = await launchChromium()));
  afterAll(() => browser?.close());

  /** Types a secret of each kind, and gives what is left of them after a restart. */
  async function afterRestart(choose: (page) => Promise<void>) {
    const shell = await launch();
    const { api } = shell.connect();
    await api.settings.update({ noticeSeen: true });
    await api.keys.set({ endpoint, key: 'typed-secret-1' });
    await api.delivery.setSecret({ channel: 'webhook', secret: 'http://127.0.0.1:9/typed-secret-2' });
    const { page, problems } = await openShellPage(browser, shell);
    await page.getByRole('link', { name: 'Settings' }).first().click();
    await enter(page, 'FRED key, free, for the US economy', 'typed-secret-3');
    await button(page, 'Forget').waitFor();
    await choose(region(page, 'Data sources'));
    expect(problems).toEqual([]);
    await shell.quit();

    const next = (await launch(shell.home)).connect().api;
    const webhook = (await next.delivery.channels()).find(({ channel }) => channel === 'webhook');
    const sources = [
      await next.keys.source(endpoint),
      await next.sourceKeys.source({ name: 'fred' }),
      webhook.secret,
    ];
    return { sources, webhook };
  }

  const choice = (section) => section.getByLabel('Save keys on this disk');

  it('are saved, of every kind, once the box is ticked', async () => {
    const { sources } = await afterRestart(async (section) => {
      await section.getByText('held in memory').first().waitFor();
      await choice(section).click();
      await expect.poll(() => section.getByText('anyone who can read your files').count()).toBe(3);
    });
    expect(sources).toEqual(['saved', 'saved', 'saved']);
  });

  it('are forgotten once it is unticked, and a channel says why', async () => {
    const { sources, webhook } = await afterRestart(async (section) => {
      for (const isChecked of [true, false]) {
        await choice(section).click();
        await expect.poll(() => choice(section).isChecked()).toBe(isChecked);
      }
    });
    expect(sources).toEqual(['none', 'none', 'none']);
    expect(webhook.detail).toContain('held in memory only');
  });

  it('that an earlier release saved are named, and can be taken off the disk', async () => {
    const file = join(tempFolder(), 'secrets.json');
    const base64 = (await fakeSafeStorage(keychain).encryptStringAsync('old')).toString('base64');
    writeFileSync(file, JSON.stringify({ 'source:finnhub': { base64, backend: 'basic_text' } }));
    const shell = await launch(join(file, '..'));
    const { api } = shell.connect();
    await api.settings.update({ noticeSeen: true });
    const { page } = await openShellPage(browser, shell);
    await page.getByRole('link', { name: 'Settings' }).first().click();
    await page.getByText('1 key saved earlier').waitFor();
    await button(page, 'Take off the disk').click();
    await page.getByText('1 key saved earlier').waitFor({ state: 'detached' });
    expect([readFileSync(file, 'utf8'), await api.sourceKeys.source({ name: 'finnhub' })]).toEqual([
      '{}',
      'saved',
    ]);
  });
});
