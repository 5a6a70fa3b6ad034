import type { World } from './world';

/** What the stand-ins say about a listed company. Its figures are generated; only the names are real. */
export interface Company {
  /** In Yahoo's words. For a fund, `industry` is its category. */
  sector: string;
  industry: string;
  country: string;
}

const HARDWARE = { sector: 'Technology', industry: 'Consumer Electronics' };
const CHIPS = { sector: 'Technology', industry: 'Semiconductors' };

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

/** Undefined for a symbol that is not listed. */
export function companyOf(world: World, symbol: string) {
  const stock = world.stocks[symbol] ?? (KNOWN[symbol] && { name: symbol });
  if (!stock) return undefined;
  const usual: Company = { sector: 'Industrials', industry: 'Conglomerates', country: 'United States' };
  return { symbol, type: 'EQUITY', currency: 'USD', ...stock, ...usual, ...KNOWN[symbol], ...stock.company };
}
