import { partsOfError } from '../../../shared/errors';
import type { Instrument, MarketContext, Sourced } from '../../../shared/market';
import { say } from '../../../shared/message';
import { bitcoinBenchmark, indexBenchmark } from './benchmark';
import { funding, openInterest } from './exchanges/derivatives';
import { fearGreed } from './fear-greed';
import type { Runtime } from './runtime';
import { guessSymbol, tidy, yahooSpelling, type Pair } from './spelling';

/** Supplies the context of prices that came from no exchange, such as a file's. */
const DEFAULT_EXCHANGE = 'binance';

function orMissing<T>(lookup: Promise<Sourced<T>>): Promise<Sourced<T>> {
  return lookup.catch((error: unknown) => ({ missing: say`${partsOfError(error)}` }));
}

/** A file's instrument carries its symbol as typed. */
export function pairIn({ symbol }: Instrument): Pair | null {
  const spelling = guessSymbol(symbol, DEFAULT_EXCHANGE);
  return spelling?.kind === 'pair' ? spelling : null;
}

export async function marketContext(
  runtime: Runtime,
  instrument: Instrument,
  exchange: string | null,
  asOfMs: number,
): Promise<MarketContext> {
  if (instrument.assetClass === 'stock') {
    const stock = { ...instrument, symbol: yahooSpelling(tidy(instrument.symbol)) };
    const [mood, benchmark] = await Promise.all([
      orMissing(fearGreed(runtime, stock, asOfMs)),
      orMissing(indexBenchmark(runtime, stock, asOfMs)),
    ]);
    return {
      fearGreed: mood,
      funding: { missing: 'Only crypto perpetuals have a funding rate.' },
      openInterest: { missing: 'Open interest is read only for crypto perpetuals.' },
      benchmark,
    };
  }
  const pair = pairIn(instrument);
  const venue = exchange ?? DEFAULT_EXCHANGE;
  const noPair = { missing: `${instrument.symbol} does not name a pair, so its perpetual is unknown.` };
  const [mood, rate, interest, benchmark] = await Promise.all([
    orMissing(fearGreed(runtime, instrument, asOfMs)),
    pair ? orMissing(funding(runtime, pair, venue, asOfMs)) : noPair,
    pair ? orMissing(openInterest(runtime, pair, venue, asOfMs)) : noPair,
    orMissing(bitcoinBenchmark(runtime, pair, exchange, asOfMs)),
  ]);
  return { fearGreed: mood, funding: rate, openInterest: interest, benchmark };
}
