import { isAlsoStock } from '../markets/coins';
import { guessSymbol, pairOf, tidy } from '../markets/spelling';

/**
 * The one spelling that documents are kept under: `brk.b` is BRK-B, and all of a coin's pairs share BTC/USDT. A ticker
 * that is also a coin's means the stock, and a price file's symbol may be any text.
 */
export function librarySymbol(typed: string): string {
  const text = tidy(typed);
  const spelling = isAlsoStock(text) ? null : guessSymbol(text);
  return spelling?.kind === 'pair' ? pairOf(spelling.base, 'USDT').symbol : (spelling?.symbol ?? text);
}
