import { badInput } from '../../../../shared/errors';
import type { Candle, Instrument } from '../../../../shared/market';
import type { Timeframe } from '../../../../shared/timeframe';
import { SATURDAY, SUNDAY, weekdayOf } from '../../../platform/days';
import { currencySignIn } from '../table/numbers';
import type { Row } from '../table/rows';
import type { ValueColumns } from './columns';
import type { PriceRequest } from './request';
import { shareOf } from './spacing';
import { isKnownCoin, pairOf } from './symbols';

function currencyOfEach(spellings: Record<string, string>): Map<string, string> {
  const entries = Object.entries(spellings);
  return new Map(entries.flatMap(([code, keys]) => keys.split(' ').map((key) => [key, code] as const)));
}

/** By Yahoo's suffix for the exchange. */
const BY_SUFFIX = currencyOfEach({
  AUD: 'AX',
  BRL: 'SA',
  CAD: 'TO V NE CN',
  CHF: 'SW',
  CNY: 'SS SZ',
  DKK: 'CO',
  EUR: 'DE F PA AS BR MI MC LS VI HE IR',
  GBp: 'L',
  HKD: 'HK',
  IDR: 'JK',
  INR: 'NS BO',
  JPY: 'T',
  KRW: 'KS KQ',
  MXN: 'MX',
  NOK: 'OL',
  NZD: 'NZ',
  PLN: 'WA',
  SEK: 'ST',
  SGD: 'SI',
  THB: 'BK',
  TRY: 'IS',
  TWD: 'TW TWO',
  USD: 'US',
});

const BY_SIGN = currencyOfEach({
  AUD: 'A$ AU$',
  BRL: 'R$',
  CAD: 'C$ CA$',
  EUR: '€',
  GBP: '£',
  GBp: 'GBX',
  HKD: 'HK$',
  INR: '₹',
  JPY: '円',
  KRW: '₩ 원',
  NZD: 'NZ$',
  PLN: 'zł',
  SGD: 'S$',
  TRY: '₺',
  USD: 'US$',
});

/** Each day of a seven-day week has 14% of the bars. Currencies trade for part of Sunday, but not on Saturday. */
function tradesOnWeekends(candles: readonly Candle[]): boolean {
  return [SATURDAY, SUNDAY].every((day) => shareOf(candles, ({ time }) => weekdayOf(time) === day) >= 0.08);
}

/** The currency that the file itself shows: a code, or a sign that several currencies share. */
function currencyInFile(rows: readonly Row[], columns: ValueColumns, name: string): string | null {
  const signs = rows.map(({ cells }) => {
    const stated = cells[columns.currency ?? -1] ?? '';
    return /^[A-Z]{2}[A-Zp]{1,3}$/.test(stated) ? stated : currencySignIn(cells[columns.close] ?? '');
  });
  const found = new Set(signs.filter((sign) => sign !== null).map((sign) => BY_SIGN.get(sign) ?? sign));
  if (found.size > 1) {
    throw badInput(
      `${name} has prices in several currencies (${[...found].join(', ')}): export them in one.`,
    );
  }
  return [...found][0] ?? BY_SIGN.get(columns.unit ?? '') ?? columns.unit;
}

export function inferInstrument(
  { candles, rows }: { candles: Candle[]; rows: Row[] },
  timeframe: Timeframe,
  columns: ValueColumns,
  { name, symbol, notes }: PriceRequest,
): Instrument {
  const ofExchange = BY_SUFFIX.get(/\.(\w+)$/.exec(symbol.toUpperCase())?.[1] ?? '');
  // The date of a weekly or monthly bar says nothing of the days that were traded.
  const isLongBar = timeframe === '1w' || timeframe === '1mo';
  const isAlwaysOpen = !ofExchange && (isLongBar ? isKnownCoin(symbol) : tradesOnWeekends(candles));
  const pair = pairOf(symbol, isAlwaysOpen);
  const ofSymbol = pair?.quote ?? ofExchange;
  const shown = currencyInFile(rows, columns, name);
  const ofFile = shown !== null && /^[A-Z]{2}[A-Zp]+$/.test(shown) ? shown : undefined;

  if (ofFile && ofSymbol && ofFile !== ofSymbol) {
    notes.push(`The file's prices are in ${ofFile}, although ${symbol} suggests ${ofSymbol}.`);
  } else if (!ofFile && ofSymbol === 'GBp') {
    notes.push('Prices are taken to be in pence, as most London prices are.');
  }
  return {
    symbol,
    name: null,
    assetClass: (pair?.isCrypto ?? isAlwaysOpen) ? 'crypto' : 'stock',
    currency: ofFile ?? ofSymbol ?? (shown === '$' ? 'USD' : null),
  };
}
