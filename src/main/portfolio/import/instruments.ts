import { Decimal } from '../../../shared/decimal';
import type { Contract } from '../../../shared/portfolio/ledger';
import { readDate } from '../../sources/files/table/dates';
import { plain } from './exact';
import { momentOf } from './table/line';

const ROOT = String.raw`[-+$.]?(?<root>[A-Z][A-Z./]{0,6}\d?)`;
const STRIKE = String.raw`\$?(?<strike>\d[\d,]*(?:\.\d+)?|\.\d+)`;
const RIGHT = '(?<right>CALL|PUT|C|P)';
const SLASHED = String.raw`(?<month>\d\d?)/(?<day>\d\d?)/(?<year>\d{4}|\d\d)`;
const WORDED = String.raw`(?<month>[A-Z]{3}) (?<day>\d\d?),? '?(?<year>\d{4}|\d\d)`;

/** Each is matched against capitals with single spaces. */
const CONTRACTS = [
  // The clearing house's `XYZ 260116P00018000`, whose strike is in thousandths, and Fidelity's `-XYZ260116P18`.
  String.raw`^${ROOT} ?(?<year>\d\d)(?<month>\d\d)(?<day>\d\d) ?${RIGHT} ?(?:(?<mills>\d{8})|${STRIKE})$`,
  // Schwab's `XYZ 01/16/2026 18.00 P`.
  `^${ROOT} ${SLASHED} ${STRIKE} ${RIGHT}$`,
  // Interactive Brokers' `XYZ 16JAN26 18 P`.
  String.raw`^${ROOT} (?<day>\d\d) ?(?<month>[A-Z]{3}) ?(?<year>\d\d) ${STRIKE} ${RIGHT}$`,
  // E*Trade's `XYZ Jan 16 '26 $18 Put` and `PUT  XYZ   01/16/26    18.000`.
  `^${ROOT} ${WORDED} ${STRIKE} ${RIGHT}$`,
  String.raw`^(?<right>CALL|PUT) ${ROOT} ${SLASHED} ${STRIKE}(?: |$)`,
  // Robinhood's `XYZ 1/16/2026 Put $18.00`, which may follow other words.
  String.raw`(?:^| )${ROOT} ${SLASHED} (?<right>CALL|PUT) ${STRIKE}(?: |$)`,
  // Fidelity's `PUT (XYZ) XYZ CORP JAN 16 26 $18 (100 SHS)`.
  String.raw`(?:^| )(?<right>CALL|PUT) \(${ROOT}\) .{0,80}?${WORDED} ${STRIKE}(?: |$)`,
].map((pattern) => new RegExp(pattern));

/** Spares nearly all shares the patterns above. */
const MAY_BE_CONTRACT = /\d\s*[CP](\s*[\d.]|$)|\b(call|put)\b/i;
/** The name of an option that may give too little to know the contract. */
const OPTION_NAME = /^(CALL|PUT) .*\d|\d\/\d{4} (Call|Put) \$/;
const BOND_NAME =
  /\bTREAS(URY)? (BILL|NOTE|NTS|BOND|BD)|\bT-BILL|\b(CPN|DUE|MTD)\b|\d% ?\d\d\b|\d%.*\d\d?\/\d\d?\/\d\d/i;
/** That of a foreign company starts with a letter. */
const CUSIP = /^[A-Z\d]\d\d[A-Z\d]{5}\d$/;
const ISIN = /^[A-Z]{2}[A-Z\d]{9}\d$/;

export const BONDS = 'Bonds are not handled.';
const OPTIONS = 'Options count only through their trades, and only where the contract is spelt out.';

/** Coins that a table can name without saying that they are coins. */
const COINS = new Set(
  'BTC ETH XRP SOL ADA DOGE DOT LTC BCH BNB AVAX SHIB XLM XMR MATIC USDT USDC DAI'.split(' '),
);
const COIN_PAIR = /^[A-Z\d]{2,10}[-/](USD[TC]?|EUR|GBP|INR)$/;

function contractIn(text: string): Contract | null {
  if (!MAY_BE_CONTRACT.test(text)) return null;
  const tidy = text.toUpperCase().replaceAll(/\s+/g, ' ').trim();
  const found = CONTRACTS.find((pattern) => pattern.test(tidy))?.exec(tidy)?.groups;
  if (!found) return null;
  const { root = '', year = '', month = '', day, right = '', strike = '', mills } = found;
  const between = /\d/.test(month) ? '/' : ' ';
  const stamp = readDate([month, day, year.padStart(4, '20')].join(between), 'mdy');
  return (
    stamp && {
      symbol: root,
      right: right.startsWith('C') ? 'call' : 'put',
      strike: plain(mills ? new Decimal(mills).div(1000) : new Decimal(strike.replaceAll(',', ''))),
      expiry: momentOf(stamp).date,
    }
  );
}

/** The option that a symbol, or else a description, spells out. Its `symbol` is the underlying's. */
export function contractOf(symbol: string, name = ''): Contract | null {
  return contractIn(symbol) ?? contractIn(name);
}

export const isCusip = (symbol: string): boolean => CUSIP.test(symbol);

/** Words with which the names of unrelated companies and funds begin. */
const COMMON_WORDS = new Set(
  'THE AMERICAN FIRST GENERAL GLOBAL INTERNATIONAL NATIONAL NEW UNITED US ISHARES VANGUARD SPDR SCHWAB FIDELITY INVESCO PROSHARES DIREXION'.split(
    ' ',
  ),
);

/** The first word that tells a company from others. Brokers cut names short, and add the event to them. */
export function keyWordOf(name = ''): string | undefined {
  return name
    .toUpperCase()
    .match(/[A-Z\d]{2,}/g)
    ?.find((word) => !COMMON_WORDS.has(word));
}

/** Why the instrument is not handled; null for a share or a fund. Ask `contractOf` first where options are read. A bond has no ticker, though a bond fund has. */
export function whyNotHandled(symbol: string, name = ''): string | null {
  const hasTicker = symbol !== '' && !CUSIP.test(symbol);
  if (contractOf(symbol, name) || OPTION_NAME.test(name)) return OPTIONS;
  return !hasTicker && BOND_NAME.test(name) ? BONDS : null;
}

/** The same, from a column that gives the kind of instrument. */
export function whyKindNotHandled(kind: string): string | null {
  if (/\b(etf|fund)s?\b/i.test(kind)) return null;
  if (/option|warrant|^(opt|fop|war)$/i.test(kind)) return OPTIONS;
  if (/bond|bill|gilt|fixed income/i.test(kind)) return BONDS;
  return /future|cfd|^fut$/i.test(kind) ? 'Futures and CFDs are not handled.' : null;
}

export const isIsin = (text: string): boolean => ISIN.test(text);

export function isinOrNull(text: string): string | null {
  return isIsin(text) ? text : null;
}

/** `kind` is the table's own word for it, and may be empty. */
export function assetOf(symbol: string, kind: string): 'share' | 'crypto' {
  if (/share|stock|equit|fund|etf/i.test(kind)) return 'share';
  return /crypto|coin|token/i.test(kind) || COINS.has(symbol) || COIN_PAIR.test(symbol) ? 'crypto' : 'share';
}
