import type { Instrument } from '../../../shared/market';

/** How the forums name an asset. */
export interface Ticker {
  /** What follows the dollar sign in a post: `BRK.B`, `BTC`. */
  cashtag: string;
  /** On StockTwits and ApeWisdom, where a coin ends in `.X`: plain `ETH` is a fund. */
  listed: string;
  isCoin: boolean;
}

/** Null outside US listings and coins, where the same letters would name some other company. */
export function tickerOf({ symbol, assetClass, currency }: Instrument): Ticker | null {
  if (assetClass === 'crypto') {
    const coin = /^[A-Z0-9]{2,12}(?=[/-]|$)/.exec(symbol)?.[0];
    return coin ? { cashtag: coin, listed: `${coin}.X`, isCoin: true } : null;
  }
  if (!/^[A-Z]{1,5}(-[A-Z])?$/.test(symbol) || (currency ?? 'USD') !== 'USD') return null;
  const cashtag = symbol.replace('-', '.');
  return { cashtag, listed: cashtag, isCoin: false };
}
