import type { Instrument, Origin, Quote } from '../../../shared/market';
import { reasonOf } from '../web/failure';
import { pairIn } from './context';
import { exchangeName } from './exchanges/directory';
import { pairQuotes } from './exchanges/ticker';
import { exchangesFor } from './exchanges/venues';
import type { Listed } from './markets';
import type { Runtime } from './runtime';
import { YAHOO, guessSymbol, type Pair } from './spelling';
import { YAHOO_NAME } from './yahoo/client';
import { chartTrade, stockQuote } from './yahoo/history';

export type AskedQuote = Quote | { missing: string };

/** `failure` completes a sentence that starts with the source's name. Without one, the source answered with no price. */
export const noQuote = (source: string, symbol: string, failure = `gave none for ${symbol}`): AskedQuote => ({
  missing: `No live price: ${source} ${failure}.`,
});

function placeOf(instrument: Instrument, exchange: string | null): { pair: Pair; venue: string } | null {
  const pair = pairIn(instrument);
  const venue = exchange ?? exchangesFor(pair?.quote ?? '')[0];
  return pair && venue ? { pair, venue } : null;
}

async function quoteOfStock(runtime: Runtime, { symbol }: Instrument): Promise<AskedQuote> {
  const stock = guessSymbol(symbol, YAHOO);
  try {
    return (stock && (await stockQuote(runtime, stock.symbol))) ?? noQuote(YAHOO_NAME, symbol);
  } catch (error) {
    return noQuote(YAHOO_NAME, symbol, reasonOf(error));
  }
}

export async function quote(
  runtime: Runtime,
  instrument: Instrument,
  exchange: string | null,
): Promise<Quote | null> {
  if (instrument.assetClass !== 'stock' && !placeOf(instrument, exchange)) return null;
  const [asked] = await quotes(runtime, [{ instrument, exchange }]);
  return asked && 'price' in asked ? asked : null;
}

/** A stock's comes with its bars. A coin's closed bars may all be cached, so its exchange is asked. */
export async function lastTrade(
  runtime: Runtime,
  instrument: Instrument,
  origin: Origin,
): Promise<AskedQuote> {
  const { kind, label, exchange, cachedAt } = origin;
  if (cachedAt !== null) return { missing: `${label} could not be reached.` };
  if (kind === 'yahoo') return chartTrade(runtime, instrument.symbol);
  const [asked] = await quotes(runtime, [{ instrument, exchange }]);
  return asked ?? noQuote(label, instrument.symbol);
}

/** Pairs are asked in batches, exchange by exchange. For many stocks, `stockQuotes` takes fewer requests. */
export function quotes(runtime: Runtime, listed: readonly Listed[]): Promise<AskedQuote[]> {
  const places = listed.map(({ instrument, exchange }) =>
    instrument.assetClass === 'stock' ? null : placeOf(instrument, exchange),
  );
  const byVenue = Map.groupBy(
    places.filter((place) => place !== null),
    ({ venue }) => venue,
  );
  const asked = new Map(
    [...byVenue].map(([venue, there]) => [
      venue,
      pairQuotes(
        runtime,
        there.map(({ pair }) => pair),
        venue,
      ),
    ]),
  );
  return Promise.all(
    listed.map(async ({ instrument }, at) => {
      const place = places[at];
      if (!place) return quoteOfStock(runtime, instrument);
      const { pair, venue } = place;
      const answer = await asked.get(venue);
      return (
        answer?.found.get(pair.symbol) ?? noQuote(exchangeName(runtime, venue), pair.symbol, answer?.failure)
      );
    }),
  );
}
