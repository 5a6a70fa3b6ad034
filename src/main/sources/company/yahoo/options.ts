import { z } from 'zod';
import { DAY_MS, MINUTE_MS } from '../../../../shared/time';
import { expiryFor, type OptionQuote } from '../../../analysis/implied-move';
import type { Contract } from '../../../analysis/ownership/options';
import { UNCHECKED } from '../../markets/yahoo/client';
import type { Web } from '../../web/web';
import { askYahoo, presentOnly, yahooNumber, yahooTime, type Known } from './client';

/** One expiry's options. The optional fields are absent from older copies in the cache. */
export interface OptionChain {
  /** The date, at 00:00 UTC. */
  expiry: number;
  /** Those that have ever traded. */
  contracts: Contract[];
  quotes?: OptionQuote[];
  /** The stock's, when the options were quoted. */
  price?: number | null;
  /** Every expiry that is listed. */
  expiries?: number[];
}

const contractList = z
  .array(
    z.object({
      strike: yahooNumber,
      volume: yahooNumber,
      lastTradeDate: yahooTime,
      bid: yahooNumber,
      ask: yahooNumber,
      impliedVolatility: yahooNumber,
    }),
  )
  .default([]);
type Rows = z.infer<typeof contractList>;

const contractsOf = (side: Contract['side'], rows: Rows): Contract[] =>
  rows.flatMap(({ strike, volume, lastTradeDate: tradedAt }) =>
    strike && volume && tradedAt ? { side, strike, volume, tradedAt } : [],
  );

const quotesOf = (side: Contract['side'], rows: Rows): OptionQuote[] =>
  rows.flatMap(({ strike, bid, ask, impliedVolatility }) =>
    strike ? { side, strike, bid: bid ?? 0, ask: ask ?? 0, volatility: impliedVolatility ?? 0 } : [],
  );

const chainReply = z
  .object({
    expirationDates: z.array(yahooTime).catch([]),
    quote: z.object({ regularMarketPrice: yahooNumber }).nullable().catch(null),
    options: z.array(z.object({ expirationDate: yahooTime, calls: contractList, puts: contractList })),
  })
  .transform(({ expirationDates, quote, options: [chain] }): OptionChain | null => {
    if (!chain?.expirationDate) return null;
    const { expirationDate, calls, puts } = chain;
    return {
      expiry: expirationDate,
      contracts: [...contractsOf('call', calls), ...contractsOf('put', puts)],
      quotes: [...quotesOf('call', calls), ...quotesOf('put', puts)],
      price: quote?.regularMarketPrice ?? null,
      expiries: expirationDates.filter((time) => time !== null),
    };
  });

/** The options of the nearest expiry, or of a later one. That is cached by its horizon, so that past expiries don't pile up. */
export function loadOptions(
  web: Web,
  symbol: string,
  asOfMs: number,
  later?: { expiry: number; horizonDays: number },
): Promise<Known<OptionChain>> {
  const query = later ? { date: new Date(later.expiry) } : {};
  return presentOnly(web, asOfMs, {
    key: `yahoo:options:${symbol}${later ? `:${later.horizonDays}d` : ''}`,
    what: 'options',
    freshForMs: 15 * MINUTE_MS,
    maxAgeMs: 3 * DAY_MS,
    fetch: () => askYahoo(web, chainReply, (yahoo) => yahoo.options(symbol, query, UNCHECKED)),
  });
}

/** The options that expire nearest the horizon's end. Only a chain lists the expiries, so the nearest is loaded first. */
export async function loadOptionsFor(
  web: Web,
  symbol: string,
  asOfMs: number,
  horizonDays: number,
): Promise<Known<OptionChain>> {
  const nearest = await loadOptions(web, symbol, asOfMs);
  if ('missing' in nearest || nearest.stale) return nearest;
  const expiry = expiryFor(nearest.value.expiries ?? [], asOfMs, horizonDays);
  const none = { missing: "No options expire near the horizon's end." };
  if (expiry === null) return none;
  const chain =
    expiry === nearest.value.expiry
      ? nearest
      : await loadOptions(web, symbol, asOfMs, { expiry, horizonDays });
  return 'value' in chain && chain.value.expiry !== expiry ? none : chain;
}
