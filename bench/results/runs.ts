import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BacktestStore } from '../../src/main/features/backtest/backtest-store';
import type { Decision } from '../../src/main/features/backtest/decision';
import type { DecisionLine } from '../../src/main/features/backtest/decision-lines';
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
  'unseen stocks': { folder: 'universe', holds: () => true, news: [] },
  stocks: { folder: 'prices', holds: (name) => !/-USD|^\^/.test(name), news: ['AAPL', 'META', 'NVDA'] },
  coins: { folder: 'prices', holds: (name) => name.endsWith('-USDT.csv'), news: ['BTC'] },
};

/** `sparse` decides about twice in a horizon, which keeps the many runs with a part switched off short. */
const PERIODS = {
  late: () => ['--from', '2022-01-01'],
  sparse: (group) => ['--from', '2022-01-01', '--every', group === 'coins' ? '3' : '10'],
};

export interface Pairing {
  group: keyof typeof GROUPS;
  format: FormatName;
  /** The textbook's rules, or no imported series. */
  variant?: 'textbook' | 'prices only';
}

/** What a user gets without choosing a format. */
export const DEFAULT_PAIRINGS: Pairing[] = [
  { group: 'unseen stocks', format: 'war-room' },
  { group: 'stocks', format: 'war-room' },
  { group: 'coins', format: 'bull-bear' },
];

export interface Asset {
  candles: Candle[];
  decisions: Decision[];
}

export interface Run extends Pairing {
  report: Headline & BacktestReport;
  assets: Asset[];
  /** Those of `--decisions`. */
  lines: DecisionLine[];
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
  const homeFor = (variant: Pairing['variant']) => join(folder, variant === 'prices only' ? 'bare' : 'home');
  const rostrum = (home: string, ...args: string[]) => {
    mkdirSync(home, { recursive: true });
    return execFileSync(process.execPath, [COMMAND, '--offline', ...args], {
      env: { ROSTRUM_HOME: home },
      maxBuffer: 2 ** 26,
    });
  };
  rostrum(homeFor(undefined), 'series', 'import', ...filesIn('macro'), ...filesIn('sentiment'));

  return (period: keyof typeof PERIODS, { group, format, variant }: Pairing, off?: Switch): Run => {
    const named = [period, group, format, variant, off].filter(Boolean).join('-').replaceAll(' ', '-');
    const [path, home] = [join(folder, `${named}.json`), homeFor(variant)];
    const { folder: prices, holds, news } = GROUPS[group];
    if (!existsSync(path)) {
      const headlines = news.map((name) => testData('news', `${name}.csv`));
      const flags = [
        ...(news.length > 0 ? ['--news', ...headlines] : []),
        ...(off ? ['--off', off] : []),
        ...PERIODS[period](group),
        ...(variant === 'textbook' ? ['--rules', variant] : []),
      ];
      writeFileSync(
        path,
        rostrum(
          home,
          'backtest',
          ...filesIn(prices, holds),
          '--format',
          format,
          ...flags,
          '--decisions',
          `${path}l`,
          '--json',
        ),
      );
    }
    const report = JSON.parse(readFileSync(path, 'utf8'));
    if (report.skipped.length > 0 || report.failed > 0) throw new Error(`${path} leaves decisions out.`);
    const lines = readFileSync(`${path}l`, 'utf8')
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));
    return { group, format, variant, report, lines, ...stored(home, report.id, prices) };
  };
}

function stored(home: string, id: string, prices: string): Pick<Run, 'assets' | 'cash'> {
  const database = openDatabase(home);
  try {
    const store = new BacktestStore(database);
    const { sleeve, untilMs } = store.setup(id);
    const assets = store.summary(id).assets.map(({ source: name, symbol }, asset) => {
      const options = { name, symbol, asOfMs: untilMs, nowMs: untilMs };
      const { candles } = readPriceFile(readFileSync(testData(prices, name)), options);
      return { candles, decisions: store.decisions(id, asset) };
    });
    return { assets, cash: sleeve };
  } finally {
    database.close();
  }
}
