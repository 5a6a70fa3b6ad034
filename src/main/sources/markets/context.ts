import { partsOfError } from '../../../shared/errors';
import type { Instrument, MarketContext, Sourced } from '../../../shared/market';
import { ANSWER_DEADLINE_MS } from '../web/sender';
import { funding, openInterest } from './exchanges/derivatives';
import { pairHistory } from './exchanges/history';
import { cachedMarket } from './exchanges/listings';
import { fearGreed } from './fear-greed';
import type { Runtime } from './runtime';
import { guessSymbol, pairOf, tidy, yahooSpelling, type Pair } from './spelling';
import { stockHistory } from './yahoo/history';

/** Supplies the context of prices that came from no exchange, such as a file's. */
const DEFAULT_EXCHANGE = 'binance';

const DOLLARS = ['USD', 'USDT', 'USDC', 'FDUSD', 'DAI'];

type Benchmark = MarketContext['benchmark'];

/** By Yahoo's suffix; US listings have none. */
const HOME_INDEXES = new Map<string, [symbol: string, name: string]>([
  ['', ['^GSPC', 'S&P 500']],
  ['TO', ['^GSPTSE', 'S&P/TSX Composite']],
  ['SA', ['^BVSP', 'Ibovespa']],
  ['L', ['^FTSE', 'FTSE 100']],
  ['DE', ['^GDAXI', 'DAX']],
  ['PA', ['^FCHI', 'CAC 40']],
  ['AS', ['^AEX', 'AEX']],
  ['SW', ['^SSMI', 'SMI']],
  ['MC', ['^IBEX', 'IBEX 35']],
  ['MI', ['FTSEMIB.MI', 'FTSE MIB']],
  ['NS', ['^NSEI', 'Nifty 50']],
  ['BO', ['^BSESN', 'Sensex']],
  ['KS', ['^KS11', 'KOSPI']],
  ['KQ', ['^KQ11', 'KOSDAQ']],
  ['T', ['^N225', 'Nikkei 225']],
  ['HK', ['^HSI', 'Hang Seng']],
  ['SS', ['000001.SS', 'SSE Composite']],
  ['SZ', ['399001.SZ', 'SZSE Component']],
  ['TW', ['^TWII', 'TAIEX']],
  ['SI', ['^STI', 'Straits Times']],
  ['AX', ['^AXJO', 'S&P/ASX 200']],
]);

function orMissing<T>(lookup: Promise<Sourced<T>>): Promise<Sourced<T>> {
  return lookup.catch((error: unknown) => ({ missing: partsOfError(error) }));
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

async function indexBenchmark(runtime: Runtime, instrument: Instrument, asOfMs: number): Promise<Benchmark> {
  const { symbol, currency } = instrument;
  const suffix = /\.([A-Z]+)$/.exec(symbol)?.[1] ?? '';
  const isElsewhere = suffix === '' && (/[=^]/.test(symbol) || (currency ?? 'USD') !== 'USD');
  const [index, name] = (!isElsewhere && HOME_INDEXES.get(suffix)) || [];
  if (!index || !name || index === symbol) return { missing: `Rostrum knows no home index for ${symbol}.` };
  const { candles, origin } = await stockHistory(runtime, index, { timeframe: '1d', asOfMs });
  return { value: { name, candles }, source: origin.label };
}

/** BTC in the coin's own quote currency where its exchange has that, else in USDT. */
async function bitcoinBenchmark(
  runtime: Runtime,
  pair: Pair | null,
  exchange: string | null,
  asOfMs: number,
): Promise<Benchmark> {
  if (pair?.base === 'BTC') return { missing: 'BTC is itself the benchmark for coins.' };
  const sameQuote = pairOf('BTC', pair?.quote ?? 'USDT');
  const isAtHome = exchange !== null && cachedMarket(runtime, exchange, sameQuote) !== null;
  const bitcoin = isAtHome ? sameQuote : pairOf('BTC', 'USDT');
  const { candles, origin } = await pairHistory(runtime, bitcoin, {
    timeframe: '1d',
    asOfMs,
    exchange: isAtHome ? exchange : undefined,
    giveUpAt: runtime.clock.now() + ANSWER_DEADLINE_MS / 2,
  });
  const inOtherCurrency = !isAtHome && !DOLLARS.includes(sameQuote.quote);
  return { value: { name: bitcoin.symbol, candles, inOtherCurrency }, source: origin.label };
}
