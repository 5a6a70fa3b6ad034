import { Decimal } from '../../../shared/decimal';
import { currencySignIn } from '../../sources/files/table/numbers';
import { plain } from './exact';

/** Not all of ISO 4217, in which MNT, SCR and others are also the names of coins. */
const FIAT = new Set(
  `AED ARS AUD BGN BRL CAD CHF CLP CNH CNY COP CZK DKK EUR GBP HKD HUF IDR ILS INR JPY KES KRW KZT MXN MYR
   NGN NOK NZD PEN PHP PLN RON RUB SAR SEK SGD THB TRY TWD UAH USD VND ZAR`.split(/\s+/),
);

export const PENCE = 'GBX';

const SPELLINGS = new Map(
  Object.entries({
    $: 'USD',
    US$: 'USD',
    A$: 'AUD',
    AU$: 'AUD',
    C$: 'CAD',
    CA$: 'CAD',
    HK$: 'HKD',
    NZ$: 'NZD',
    S$: 'SGD',
    R$: 'BRL',
    '£': 'GBP',
    '€': 'EUR',
    '₹': 'INR',
    '₩': 'KRW',
    '¥': 'JPY',
    Rs: 'INR',
    'Rs.': 'INR',
    zł: 'PLN',
    GBp: PENCE,
    p: PENCE,
    pence: PENCE,
  }),
);

export function isFiat(code: string): boolean {
  return FIAT.has(code);
}

/** The code for a sign or a code as written. */
export function currencyCode(text: string): string {
  return SPELLINGS.get(text) ?? text.toUpperCase();
}

/** The currency that an amount is written with: `£40`. */
export function currencyOfCell(cell: string): string | null {
  const sign = currencySignIn(cell);
  return sign === null ? null : currencyCode(sign);
}

/** The code of money that this is a sign or a code of, or null. */
export function moneyCode(text: string): string | null {
  const code = currencyCode(text);
  return isFiat(code) || code === PENCE ? code : null;
}

/** The currency that a heading ends or starts with: `Total (GBP)`, `Total EUR`, `Price $`, `USD amount`. */
export function currencyOfHeading(heading: string): string | null {
  const words = heading.split(/[\s_,()[\]]+|(?<=\p{Ll})(?=\p{Sc}$)/u).filter((word) => word !== '');
  return words.length > 1 ? (moneyCode(words.at(-1) ?? '') ?? moneyCode(words[0] ?? '')) : null;
}

const MONEY_FIELDS = new Set(['amount', 'fee', 'cost', 'price', 'cash', 'value', 'strike']);

export function inPounds<Item extends { currency: string | null }>(item: Item): Item {
  if (item.currency !== PENCE) return item;
  const pounds = Object.entries(item).flatMap(([field, value]) =>
    MONEY_FIELDS.has(field) && typeof value === 'string' ? [[field, plain(new Decimal(value).div(100))]] : [],
  );
  return { ...item, ...Object.fromEntries(pounds), currency: 'GBP' };
}
