/** `XYZ 01/16/2026 18.00 P`, `XYZ 16JAN26 18 P`, and the clearing house's `XYZ260116P18`. */
const OPTION = /\d\d\/\d{4} [\d.]+ [CP]$| \d\d[A-Z]{3}\d\d [\d.]+ [CP]$|^-?[A-Z]{1,6}\d? *\d{6}[CP][\d.]+$/;
const OPTION_NAME = /^(CALL|PUT) .*\d|\d\/\d{4} (Call|Put) \$/;
const BOND_NAME =
  /\bTREAS(URY)? (BILL|NOTE|NTS|BOND|BD)|\bT-BILL|\b(CPN|DUE|MTD)\b|\d% ?\d\d\b|\d%.*\d\d?\/\d\d?\/\d\d/i;
const CUSIP = /^\d{3}[A-Z\d]{5}\d$/;
const ISIN = /^[A-Z]{2}[A-Z\d]{9}\d$/;

/** Coins that a table can name without saying that they are coins. */
const COINS = new Set(
  'BTC ETH XRP SOL ADA DOGE DOT LTC BCH BNB AVAX SHIB XLM XMR MATIC USDT USDC DAI'.split(' '),
);
const COIN_PAIR = /^[A-Z\d]{2,10}[-/](USD[TC]?|EUR|GBP|INR)$/;

/** Why the instrument is not handled; null for a share or a fund. A bond has no ticker, though a bond fund has. */
export function whyNotHandled(symbol: string, name = ''): string | null {
  const hasTicker = symbol !== '' && !CUSIP.test(symbol);
  if (OPTION.test(symbol) || OPTION_NAME.test(name)) return 'Options are not handled.';
  return !hasTicker && BOND_NAME.test(name) ? 'Bonds are not handled.' : null;
}

/** The same, from a column that gives the kind of instrument. */
export function whyKindNotHandled(kind: string): string | null {
  if (/\b(etf|fund)s?\b/i.test(kind)) return null;
  if (/option|warrant|^(opt|fop|war)$/i.test(kind)) return 'Options are not handled.';
  if (/bond|bill|gilt|fixed income/i.test(kind)) return 'Bonds are not handled.';
  return /future|cfd|^fut$/i.test(kind) ? 'Futures and CFDs are not handled.' : null;
}

export function isinOrNull(text: string): string | null {
  return ISIN.test(text) ? text : null;
}

/** `kind` is the table's own word for it, and may be empty. */
export function assetOf(symbol: string, kind: string): 'share' | 'crypto' {
  if (/share|stock|equit|fund|etf/i.test(kind)) return 'share';
  return /crypto|coin|token/i.test(kind) || COINS.has(symbol) || COIN_PAIR.test(symbol) ? 'crypto' : 'share';
}
