import { Decimal } from '../../../shared/decimal';
import { plural } from '../../../shared/figures';
import type { Entry } from '../../../shared/portfolio/ledger';
import type { NoteOf } from '../../../shared/portfolio/notes';
import type { Mend } from '../../../shared/portfolio/mend';
import type { MarketData } from './market-data';
import { identified } from './mends';

export interface RateNeed {
  symbol: string;
  from: string;
  date: string;
}

/** An amount in the portfolio's currency, or null for want of a rate. */
export type Convert = (amount: string, from: string, date: string) => string | null;

const MONEY_FIELDS = ['amount', 'fee', 'cost', 'cash', 'value'];

/** The rate that the entry's money needs: of the trade's date, or of the purchase behind a transfer. */
export function rateNeedOf(entry: Entry, currency: string | null): RateNeed | null {
  const { symbol, currency: from } = entry;
  if (from === null || currency === null || from === currency) return null;
  if (entry.type === 'transfer-in') {
    return entry.cost !== null && entry.acquired ? { symbol, from, date: entry.acquired } : null;
  }
  const hasMoney = MONEY_FIELDS.some((field) => typeof Reflect.get(entry, field) === 'string');
  return hasMoney ? { symbol, from, date: entry.date } : null;
}

/** A typed rate comes before the market's. */
export async function converter(
  needs: RateNeed[],
  to: string | null,
  typed: NoteOf<'rate'>[],
  market: MarketData,
): Promise<Convert> {
  const rates = new Map(
    typed.filter((note) => note.to === to).map(({ from, date, rate }) => [`${from} ${date}`, rate]),
  );
  const lacking = needs.filter(({ from, date }) => !rates.has(`${from} ${date}`));
  if (to !== null && lacking.length > 0) {
    const wanted = [...Map.groupBy(lacking, ({ from }) => from)].map(([from, ofPair]) => ({
      from,
      to,
      dates: [...new Set(ofPair.map(({ date }) => date))],
    }));
    const found = await market.rates(wanted);
    for (const [index, { from }] of wanted.entries()) {
      for (const [date, rate] of Object.entries(found[index] ?? {})) rates.set(`${from} ${date}`, rate);
    }
  }
  return (amount, from, date) => {
    const rate = rates.get(`${from} ${date}`);
    return rate === undefined ? null : new Decimal(amount).times(rate).toDP(20).toFixed();
  };
}

/** Null for want of a rate. */
export function converted(
  entry: Entry,
  { from, date }: RateNeed,
  to: string,
  convert: Convert,
): Entry | null {
  const money = Object.entries(entry)
    .filter(([field, value]) => MONEY_FIELDS.includes(field) && typeof value === 'string')
    .map(([field, value]) => [field, convert(String(value), from, date)]);
  return money.some(([, value]) => value === null)
    ? null
    : { ...entry, ...Object.fromEntries(money), currency: to };
}

/** One for each symbol and currency, at its first day without a rate. */
export function rateMends(unmet: RateNeed[], to: string): Mend[] {
  return [...Map.groupBy(unmet, ({ symbol, from }) => `${from} ${symbol}`).values()].flatMap((needs) => {
    const [date, ...later] = [...new Set(needs.map((need) => need.date))].sort();
    if (!needs[0] || !date) return [];
    const { symbol, from } = needs[0];
    const more = later.length > 0 ? ` and ${plural(later.length, 'later day')}` : '';
    return {
      ...identified('no-rate', symbol, from, to, date, later.length),
      kind: 'no-rate',
      symbol,
      account: null,
      date,
      from,
      to,
      message: `${symbol} was traded in ${from}, and there is no rate from ${from} to ${to} for ${date}${more}: go online, or enter the rate.`,
    };
  });
}
