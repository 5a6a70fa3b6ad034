import { isFiat } from '../../currencies';
import { whyKindNotHandled } from '../../instruments';
import { readHistory, type Vocabulary } from '../../readers/history';
import type { Collector } from '../../record/collector';
import { defineLayout, topText } from '../../table/layout';
import type { Line } from '../../table/line';
import { accountReader, AS_LISTED, BROKER, dataLines, marketOf, ROW_KIND, STATEMENT } from './statement';

export const SIDES: Vocabulary = [
  [/^buy$/i, 'buy'],
  [/^sell$/i, 'sell'],
];

export const sideBySign = (line: Line<'quantity'>): string =>
  line.needNumber('quantity').lt(0) ? 'sell' : 'buy';

export function isForex(line: Line<'symbol' | 'kind'>): boolean {
  const [base = '', quote = ''] = line.text('symbol').split('.');
  return /^(forex|cash)/i.test(line.text('kind')) || (isFiat(base) && isFiat(quote));
}

/** A trade is listed as an order, as its fills and as the lots that it closed. Keeps the first of `levels` that the file has. */
export function oneLevel<Field extends string>(
  lines: readonly Line<Field | 'level'>[],
  levels: RegExp[],
  out: Collector,
): Line<Field | 'level'>[] {
  const kept = levels.find((level) => lines.some((line) => level.test(line.text('level'))));
  const isRepeat = (level: string): boolean =>
    /^(order|trade|execution|closed_?lot|wash_?sale|\w+_summary)/i.test(level) && !kept?.test(level);
  return lines.filter((line) => {
    if (!isRepeat(line.text('level'))) return true;
    out.skip(line, 'irrelevant', 'It repeats a trade that another row gives.');
    return false;
  });
}

export const ibkrTrades = defineLayout({
  name: STATEMENT,
  broker: BROKER,
  columns: {
    ...ROW_KIND,
    level: 'datadiscriminator',
    kind: 'asset category',
    currency: 'currency',
    account: 'account',
    symbol: 'symbol',
    date: 'date/time',
    quantity: 'quantity',
    price: 't. price',
    proceeds: 'proceeds',
    fee: 'comm/fee',
    code: 'code',
  },
  required: ['row', 'level', 'symbol', 'date', 'quantity', 'price'],
  numbers: ['quantity', 'price', 'proceeds', 'fee'],
  dates: ['date'],
  read: (section, out) =>
    readHistory(oneLevel(dataLines(section, out), [/^order/i, /^trade/i], out), out, {
      vocabulary: [...SIDES, [/^reinvestment$/, 'reinvest']],
      account: accountReader(section, out),
      ...AS_LISTED,
      security: (line) => ({ market: marketOf(line.code('currency')) }),
      action(line) {
        const codes = line.text('code').split(';');
        if (codes.includes('Ca')) return 'Cancelled';
        return codes.includes('R') && sideBySign(line) === 'buy' ? 'reinvestment' : sideBySign(line);
      },
      isCash: isForex,
      whyNotHandled: (line) => whyKindNotHandled(line.text('kind')),
      money(line) {
        // Both are signed as cash, so a rebate lowers the cost.
        const [proceeds, fee] = [line.number('proceeds'), line.number('fee')];
        return { price: line.number('price'), total: proceeds?.plus(fee ?? 0), fee: fee?.lt(0) ? fee : null };
      },
    }),
});

/** Its amounts are in the account's base currency, whatever the price is in. */
export const ibkrTransactionHistory = defineLayout({
  name: STATEMENT,
  broker: BROKER,
  columns: {
    ...ROW_KIND,
    date: 'date',
    account: 'account',
    name: 'description',
    action: 'transaction type',
    symbol: 'symbol',
    quantity: 'quantity',
    fee: 'commission',
    amount: 'net amount',
  },
  required: ['row', 'date', 'action', 'symbol', 'quantity', 'amount'],
  numbers: ['quantity', 'fee', 'amount'],
  dates: ['date'],
  read(section, out) {
    const currency = /[A-Z]{3}$/.exec(topText(section, /Base Currency/))?.[0] ?? null;
    readHistory(dataLines(section, out), out, {
      vocabulary: [...SIDES, [/^forex/i, 'ignore'], [/^payment in lieu/i, 'cash']],
      account: accountReader(section, out),
      currency: () => currency,
      security: () => ({}),
      money: (line) => ({ total: line.number('amount'), fee: line.number('fee') }),
    });
  },
});
