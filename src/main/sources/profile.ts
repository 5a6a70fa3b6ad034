import { z } from 'zod';
import type { Profile } from '../../shared/dossier/desk';
import type { Instrument } from '../../shared/market';
import { DAY_MS } from '../../shared/time';
import type { Database } from '../store/database';
import { YAHOO_SERVICE, askYahoo, yahooSymbol, yahooText } from './company/yahoo/client';
import { UNCHECKED } from './markets/yahoo/client';
import type { Services } from './services';
import { readDocument } from './web/documents';
import type { Found, Web } from './web/web';

const FRESH_MS = 30 * DAY_MS;
export const UNKNOWN_PROFILE: Profile = { kind: null, sector: null, industry: null, country: null };
export const COIN_PROFILE: Profile = { ...UNKNOWN_PROFILE, kind: 'crypto' };

const KINDS = new Map<string | null | undefined, Profile['kind']>([
  ['EQUITY', 'company'],
  ['ETF', 'fund'],
  ['MUTUALFUND', 'fund'],
  ['MONEYMARKET', 'fund'],
  ['INDEX', 'index'],
  ['CURRENCY', 'currency'],
  ['FUTURE', 'commodity'],
  ['CRYPTOCURRENCY', 'crypto'],
]);

/** Yahoo's sectors, which are also the categories of its sector funds. */
const SECTORS = new Map<string | null, Profile['sector']>([
  ['Technology', 'technology'],
  ['Communication Services', 'communication'],
  ['Communications', 'communication'],
  ['Financial Services', 'financials'],
  ['Financial', 'financials'],
  ['Healthcare', 'health care'],
  ['Health', 'health care'],
  ['Consumer Cyclical', 'consumer discretionary'],
  ['Consumer Defensive', 'consumer staples'],
  ['Industrials', 'industrials'],
  ['Energy', 'energy'],
  ['Equity Energy', 'energy'],
  ['Basic Materials', 'materials'],
  ['Utilities', 'utilities'],
  ['Real Estate', 'real estate'],
]);

const profileReply = z
  .object({
    quoteType: z.object({ quoteType: yahooText }).nullish(),
    summaryProfile: z.object({ sector: yahooText, industry: yahooText, country: yahooText }).nullish(),
    fundProfile: z.object({ categoryName: yahooText }).nullish(),
  })
  .transform(({ quoteType, summaryProfile, fundProfile }): Profile => {
    const category = fundProfile?.categoryName ?? null;
    return {
      kind: KINDS.get(quoteType?.quoteType) ?? null,
      sector: SECTORS.get(summaryProfile?.sector ?? category) ?? null,
      industry: summaryProfile?.industry ?? category,
      country: summaryProfile?.country ?? null,
    };
  });

function kindBySpelling(symbol: string): Profile['kind'] {
  if (symbol.startsWith('^')) return 'index';
  if (symbol.endsWith('=X')) return 'currency';
  return symbol.endsWith('=F') ? 'commodity' : null;
}

const keyOf = (symbol: string): string => `yahoo:profile:${symbol}`;

/** What is stored of a symbol in Yahoo's spelling. It makes no request. */
export function storedProfile(database: Database, symbol: string): Profile | null {
  return readDocument<Profile | null>(database, keyOf(symbol))?.value ?? null;
}

/** The value is null for a symbol that Yahoo does not know. */
function yahooProfile(web: Web, symbol: string): Promise<Found<Profile | null>> {
  return web.load({
    service: YAHOO_SERVICE,
    key: keyOf(symbol),
    freshForMs: FRESH_MS,
    fetch: () =>
      askYahoo(web, profileReply, (yahoo) =>
        yahoo.quoteSummary(symbol, { modules: ['quoteType', 'summaryProfile', 'fundProfile'] }, UNCHECKED),
      ),
  });
}

/** Never fails: what can't be had is null. It says what the asset is, so today's answer serves past dates too. */
export async function loadProfile(instrument: Instrument, { web }: Services): Promise<Profile> {
  if (instrument.assetClass === 'crypto') return COIN_PROFILE;
  const symbol = yahooSymbol(instrument.symbol);
  const kind = symbol === null ? null : kindBySpelling(symbol);
  if (symbol === null || kind) return { ...UNKNOWN_PROFILE, kind };
  const found = await yahooProfile(web, symbol);
  return 'missing' in found ? UNKNOWN_PROFILE : (found.value ?? UNKNOWN_PROFILE);
}
