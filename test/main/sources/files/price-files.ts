import { readPriceFile } from '../../../../src/main/sources/files/price-file';
import { RostrumError } from '../../../../src/shared/errors';

export const NOW = Date.parse('2026-12-01');
export const HEADER = 'date,open,high,low,close,volume';

export const endOf = (date) => Date.parse(`${date}T23:59:59.999Z`);
export const iso = (timeMs) => new Date(timeMs).toISOString();
export const datesOf = (history) => history.candles.map((candle) => iso(candle.time).slice(0, 10));

/** Reads bytes, a text, or an array of lines. */
export function read(content, options = {}) {
  const bytes = content instanceof Uint8Array ? content : Buffer.from([content].flat().join('\n'));
  return readPriceFile(bytes, { name: 'prices.csv', symbol: 'XYZ', nowMs: NOW, ...options });
}

/** The message of the `bad-input` error that the action must throw. */
export function refusalOf(action) {
  try {
    action();
  } catch (error) {
    if (error instanceof RostrumError && error.kind === 'bad-input') return error.message;
    throw error;
  }
  throw new Error('The input was not refused.');
}

export const refusal = (content, options = {}) => refusalOf(() => read(content, options));

/** A file with the same prices on each of these dates. */
export const onDates = (...dates) => [HEADER, ...dates.map((date) => `${date},10,12,9,11,100`)];

const fromIso = (pattern) => (time) => iso(time).replace(/^(\d\d(\d\d))-(\d\d)-(\d\d).*/, pattern);

export const DATE_STYLES = {
  iso: fromIso('$1-$3-$4'),
  dayFirst: fromIso('$4/$3/$1'),
  monthFirst: fromIso('$3/$4/$1'),
  shortYear: fromIso('$4.$3.$2'),
  compact: fromIso('$1$3$4'),
  korean: fromIso('$1년 $3월 $4일'),
  tokyoMidnight: fromIso('$1-$3-$4 00:00:00+09:00'),
  monthName: (time) => new Date(time).toUTCString().slice(5, 16),
  epoch: (time) => String(time / 1000),
  excel: (time) => String(time / 86_400_000 + 25_569),
};

const inLocale = (locale) => {
  const format = new Intl.NumberFormat(locale, { minimumFractionDigits: 4, maximumFractionDigits: 12 });
  return (value) => format.format(value);
};

export const NUMBER_STYLES = {
  plain: String,
  exponent: (value) => value.toExponential(),
  ...Object.fromEntries(['en-US', 'en-IN', 'de-DE', 'de-CH', 'fr-FR'].map((name) => [name, inLocale(name)])),
};

/** One line for each candle, as a vendor with these habits would write it. */
export function linesOf(candles, { date = 'iso', number = 'plain', separator = ',' } = {}) {
  const quote = (cell) => (cell.includes(separator) ? `"${cell}"` : cell);
  return candles.map(({ time, open, high, low, close, volume }) =>
    [
      DATE_STYLES[date](time),
      ...[open, high, low, close, volume].map((value) => NUMBER_STYLES[number](value)),
    ]
      .map(quote)
      .join(separator),
  );
}
