import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { hasChromium, launchChromium } from '../support/chromium';
import { loadShell } from './support/shell';
import { openShellPage } from './support/shell-page';

function loadSelfTest() {
  const stdout = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  onTestFinished(() => stdout.mockRestore());
  const shell = loadShell({ args: ['--self-test'], offline: false, isPackaged: true });
  return { ...shell, printed: () => stdout.mock.calls.map(([text]) => text).join('') };
}

describe('--self-test', () => {
  it.skipIf(!hasChromium)(
    "passes once the page shows a verdict, and leaves the user's data alone",
    async () => {
      const browser = await launchChromium();
      onTestFinished(() => browser.close());
      const shell = loadSelfTest();
      const { seen } = shell;
      shell.becomeReady();
      await vi.waitUntil(() => seen.windows[0] ?? seen.exitCode, { timeout: 60_000 });
      expect(shell.printed()).not.toContain('FAILED');
      expect(seen.exitCode).toBeUndefined();

      await openShellPage(browser, { ...shell, window: seen.windows[0] });
      await expect.poll(() => seen.exitCode).toBe(0);
      expect(shell.printed().match(/^ok/gm)).toHaveLength(5);
      expect([readdirSync(shell.home), existsSync(dirname(seen.userData))]).toEqual([[], false]);
      expect(seen.fetched.filter((url) => !/^(file:|http:\/\/127\.0\.0\.1:)/.test(url))).toEqual([]);
    },
  );

  const spoil = (file: string) => writeFileSync(file, 'throw new Error("broken")');
  it.each([
    ['portfolio-worker.js', 'broken', spoil],
    ['backtest-worker.js', 'broken', spoil],
    ['backtest-worker.js', 'missing', rmSync],
    ['integrity-worker.js', 'broken', spoil],
    ['reader-worker.js', 'broken', spoil],
    ['documents-worker.js', 'broken', spoil],
  ])('fails with no dialog when %s is %s', async (name, fault, cause) => {
    const { seen, entry, becomeReady, printed } = loadSelfTest();
    cause(join(dirname(entry), name));
    becomeReady();
    await expect.poll(() => seen.exitCode).toBe(1);
    expect(printed()).toMatch(new RegExp(`FAILED +the workers run: .*${fault}`));
    expect(seen.dialogs).toEqual([]);
  });
});
