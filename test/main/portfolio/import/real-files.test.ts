import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { contractOf } from '../../../../src/main/portfolio/import/instruments';
import { matchLots } from '../../../../src/main/portfolio/lots';
import { contractName } from '../../../../src/shared/portfolio/ledger';
import { taxProfileSchema } from '../../../../src/shared/portfolio/tax-profile';
import { hasTestData, testData } from '../../../support/test-data';
import { asFile } from '../../../support/test-core';
import { portfolioUnder } from '../stored/support';
import { entriesOf, holdingsOf, read, sum } from './reading';

const expected = hasTestData ? JSON.parse(readFileSync(testData('brokers', 'expected.json'), 'utf8')) : {};

/** The answers go by the symbol as printed. */
const KRAKEN_NAMES = { XXBT: 'BTC', XETH: 'ETH', 'ETH.F': 'ETH' };
/** These shares are not missing: the same file received them under a ticker. */
const HELD_AS_APE = '00165C203';
const BOND = /^(9\d{5}[A-Z]{2}\d|U S TREASURY.*)$/;

const names = (warnings: string[], symbol: string) =>
  warnings.some(
    (warning) =>
      warning
        .replaceAll(/[(),:]|\.(?= |$)/g, ' ')
        .concat(' ')
        .includes(` ${symbol.replaceAll(/[(),:]/g, ' ')} `) || warning.startsWith(`${symbol} `),
  );

/** What the broker says is held, or else what the entries leave. */
function held(file): { symbol: string; quantity: string }[] {
  if (file.holdings.length > 0) return holdingsOf(file);
  return matchLots(entriesOf(file), file.accounts, taxProfileSchema.parse({ country: 'us' })).holdings;
}

function costs(file, symbol: string) {
  if (file.holdings.length > 0)
    return holdingsOf(file)
      .filter((row) => row.symbol === symbol)
      .map(({ cost }) => cost);
  return entriesOf(file).flatMap((entry) =>
    entry.symbol === symbol && entry.type === 'buy' ? entry.amount : [],
  );
}

describe.skipIf(!hasTestData)("brokers' own files", () => {
  const open = (path: string) => read(readFileSync(testData('brokers', path)));

  it.each(Object.keys(expected))('%s', async (path) => {
    const { symbols, incomplete, options } = expected[path];
    const file = await open(path);
    const rows = held(file);
    const printed = Map.groupBy(Object.keys(symbols), (symbol) => KRAKEN_NAMES[symbol] ?? symbol);
    const warned = [
      ...incomplete,
      ...(file.holdings.length > 0 ? Object.keys(options) : []),
      ...Object.keys(symbols).filter((symbol) => BOND.test(symbol)),
    ];
    const sound = [...printed].filter(([symbol]) => !warned.includes(symbol));
    const costed = sound.map(([symbol]) => symbol).filter((symbol) => symbols[symbol]?.total_cost);

    const { portfolio, profile } = portfolioUnder('us');
    const { warnings } = await portfolio.lots(
      asFile('file.csv', readFileSync(testData('brokers', path), 'utf8')),
      profile,
    );
    const unnamed = warned.filter((symbol) => !names(warnings, symbol));
    expect(unnamed.filter((symbol) => symbol !== HELD_AS_APE)).toEqual([]);
    expect(rows.filter(({ symbol }) => !printed.has(symbol))).toEqual([]);
    expect(
      sound.map(
        ([symbol]) =>
          `${symbol} ${sum(rows.filter((row) => row.symbol === symbol).map((row) => row.quantity))}`,
      ),
    ).toEqual(sound.map(([symbol, all]) => `${symbol} ${sum(all.map((one) => symbols[one].quantity))}`));
    expect(costed.map((symbol) => sum(costs(file, symbol)).toFixed())).toEqual(
      costed.map((symbol) => symbols[symbol].total_cost),
    );
  });

  it.each(Object.keys(expected))('accounts for every line with a figure in %s', async (path) => {
    const file = await open(path);
    const seen = new Set([...file.entries, ...file.holdings, ...file.skipped].map(({ line }) => line));
    const lines = readFileSync(testData('brokers', path), 'utf8').split('\n');
    const lost = lines.filter(
      (text, at) => !seen.has(at + 1) && /\d[.\d]/.test(text) && !/^(CUSIP|"Symbol")/.test(text),
    );
    expect(lost).toEqual([]);
  });

  it.each([
    ['trading212/history-mixed-layouts.csv', ['PALAF', 'XBTI', 'ISOU', 'ISOU']],
    ['robinhood/activity-small.csv', ['ACME']],
    ['binance/transaction-history.csv', ['BTC', null, 'ETH']],
  ])('sets aside only the unreadable rows of %s, and names them', async (path, symbols) => {
    const { skipped, warnings } = await open(path);
    expect(skipped.filter(({ kind }) => kind === 'to-mend').map(({ symbol }) => symbol)).toEqual(symbols);
    expect(symbols.filter((symbol) => symbol && !names(warnings, symbol))).toEqual([]);
  });

  it.each(Object.keys(expected).filter((path) => /history|activity|trades|transactions/.test(path)))(
    'leaves the options of %s open, or says why their gain is unknown',
    async (path) => {
      const file = await open(path);
      const book = matchLots(entriesOf(file), file.accounts, taxProfileSchema.parse({ country: 'us' }));
      const named = [...book.open, ...book.problems].flatMap(({ contract }) => contract ?? []);
      const printed = Object.entries(expected[path].options).filter(
        ([, size]: any) => (size.quantity ?? size) !== '0',
      );
      expect(named.toSorted()).toEqual(
        printed.map(([symbol]) => contractName(contractOf(symbol))).toSorted(),
      );
    },
  );

  it('gives the dates of open lots', async () => {
    const lots = holdingsOf(await open('schwab/lots-SCHA.csv'));
    expect(lots.map(({ acquired, quantity, cost }) => ({ date: acquired, quantity, cost }))).toEqual(
      expected['schwab/lots-SCHA.csv'].symbols.SCHA.lots,
    );
  });
});
