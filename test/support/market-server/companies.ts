import { DAY_MS } from '../../../src/shared/time';
import { noise, type World } from './world';

/** What the stand-ins say about a listed company. Its figures are generated; only some names are real. */
export interface Company {
  /** In Yahoo's words. For a fund, `industry` is its category. */
  sector: string;
  industry: string;
  country: string;
  /** Fractions. Revenue grows by this much every year, and the margin never changes. */
  growth: number;
  margin: number;
  shortOfFloat: number;
  /** Puts traded for each call. */
  putCall: number;
  /** How many of the shares in its filings one listed share stands for. */
  sharesPerListed: number;
  /** The SEC's code for where it is incorporated. */
  incorporatedIn: string;
}

const HARDWARE = { sector: 'Technology', industry: 'Consumer Electronics' };
const CHIPS = { sector: 'Technology', industry: 'Semiconductors' };
const USUAL: Company = {
  sector: 'Industrials',
  industry: 'Conglomerates',
  country: 'United States',
  growth: 0.2,
  margin: 0.25,
  shortOfFloat: 0.012,
  putCall: 0.5,
  sharesPerListed: 1,
  incorporatedIn: 'DE',
};

const KNOWN: Record<string, Partial<Company>> = {
  AAPL: HARDWARE,
  NVDA: CHIPS,
  AMD: CHIPS,
  HPQ: { sector: 'Technology', industry: 'Computer Hardware' },
  HP: { sector: 'Energy', industry: 'Oil & Gas Drilling' },
  'BRK-B': { sector: 'Financial Services', industry: 'Insurance - Diversified' },
  '0700.HK': {
    sector: 'Communication Services',
    industry: 'Internet Content & Information',
    country: 'China',
  },
  '005930.KS': { ...HARDWARE, country: 'South Korea' },
  'RELIANCE.NS': { sector: 'Energy', industry: 'Oil & Gas Refining & Marketing', country: 'India' },
};

/** Invented rivals: ZHA to ZHC make hardware, and ZCA to ZCC chips. */
const RIVALS: Record<string, Partial<Company>> = Object.fromEntries(
  Object.entries({ ZH: HARDWARE, ZC: CHIPS }).flatMap(([prefix, trade]) =>
    [1, 2, 3].map((rank) => [prefix + ' ABC'[rank], { ...trade, growth: 0.04 * rank, margin: 0.05 * rank }]),
  ),
);

/** Before any split. */
const SHARES = 1e9;

/** Undefined for a symbol that is not listed. */
export function companyOf(world: World, symbol: string) {
  const known = KNOWN[symbol] ?? RIVALS[symbol];
  const stock = world.stocks[symbol] ?? (known && { name: `${symbol} Inc.` });
  if (!stock) return undefined;
  const company = { symbol, type: 'EQUITY', currency: 'USD', ...stock, ...USUAL, ...known, ...stock.company };
  const splitsBy = (timeMs: number) => (stock.splits ?? []).filter(({ date }) => Date.parse(date) <= timeMs);
  const sharesAt = (timeMs: number) => splitsBy(timeMs).reduce((shares, { ratio }) => shares * ratio, SHARES);
  /** Of the calendar quarter that ends in that month, counted from January 2024. */
  const revenueTo = (month: number) => Math.round(1e10 * (1 + company.growth) ** (month / 12));
  const unsplitPrice = (timeMs: number) =>
    world.given[symbol]?.findLast(({ time }) => time <= timeMs)?.close ??
    world.bar('yahoo', symbol, timeMs, timeMs + DAY_MS).open;
  return {
    ...company,
    cik: 1 + Math.floor(noise(`cik${symbol}`) * 1e6),
    industryKey: company.industry.toLowerCase().replace(/\W+/g, '-'),
    lastSplit: splitsBy(world.now()).at(-1),
    sharesAt,
    revenueTo,
    yearsRevenueTo: (month: number) =>
      [0, 3, 6, 9].reduce((total, back) => total + revenueTo(month - back), 0),
    marketValueAt: (timeMs: number) => unsplitPrice(timeMs) * SHARES,
  };
}

export const usCompanies = (world: World) =>
  Object.keys({ ...KNOWN, ...RIVALS, ...world.stocks })
    .filter((symbol) => /^[A-Z-]+$/.test(symbol))
    .map((symbol) => companyOf(world, symbol));

/** The last day of a month, counted from January 2024. */
export const monthEnd = (month: number) => Date.UTC(2024, month + 1, 0);

/** Every company reports 35 days after each calendar quarter. */
export const reportDay = (month: number) => monthEnd(month) + 35 * DAY_MS;

/** The last month of the newest quarter that has been reported. */
export function lastReported(nowMs: number) {
  let month = (new Date(nowMs).getUTCFullYear() - 2024) * 12 + 11;
  while (reportDay(month) > nowMs) month -= 3;
  return month;
}
