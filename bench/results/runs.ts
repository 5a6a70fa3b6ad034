import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BacktestStore } from '../../src/main/features/backtest/backtest-store';
import type { Decision } from '../../src/main/features/backtest/decision';
import { readPriceFile } from '../../src/main/sources/files/price-file';
import { openDatabase } from '../../src/main/store/database';
import type { Switch } from '../../src/shared/backtest/switches';
import type { BacktestReport, Headline } from '../../src/shared/backtest/views';
import type { Candle } from '../../src/shared/market';
import type { FormatName } from '../../src/shared/debate/seats';
import { tempFolder } from '../../test/support/temp-folder';
import { hasTestData, testData } from '../../test/support/test-data';

const COMMAND = join(import.meta.dirname, '../../bin/rostrum.mjs');

/** Each asset counts once, as it can be bought: SPY and not its index, a coin's USDT pair and not its dollar average. */
const GROUPS = {
  stocks: { holds: (name) => !/-USD|^\^/.test(name), news: ['AAPL', 'META', 'NVDA'] },
  crypto: { holds: (name) => name.endsWith('-USDT.csv'), news: ['BTC'] },
};

/** `sparse` decides about twice in a horizon, which keeps the many runs with a part switched off short. */
const PERIODS = {
  early: () => ['--to', '2021-12-31', '--every', '5'],
  late: () => ['--from', '2022-01-01'],
  sparse: (group) => ['--from', '2022-01-01', '--every', group === 'stocks' ? '10' : '3'],
};

export interface Pairing {
  group: keyof typeof GROUPS;
  format: FormatName;
}

/** What a user gets without choosing a format. */
export const DEFAULT_PAIRINGS: Pairing[] = [
  { group: 'stocks', format: 'war-room' },
  { group: 'crypto', format: 'bull-bear' },
];

export interface Asset {
  candles: Candle[];
  decisions: Decision[];
}

export interface Run extends Pairing {
  report: Headline & BacktestReport;
  assets: Asset[];
  /** Each asset's share of the capital. */
  cash: string;
}

const filesIn = (folder: string, holds = (_name: string) => true) =>
  readdirSync(testData(folder))
    .filter(holds)
    .sort()
    .map((name) => testData(folder, name));

/** Runs the built command. With `ROSTRUM_RESULTS` set, runs are kept in that folder and never made twice. */
export function openRuns() {
  if (!hasTestData) throw new Error('Set ROSTRUM_TEST_DATA to a folder like that of docs/results.md.');
  const folder = process.env.ROSTRUM_RESULTS ?? tempFolder();
  const home = join(folder, 'home');
  const rostrum = (...args: string[]) =>
    execFileSync(process.execPath, [COMMAND, '--offline', ...args], {
      env: { ROSTRUM_HOME: home },
      maxBuffer: 2 ** 26,
    });
  mkdirSync(home, { recursive: true });
  rostrum('series', 'import', ...filesIn('macro'), ...filesIn('sentiment'));

  return (period: keyof typeof PERIODS, { group, format }: Pairing, off?: Switch): Run => {
    const path = join(folder, `${[period, group, format, off].filter(Boolean).join('-')}.json`);
    if (!existsSync(path)) {
      const { holds, news } = GROUPS[group];
      const headlines = news.map((name) => testData('news', `${name}.csv`));
      const flags = ['--format', format, ...PERIODS[period](group), ...(off ? ['--off', off] : []), '--json'];
      writeFileSync(path, rostrum('backtest', ...filesIn('prices', holds), '--news', ...headlines, ...flags));
    }
    const report = JSON.parse(readFileSync(path, 'utf8'));
    if (report.skipped.length > 0 || report.failed > 0) throw new Error(`${path} leaves decisions out.`);
    return { group, format, report, ...stored(home, report.id) };
  };
}

function stored(home: string, id: string): Pick<Run, 'assets' | 'cash'> {
  const database = openDatabase(home);
  try {
    const store = new BacktestStore(database);
    const { sleeve, untilMs } = store.setup(id);
    const assets = store.summary(id).assets.map(({ source: name, symbol }, asset) => {
      const options = { name, symbol, asOfMs: untilMs, nowMs: untilMs };
      const { candles } = readPriceFile(readFileSync(testData('prices', name)), options);
      return { candles, decisions: store.decisions(id, asset) };
    });
    return { assets, cash: sleeve };
  } finally {
    database.close();
  }
}
