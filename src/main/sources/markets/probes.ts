import { formatPrice } from '../../../shared/figures';
import type { AssetClass } from '../../../shared/market';
import { DAY_MS } from '../../../shared/time';
import { advised, aside, say } from '../../../shared/message';
import type { Probe } from '../services';
import { MOOD_INDEXES } from './fear-greed';

const USE_A_FILE = aside('debate a price file with --prices', { inWindow: 'open a price file' });
const WHERE_TO_IMPORT = aside('with "rostrum series import"', { inWindow: 'in Settings' });

function quoteProbe(name: string, symbol: string, exchange: string | null): Probe {
  const assetClass: AssetClass = exchange ? 'crypto' : 'stock';
  return {
    name,
    purpose: exchange ? 'Crypto prices' : 'Stock prices',
    async run({ markets }) {
      const quote = await markets.quote({ symbol, name: null, assetClass, currency: null }, exchange);
      if (quote) return { status: 'works', detail: `${symbol} is at ${formatPrice(quote.price)}.` };
      const mend = exchange
        ? advised(
            'It may be blocked where you are. Rostrum tries the next exchange by itself',
            aside('--exchange chooses one', { inWindow: 'the Exchange list chooses one' }),
          )
        : say`Check your connection and try again later, or ${USE_A_FILE}.`;
      return { status: 'fails', detail: `${name} gave no price for ${symbol}.`, mend };
    },
  };
}

function moodProbe(assetClass: AssetClass, purpose: string): Probe {
  const { name, service, fetch: fetchIndex } = MOOD_INDEXES[assetClass];
  return {
    name: service,
    purpose,
    async run({ web }) {
      const send: typeof fetch = (url, init) =>
        web.send({ name: service, rate: { requests: 1, perMs: 1000 } }, new Request(url).url, init);
      const fromMs = web.clock.now() - 7 * DAY_MS;
      const readings = await fetchIndex(send, fromMs, web.clock.now());
      const [latest] = readings
        .filter(({ knownAt }) => knownAt >= fromMs)
        .sort((a, b) => b.knownAt - a.knownAt);
      if (latest) return { status: 'works', detail: `The index is at ${Math.round(latest.value)}.` };
      const mend = say`Try again later, or import the series ${name} ${WHERE_TO_IMPORT}.`;
      return { status: 'fails', detail: `${service} gave no reading from the last week.`, mend };
    },
  };
}

export const MARKET_PROBES: Probe[] = [
  quoteProbe('Binance', 'BTC/USDT', 'binance'),
  quoteProbe('Kraken', 'BTC/USD', 'kraken'),
  quoteProbe('Coinbase', 'BTC/USD', 'coinbase'),
  quoteProbe('Upbit', 'BTC/KRW', 'upbit'),
  quoteProbe('Yahoo Finance', 'AAPL', null),
  moodProbe('stock', 'Fear & Greed for US stocks'),
  moodProbe('crypto', 'Fear & Greed for crypto'),
];
