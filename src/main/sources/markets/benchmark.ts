import type { Instrument, MarketContext } from '../../../shared/market';
import { pairHistory } from './exchanges/history';
import { cachedMarket } from './exchanges/listings';
import type { Runtime } from './runtime';
import { pairOf, type Pair } from './spelling';
import { ANSWER_DEADLINE_MS } from '../web/sender';
import { stockHistory } from './yahoo/history';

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

export async function indexBenchmark(
  runtime: Runtime,
  instrument: Instrument,
  asOfMs: number,
): Promise<Benchmark> {
  const { symbol, currency } = instrument;
  const suffix = /\.([A-Z]+)$/.exec(symbol)?.[1] ?? '';
  const isElsewhere = suffix === '' && (/[=^]/.test(symbol) || (currency ?? 'USD') !== 'USD');
  const [index, name] = (!isElsewhere && HOME_INDEXES.get(suffix)) || [];
  if (!index || !name || index === symbol) return { missing: `Rostrum knows no home index for ${symbol}.` };
  const { candles, origin } = await stockHistory(runtime, index, { timeframe: '1d', asOfMs });
  return { value: { name, candles }, source: origin.label };
}

/** BTC in the coin's own quote currency where its exchange has that, else in USDT. */
export async function bitcoinBenchmark(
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
  return { value: { name: bitcoin.symbol, candles }, source: origin.label };
}
