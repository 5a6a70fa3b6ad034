import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { _electron } from 'playwright-core';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { findElectronBinary, findElectronPackage } from '../../src/main/hosts/server/launch-desktop';
import { SCREEN_PLACES } from '../../src/shared/places';
import { tempFolder } from '../support/temp-folder';
import { root } from './support/build';

const executablePath = findElectronBinary(findElectronPackage(root));
const hasDisplay = process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY;
const canRun = Boolean(executablePath && hasDisplay);
const { ELECTRON_RUN_AS_NODE, ...env } = process.env;

describe.runIf(canRun || process.env.ROSTRUM_REQUIRE_ELECTRON)('real Electron', () => {
  beforeAll(() => {
    if (!canRun) throw new Error('This needs a display, and the binary that "npx install-electron" fetches.');
  });

  it('runs the sample debate, and reaches every screen from its menu', async () => {
    const home = tempFolder();
    const app = await _electron.launch({
      executablePath,
      args: [root, '--offline'],
      env: { ...env, ROSTRUM_HOME: home },
    });
    onTestFinished(() => app.close());

    const page = await app.firstWindow();
    await page.emulateMedia({ reducedMotion: 'reduce' });
    await page.getByRole('button', { name: 'Run the sample debate' }).click();
    const verdict = page.getByRole('region', { name: 'Verdict', exact: true });
    expect(await verdict.textContent()).toMatch(/BUY|HOLD|SELL/i);
    expect(page.url()).toMatch(/^app:\/\/rostrum\//);
    expect(await page.evaluate('[typeof require, Object.keys(rostrum)]')).toEqual([
      'undefined',
      ['platform'],
    ]);

    await page.evaluate('window.isFirstLoad = true');
    for (const { name } of SCREEN_PLACES) {
      await app.evaluate(({ Menu }, label) => {
        const items = Menu.getApplicationMenu().items.flatMap(({ submenu }) => submenu?.items ?? []);
        items.find((item) => item.label === label).click();
      }, name);
      await page.locator('.top-bar [aria-current=page]').getByText(name).waitFor();
      await page.getByRole('main').waitFor();
    }
    expect(await page.evaluate('window.isFirstLoad')).toBe(true);
    expect(readFileSync(join(home, 'logs/rostrum.log'), 'utf8')).toMatch(/Rostrum .* started/);
  });

  it('passes its self-test', async () => {
    const { stdout } = await promisify(execFile)(executablePath, [root, '--self-test'], { env });
    expect(stdout).toMatch(/ok +the window shows it/);
  });
});
