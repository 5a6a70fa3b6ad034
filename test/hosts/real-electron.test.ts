import { _electron } from 'playwright-core';
import { expect, it, onTestFinished } from 'vitest';
import { findElectronBinary, findElectronPackage } from '../../src/main/server/electron-package';
import { tempFolder } from '../support/temp-folder';
import { root } from './support/build';

const executablePath = findElectronBinary(findElectronPackage(root));
const hasDisplay = process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY;

it.skipIf(!executablePath || !hasDisplay)('runs the sample debate in real Electron', async () => {
  const { ELECTRON_RUN_AS_NODE, ...env } = process.env;
  const app = await _electron.launch({
    executablePath,
    args: [root, '--offline'],
    env: { ...env, ROSTRUM_HOME: tempFolder() },
  });
  onTestFinished(() => app.close());

  const page = await app.firstWindow();
  await page.getByRole('button', { name: 'Run the sample debate' }).click();
  const verdict = page.getByRole('region', { name: 'Verdict', exact: true });
  expect(await verdict.textContent()).toMatch(/BUY|HOLD|SELL/i);
  expect(page.url()).toMatch(/^app:\/\/rostrum\//);
  expect(await page.evaluate('[typeof require, Object.keys(rostrum)]')).toEqual(['undefined', ['platform']]);
});
