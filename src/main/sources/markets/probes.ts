import { formatPrice } from '../../../shared/figures';
import type { AssetClass } from '../../../shared/market';
import type { Probe } from '../services';

function quoteProbe(name: string, symbol: string, exchange: string | null): Probe {
  const assetClass: AssetClass = exchange ? 'crypto' : 'stock';
  return {
    name,
    purpose: exchange ? 'Crypto prices' : 'Stock prices',
    async run({ markets }) {
      const quote = await markets.quote({ symbol, name: null, assetClass, currency: null }, exchange);
      if (quote) return { status: 'works', detail: `${symbol} is at ${formatPrice(quote.price)}.` };
      const mend = exchange
        ? 'It may be blocked where you are. Rostrum tries the next exchange by itself; --exchange chooses one.'
        : 'Check your connection and try again later, or debate a price file with --prices.';
      return { status: 'fails', detail: `${name} gave no price for ${symbol}.`, mend };
    },
  };
}

export const MARKET_PROBES: Probe[] = [
  quoteProbe('Binance', 'BTC/USDT', 'binance'),
  quoteProbe('Kraken', 'BTC/USD', 'kraken'),
  quoteProbe('Coinbase', 'BTC/USD', 'coinbase'),
  quoteProbe('Upbit', 'BTC/KRW', 'upbit'),
  quoteProbe('Yahoo Finance', 'AAPL', null),
];
