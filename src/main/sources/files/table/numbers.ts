import { Decimal } from '../../../../shared/decimal';
import type { FileHints } from '../../../../shared/requests';
import { plainText } from './cells';

export type DecimalMark = NonNullable<FileHints['decimal']>;

const CODES = 'USDT?|EUR|GB[PpX]|JPY|CHF|CAD|AUD|NZD|HKD|SGD|CNY|KRW|INR|BRL|SEK|NOK|DKK|PLN';
const CURRENCY = new RegExp(`(?:US|HK|NZ|CA|AU|[ACRS])?\\$|\\p{Sc}|Rs\\.?|원|円|zł|${CODES}`, 'u');
const PLAIN = /^(?:0|[1-9]\d*)(?:\.\d*[1-9])?$/;
/** How US brokers write nearly every amount. The groups leave out trailing zeros. */
const DOLLARS = /^(-?)\$?([1-9]\d*)(?:(\.\d*[1-9])0*|\.0+)?$/;
const PARTS = /^([+-]?) ?([\d.,](?:[\d.,'’ ]*\d)?)(?:e([+-]?\d{1,2}))? ?([kmb]?)(-?)$/i;
const SUFFIX_POWERS: Record<string, number> = { k: 3, m: 6, b: 9 };

/** Groups of three, or India's groups of two before the last three, with one kind of mark between them. */
function digitsPattern(decimal: string, groupMarks: string): RegExp {
  const grouped = groupMarks
    .split('')
    .map((mark) => `[1-9](?:\\d{0,2}(?:[${mark}]\\d{3})*|\\d?(?:[${mark}]\\d{2})+)[${mark}]\\d{3}`);
  return new RegExp(`^(\\d*|${grouped.join('|')})(?:[${decimal}](\\d+))?$`);
}

const DIGITS: Record<DecimalMark, RegExp> = {
  point: digitsPattern('.', ",'’ "),
  comma: digitsPattern(',', ".'’ "),
};

/** The currency sign or code in a cell, as written. */
export function currencySignIn(cell: string): string | null {
  return CURRENCY.exec(plainText(cell))?.[0] ?? null;
}

function withoutCurrency(text: string): string {
  const match = CURRENCY.exec(text);
  if (!match) return text;
  const [before, after] = [text.slice(0, match.index), text.slice(match.index + match[0].length)];
  return /\d/.test(before) && /\d/.test(after) ? text : before.trim() + after.trim();
}

/** Past any real number with its padding, and short of the 309 digits that a float takes for infinity. */
const LONGEST_NUMBER = 150;

/**
 * The cell's exact value as a plain decimal string (`-1234.5`), or null if it is not a number under this
 * decimal mark. Takes grouping, a currency sign, a price's `@`, an exponent, K/M/B, and brackets or a last minus for negatives.
 */
export function readNumber(cell: string, mark: DecimalMark): string | null {
  if (cell.length > LONGEST_NUMBER) return null;
  if (mark === 'point' && PLAIN.test(cell)) return cell;
  if (mark === 'point' && DOLLARS.test(cell)) return cell.replace(DOLLARS, '$1$2$3');
  const text = withoutCurrency(plainText(cell).replace(/^@ ?/, '')).replace(/^\((.*)\)$/, '-$1');
  const [, sign, digits, exponent = '0', suffix = '', lastMinus] = PARTS.exec(text) ?? [];
  if (digits === undefined || (sign && lastMinus)) return null;
  const [, whole, fraction = '0'] = DIGITS[mark].exec(digits) ?? [];
  if (whole === undefined) return null;
  const power = Number(exponent) + (SUFFIX_POWERS[suffix.toLowerCase()] ?? 0);
  const minus = sign === '-' || lastMinus ? '-' : '';
  return new Decimal(`${minus}0${whole.replaceAll(/\D/g, '')}.${fraction}e${power}`).toFixed();
}
