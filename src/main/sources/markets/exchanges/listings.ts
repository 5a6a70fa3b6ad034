import type { Exchange, MarketInterface } from 'ccxt';
import { DAY_MS } from '../../../../shared/time';
import { readDocument, writeDocument } from '../../web/documents';
import { readSymbol, replaceListing, type ListedSymbol } from '../cache/symbols';
import { coinName } from '../coins';
import { unreadableReply } from '../../web/failure';
import type { Runtime } from '../runtime';
import type { Pair } from '../spelling';
import { exchangeName } from './directory';
import { venueOf, type MarketKind } from './venues';

const LISTING_LIFE_MS = DAY_MS;

/** Kept with the listing, so that a cached answer never has to load ccxt. */
interface Abilities {
  timeframes: string[];
  pageSize: number;
  offersFunding: boolean;
}

/** One pair on one exchange. */
export interface Market extends ListedSymbol, Abilities {
  exchange: string;
  kind: MarketKind;
}

export const listingKey = (exchange: string, kind: MarketKind): string => `${exchange}:${kind}`;

function abilitiesOf(client: Exchange, kind: MarketKind): Abilities {
  const features = kind === 'spot' ? client.features?.spot : client.features?.swap?.linear;
  return {
    timeframes: Object.keys(client.timeframes ?? {}),
    pageSize: Math.min(Number(features?.fetchOHLCV?.limit) || 100, 1000),
    offersFunding: Boolean(client.has.fetchFundingRateHistory),
  };
}

function essentials(market: MarketInterface): string {
  const { info: _info, limits: _limits, precision: _precision, ...rest } = market;
  return JSON.stringify({ ...rest, tiers: undefined, info: {} });
}

/** Downloads the exchange's list of pairs, unless that was done within a day. */
export function refreshListing(runtime: Runtime, exchange: string, kind: MarketKind): Promise<void> {
  const { database, clock, ccxt } = runtime;
  const source = listingKey(exchange, kind);
  return runtime.inTurn(source, async () => {
    const cached = readDocument<Abilities>(database, source);
    if (cached && clock.now() - cached.fetchedAt < LISTING_LIFE_MS) return;

    const { markets, abilities } = await ccxt.use(exchange, kind, async (client) => {
      const all = Object.values(await client.loadMarkets(true)).filter((market) => market !== undefined);
      if (all.length === 0) throw unreadableReply();
      return { markets: all, abilities: abilitiesOf(client, kind) };
    });
    const venue = exchangeName(runtime, exchange);
    const symbols = markets
      .filter((market) => (kind === 'spot' ? market.spot : market.swap && market.linear))
      .map((market) => ({
        source,
        venue,
        symbol: market.symbol,
        name: coinName(market.base) ?? nameIn(market.info),
        currency: market.quote,
        active: market.active !== false,
        // Other exchanges may depend on state that only a full load sets.
        marketJson: venueOf(exchange) ? essentials(market) : null,
      }));
    replaceListing(database, source, symbols);
    writeDocument(database, source, { value: abilities, fetchedAt: clock.now() });
  });
}

/** Upbit and Coinbase name their coins. */
function nameIn(info: { english_name?: unknown; base_name?: unknown } | undefined): string | null {
  const name = info?.english_name ?? info?.base_name;
  return typeof name === 'string' && name ? name : null;
}

export function cachedMarket({ database }: Runtime, exchange: string, pair: Pair): Market | null {
  const kind = pair.perpetual ? 'swap' : 'spot';
  const source = listingKey(exchange, kind);
  const listed = readSymbol(database, source, pair.symbol);
  const abilities = readDocument<Abilities>(database, source)?.value;
  return listed && abilities ? { ...listed, ...abilities, exchange, kind } : null;
}

/** Null if the exchange does not list the pair. */
export async function findMarket(runtime: Runtime, exchange: string, pair: Pair): Promise<Market | null> {
  const cached = cachedMarket(runtime, exchange, pair);
  if (cached) return cached;
  await refreshListing(runtime, exchange, pair.perpetual ? 'swap' : 'spot');
  return cachedMarket(runtime, exchange, pair);
}

/** Gives a client the cached markets that it lacks, which saves downloading the exchange's whole list. */
export function addMarkets(client: Exchange, markets: readonly Market[]): void {
  const added = markets.flatMap(({ symbol, marketJson }) =>
    marketJson && !client.markets?.[symbol] ? [JSON.parse(marketJson)] : [],
  );
  if (added.length > 0) client.setMarkets([...Object.values(client.markets ?? {}), ...added]);
}

/** Runs `ask` on a client that knows the market. */
export function askAbout<T>(
  runtime: Runtime,
  market: Market,
  ask: (client: Exchange) => Promise<T>,
): Promise<T> {
  return runtime.ccxt.use(market.exchange, market.kind, async (client) => {
    if (market.marketJson) addMarkets(client, [market]);
    // Without the reload, ccxt would repeat an earlier failure for ever.
    else if (!client.markets?.[market.symbol]) await client.loadMarkets(true);
    return ask(client);
  });
}
