import { bareSpelling, pairOf } from './symbols';

/** Vendors, venues and the words that exports put around a symbol. */
const NOISE = new RegExp(
  `^(${`yahoo yfinance finance nasdaq nyse nse bse bats investing stooq binance kraken coinbase bitstamp bybit upbit
  cryptodatadownload coinmarketcap tradingview metatrader\\d? mt[45] oanda fx historical historicaldata history data
  prices? quotes? equity stock chart export download copy of spot futures daily weekly monthly hourly ohlcv? 과거 데이터
  \\d+(m|min|h|d|w|mo)`
    .split(/\s+/)
    .join('|')})$`,
  'i',
);

/** A first guess at what a file holds, for the user to correct: `BTC/USDT` for `BINANCE_BTCUSDT, 1D.csv`. */
export function symbolFromFileName(name: string): string {
  const stem = name
    .replace(/^.*[/\\]/, '')
    .replace(/\.(csv|tsv|txt|dat)$/i, '')
    .replace(/ ?\(\d+\)$/, '')
    .replace(/\.\d+(m|h|d|w|mo)$/i, '');
  const all = stem.split(/[\s_,()]+|(?<!\b[A-Z]{2,4})-|-(?![A-C]\b)/).filter(Boolean);
  const words = all.filter((word) => !NOISE.test(word));

  const candidates = words.flatMap((word, at) => [`${word}-${words[at + 1]}`, word]);
  const pair = candidates.map((candidate) => pairOf(candidate)).find(Boolean);
  if (pair) return pair.isCrypto ? `${pair.base}/${pair.quote}` : `${pair.base}${pair.quote}=X`;

  const ticker = words.find((word) => /[A-Z]/.test(word) && !/[a-z]/.test(word));
  const guess = ticker ?? words.find((word) => /\p{L}/u.test(word)) ?? words[0] ?? all[0] ?? 'PRICES';
  return guess.toUpperCase().replace(/\.US$/, '').slice(0, 60);
}

/** Most exports don't label their prices, so a name that is just another ticker is the only sign of the wrong file. */
export function misnamedNotes(name: string, symbol: string): string[] {
  if (!/^[A-Z^][A-Z.-]{0,14}(\.\d+[a-z]+)?\.csv$/.test(name)) return [];
  const named = symbolFromFileName(name);
  if (NOISE.test(named) || bareSpelling(named) === bareSpelling(symbol)) return [];
  return [`The file is named for ${named}, not ${symbol}: check that it is the right file.`];
}
