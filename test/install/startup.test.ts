import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { built, root } from '../hosts/support/build';
import { tempFolder } from '../support/temp-folder';

/** The packages and the bytes of Rostrum's own code that a command loads, as V8's coverage lists them. */
function loadedBy(...args: string[]) {
  const folder = tempFolder();
  const env = { NODE_V8_COVERAGE: folder, ROSTRUM_HOME: tempFolder() };
  const { status } = spawnSync(process.execPath, [join(root, 'bin/rostrum.mjs'), ...args], { env });
  expect(status).toBe(0);
  const urls: string[] = readdirSync(folder)
    .flatMap((file) => JSON.parse(readFileSync(join(folder, file), 'utf8')).result)
    .map(({ url }) => url);
  const own = urls.filter((url) => url.includes('/out/main/'));
  return {
    packages: [...new Set(urls.flatMap((url) => /.*node_modules\/([^/]+)/.exec(url)?.[1] ?? []))],
    ownBytes: own.reduce((bytes, url) => bytes + readFileSync(new URL(url)).length, 0),
  };
}

it('loads no package but commander for --help; a list that a flag offers belongs in shared/choices.ts', () => {
  const { packages, ownBytes } = loadedBy('--help');
  expect(packages).toEqual(['commander']);
  expect(ownBytes).toBeGreaterThan(0);
  expect(ownBytes).toBeLessThan(100_000);
});

it('loads nothing that wraps or measures text for JSON', () => {
  const isForText = (name: string) => ['string-width', 'wrap-ansi'].includes(name);
  expect(loadedBy('demo', '--offline').packages.filter(isForText)).toHaveLength(2);
  expect(loadedBy('demo', '--offline', '--json').packages.filter(isForText)).toEqual([]);
});

it('loads no feed parser for a debate that reads no feed', () => {
  expect(loadedBy('demo', '--offline').packages).not.toContain('feedsmith');
});

it('keeps ccxt out of the page', () => {
  // Names of methods outlive minifying, and every exchange has these.
  const signs = /fetchOHLCV|safeMarketStructure/;
  expect(readFileSync(join(root, 'node_modules/ccxt/js/src/kraken.js'), 'utf8')).toMatch(signs);
  const scripts = readdirSync(built('renderer/assets')).filter((file) => file.endsWith('.js'));
  expect(scripts).not.toEqual([]);
  expect(scripts.filter((file) => signs.test(readFileSync(built('renderer/assets', file), 'utf8')))).toEqual(
    [],
  );
});
