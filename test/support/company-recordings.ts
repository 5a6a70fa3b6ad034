import { readFileSync } from 'node:fs';
import { DAY_MS, isoDate } from '../../src/shared/time';
import { dayOfFile } from './market-server/finra';
import type { Service } from './market-server/world';
import { yahooResearch } from './market-server/yahoo-research';
import { testData } from './test-data';

/** When Yahoo's pages on Apple were recorded: a Monday, before New York opened. */
const NOW = '2025-02-24T10:00:00.000Z';
/** How far each of the other recordings is moved to end by then. Whole weeks, so that weekdays hold. */
const WEEKS = { chart: 160, filings: -53, shortInterest: -78 };
const SUMMARY_MODULES = [
  'calendarEvents',
  'defaultKeyStatistics',
  'financialData',
  'summaryDetail',
  'earningsHistory',
  'earningsTrend',
  'upgradeDowngradeHistory',
];

const text = (path: string) => readFileSync(testData('replies', path), 'utf8');
const json = (path: string) => JSON.parse(text(path));
const moved = (date: string, weeks: number) => isoDate(Date.parse(date) + weeks * 7 * DAY_MS);

function chart(symbol: string) {
  const body = json('yahoo/chart-NVDA-1y-split.json');
  const [result] = body.chart.result;
  const move = (seconds: number) => seconds + (WEEKS.chart * 7 * DAY_MS) / 1000;
  result.timestamp = result.timestamp.map(move);
  for (const split of Object.values<{ date: number }>(result.events.splits)) split.date = move(split.date);
  Object.assign(result.meta, { symbol, regularMarketTime: result.timestamp.at(-1) });
  return body;
}

const yahooFor =
  (symbol: string): Service =>
  (world, path, query, sent) => {
    if (!path.endsWith(`/${symbol}`)) return undefined;
    if (path.includes('/chart/')) return query.interval === '1d' ? { body: chart(symbol) } : undefined;
    const generated = yahooResearch(world, path, query, sent);
    if (generated?.status) return generated;
    if (path.includes('/options/')) return { body: text('yahoo/options-AAPL.json') };
    if (!path.includes('/quoteSummary/')) return { body: text('yahoo/recommendationsBySymbol-AAPL.json') };
    const [modules] = (generated.body as { quoteSummary: { result: object[] } }).quoteSummary.result;
    for (const name of SUMMARY_MODULES.filter((module) => module in modules))
      Object.assign(modules, json(`yahoo/quoteSummary-${name}-AAPL.json`).quoteSummary.result[0]);
    return generated;
  };

const sec: Service = (_world, path) => {
  if (path.endsWith('company_tickers.json')) return { body: text('sec/company_tickers.json') };
  if (path.includes('/companyfacts/')) return { body: text('sec/companyfacts-SNOW.json') };
  const list = json('sec/submissions-TSLA.json');
  const { recent } = list.filings;
  recent.filingDate = recent.filingDate.map((date) => moved(date, WEEKS.filings));
  if (path.startsWith('/submissions/')) return { body: list };
  const [cik, folder] = path.split('/').slice(-3);
  const at = recent.accessionNumber.findIndex((number) => number.replaceAll('-', '') === folder);
  if (at < 0) return { status: 404, body: 'Not Found' };
  const tradedOn = moved(recent.reportDate[at], WEEKS.filings);
  return { body: text('sec/form4-SNOW.xml').replace('0001640147', cik).replaceAll('2022-12-13', tradedOn) };
};

/**
 * Replays the recordings of Yahoo, the SEC and FINRA as if all were of one stock, which makes a chimera: NVIDIA's
 * chart, Apple's figures, options and short interest, Snowflake's accounts and Form 4, Tesla's list of filings
 * and Alcoa's off-exchange volume. The profile, the holders and the peers have no recording, and are generated.
 */
export function companyRecordings(symbol: 'NVDA' | 'AAPL' | 'AMD' = 'NVDA') {
  const dailyFile: Service = (_world, path) => ({
    body: text('finra/CNMSshvol20260806.txt')
      .replaceAll('20260806', isoDate(dayOfFile(path)).replaceAll('-', ''))
      .replace('|AA|', `|${symbol}|`),
  });
  const shortInterest: Service = () => ({
    body: json('finra/consolidatedShortInterest.json').map((row) => ({
      ...row,
      symbolCode: row.symbolCode.replace('AAPL', symbol),
      settlementDate: moved(row.settlementDate, WEEKS.shortInterest),
    })),
  });
  return {
    symbol,
    now: NOW,
    /** For the engine: without a contact it asks the SEC nothing. */
    env: { ROSTRUM_SEC_CONTACT: 'tests@example.com' },
    services: {
      'query2.finance.yahoo.com': yahooFor(symbol),
      'www.sec.gov': sec,
      'data.sec.gov': sec,
      'cdn.finra.org': dailyFile,
      'api.finra.org': shortInterest,
    },
  };
}
