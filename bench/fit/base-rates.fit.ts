import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { roundTo, sum } from '../../src/main/analysis/statistics';
import { study, studyAt } from '../../src/main/analysis/study';
import { casesOf, readTrials, trialsIn, type Cases } from '../../src/main/debate/base-rates/cases';
import type { History, RuleSet } from '../../src/main/debate/base-rates/past-readings';
import { POOLED_UNTIL_MS } from '../../src/main/debate/base-rates/pooled';
import { importSeries } from '../../src/main/features/prices/series';
import { readPriceFile, symbolFromFileName } from '../../src/main/sources/files/price-file';
import { DEFAULT_RULES, presetSchema, type Rules } from '../../src/shared/settings/rules';
import { DAY_MS } from '../../src/shared/time';
import { SETS_WITH_HISTORY, readingsFingerprint } from '../../test/support/past-readings';
import { asFile, testCore } from '../../test/support/test-core';
import { testData } from '../../test/support/test-data';

const OUTPUT = new URL('../../src/main/debate/base-rates/pooled-counts.ts', import.meta.url);
const HORIZONS = [7, 14, 30, 90];
const FEWEST_PERIODS = 16;
/** Indexes, hourly bars, and second copies of a coin. The universe has under two years before 2022, all of one rally. */
const LEFT_OUT = /^(\^GSPC|SPY|BTC-USDT|ETH-USDT)\./;
/** Between them, these reach every branch of the rules. */
const PROBES = ['NVDA', 'KO', 'BTC/USD'];

type Asset = Omit<History, 'horizonDays' | 'rules'>;

function loadAssets(): Asset[] {
  const core = testCore();
  const files = ['macro', 'sentiment'].flatMap((folder) =>
    readdirSync(testData(folder)).map((name) => asFile(name, readFileSync(testData(folder, name)))),
  );
  importSeries(core.series, { files }, Date.now());
  const points = new Map(core.series.names().map((name) => [name, core.series.points(name)]));
  const asOfMs = POOLED_UNTIL_MS - 1;
  const read = (name: string) =>
    readPriceFile(readFileSync(testData('prices', name)), {
      name,
      symbol: symbolFromFileName(name),
      asOfMs,
      nowMs: Date.now(),
    });
  const indexes = { stock: read('^GSPC.csv'), crypto: read('BTC-USD.csv') };
  return readdirSync(testData('prices'))
    .filter((name) => !LEFT_OUT.test(name))
    .map((name) => {
      const { instrument, origin, candles } = read(name);
      const bars = studyAt(study(candles, '1d'), asOfMs);
      const asset = { instrument, origin, profile: null, asOfMs, bars, daily: bars };
      // The series and the index are those of the US.
      if (name.includes('.NS.')) return { ...asset, series: () => [] };
      const index = indexes[instrument.assetClass];
      const benchmark = {
        value: { name: index.instrument.symbol, candles: index.candles },
        source: 'a file',
      };
      const isIndex = index.instrument.symbol === instrument.symbol;
      return { ...asset, ...(!isIndex && { benchmark }), series: (wanted) => points.get(wanted) ?? [] };
    });
}

/**
 * How many independent cases would give a rate as steady. Assets move together, so the cases of one period err together,
 * and the error is taken over whole periods. Too few periods can't show it, and then each counts as one case.
 */
function worthOf(assets: Cases[], horizonDays: number): number {
  const periodMs = Math.max(30, 3 * horizonDays) * DAY_MS;
  const all = assets.flatMap(({ cases, usual }) =>
    cases.map(({ start, isHigher }) => ({ period: Math.floor(start / periodMs), isHigher, usual })),
  );
  const errors = new Map<number, number>();
  for (const { period, isHigher, usual } of all)
    errors.set(period, (errors.get(period) ?? 0) + Number(isHigher) - usual);
  if (errors.size < FEWEST_PERIODS) return errors.size;
  const within = sum([...errors.values()].map((error) => error ** 2));
  // A horizon can run on into the next period.
  const between = 2 * sum([...errors].map(([period, error]) => error * (errors.get(period + 1) ?? 0)));
  const ifIndependent = sum(all.map(({ usual }) => usual * (1 - usual)));
  return Math.floor(all.length * Math.min(1, ifIndependent / (within + Math.max(0, between))));
}

function rowOf(assets: Cases[], horizonDays: number): number[] {
  const cases = assets.flatMap((asset) => asset.cases);
  // Each asset's own usual rate counts as often as it has cases, or a reading of the winners would look like a good one.
  const usual = sum(assets.map((asset) => asset.usual * asset.cases.length)) / cases.length;
  const higher = cases.filter(({ isHigher }) => isHigher).length;
  return [cases.length, higher, roundTo(usual, 3), assets.length, worthOf(assets, horizonDays)];
}

async function pool(assets: Asset[], rules: Rules): Promise<[string, Record<number, number[]>][]> {
  const rows: Record<string, Record<number, number[]>> = {};
  for (const horizonDays of HORIZONS) {
    const found: Record<string, Cases[]> = {};
    for (const asset of assets) {
      const history = { ...asset, horizonDays, rules };
      const read = await readTrials(trialsIn(history), history, SETS_WITH_HISTORY);
      for (const key of new Set(read.flatMap(({ readings }) => [...readings.keys()])))
        (found[key] ??= []).push(casesOf(key, read));
    }
    for (const [key, cases] of Object.entries(found))
      (rows[key] ??= {})[horizonDays] = rowOf(cases, horizonDays);
  }
  return Object.entries(rows).sort(([a], [b]) => (a < b ? -1 : 1));
}

async function thresholdsReadBy(set: RuleSet, assets: Asset[]): Promise<Partial<Rules>> {
  const names = new Set<string>();
  for (const preset of presetSchema.options) {
    const rules = new Proxy(
      { ...DEFAULT_RULES, preset },
      { get: (all, name: string) => names.add(name) && all[name] },
    );
    for (const asset of assets) {
      const history = { ...asset, horizonDays: 30, rules };
      await readTrials(trialsIn(history), history, [set]);
    }
  }
  // The loss per trade only sets a size that Risk remarks on.
  const thresholds = [...names].filter((name) => name !== 'preset' && name !== 'lossPerTrade');
  return Object.fromEntries(thresholds.sort().map((name) => [name, DEFAULT_RULES[name]]));
}

const written = (value: unknown): string =>
  JSON.stringify(value)
    .replace(/"(\w+)":/g, '$1: ')
    .replaceAll(',', ', ');

it('counts what followed each reading on all the assets before 2022', async () => {
  const assets = loadAssets();
  const probes = assets.filter(({ instrument }) => PROBES.includes(instrument.symbol));
  expect(probes).toHaveLength(PROBES.length);
  const [thresholds, counts] = [[], []];
  for (const set of SETS_WITH_HISTORY)
    thresholds.push(`  ${set}: ${written(await thresholdsReadBy(set, probes))},`);
  for (const preset of presetSchema.options) {
    for (const market of ['stock', 'crypto']) {
      const ofMarket = assets.filter(({ instrument }) => instrument.assetClass === market);
      const rows = await pool(ofMarket, { ...DEFAULT_RULES, preset });
      const lines = rows.map(([key, row]) => `    ${JSON.stringify(key)}: ${written(row)},`);
      counts.push(`  '${preset} ${market}': {`, ...lines, '  },');
    }
  }
  writeFileSync(
    OUTPUT,
    `// Written by bench/fit/base-rates.fit.ts. Run it again after a change to the rules.

/** A hash of the rules' readings on made-up prices, by which a test knows that the counts are of today's rules. */
export const POOLED_FINGERPRINT = '${await readingsFingerprint()}';

/** The thresholds that each set of rules read, as they stood. */
// prettier-ignore
export const POOLED_THRESHOLDS: Record<string, Record<string, number>> = {
${thresholds.join('\n')}
};

type Row = [cases: number, higher: number, usual: number, assets: number, worth: number];

/** By preset and market, then by a reading's key, then by the horizon in days. */
// prettier-ignore
export const POOLED_COUNTS: Record<string, Record<string, Record<number, Row>>> = {
${counts.join('\n')}
};
`,
  );
});
