import { isFiat } from '../../currencies';
import { contractOf, whyKindNotHandled } from '../../instruments';
import { BUY_AND_SELL, readHistory, type Vocabulary } from '../../readers/history';
import type { Collector } from '../../record/collector';
import { defineLayout, topText } from '../../table/layout';
import type { Line } from '../../table/line';
import { accountReader, AS_LISTED, BROKER, dataLines, marketOf, ROW_KIND, STATEMENT } from './statement';

/** The actions that `actionOf` gives, beside those that every history knows. */
export const TRADES: Vocabulary = [...BUY_AND_SELL, [/^reinvestment$/, 'reinvest']];

export const codesOf = (line: Line<'code'>): string[] => line.text('code').split(';');

const ENDINGS = [
  ['Ep', 'expired'],
  ['A', 'assigned'],
  ['Ex', 'exercised'],
  ['AEx', 'exercised'],
  ['MEx', 'exercised'],
] as const;

/** The sign gives the side. Among the codes, `O` opens a position and `C` closes one, and a trade may do both. */
export function actionOf(line: Line<'quantity' | 'symbol' | 'kind'>, codes: string[], word = ''): string {
  if (codes.includes('Ca')) return 'Cancelled';
  if (/futures|^fop$/i.test(line.text('kind'))) return 'Future';
  const side = word.toLowerCase() || (line.needNumber('quantity').lt(0) ? 'sell' : 'buy');
  if (side !== 'buy' && side !== 'sell') return word;
  const [opens, closes] = [codes.includes('O'), codes.includes('C')];
  if (contractOf(line.text('symbol'))) {
    const ending = ENDINGS.find(([code]) => codes.includes(code))?.[1];
    return ending ?? (opens === closes ? side : `${side} to ${opens ? 'open' : 'close'}`);
  }
  if (side === 'sell') return opens ? 'sell short' : side;
  if (closes && !opens) return 'buy to cover';
  return codes.includes('R') ? 'reinvestment' : side;
}

export const closesLong = (line: Line<'quantity'>, codes: string[]): boolean =>
  codes.includes('C') && line.needNumber('quantity').lt(0);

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
      vocabulary: TRADES,
      account: accountReader(section, out),
      ...AS_LISTED,
      security: (line) => ({ market: marketOf(line.code('currency')) }),
      action: (line) => actionOf(line, codesOf(line)),
      multiplier(line) {
        const [price, proceeds] = [line.number('price'), line.number('proceeds')];
        const each = price?.times(line.needNumber('quantity'));
        return each && !each.isZero() && proceeds?.abs().gte(1)
          ? proceeds.div(each).abs().toSignificantDigits(2)
          : null;
      },
      isCash: isForex,
      whyNotHandled: (line) => whyKindNotHandled(line.text('kind')),
      money(line) {
        // Both are signed as cash, so a rebate lowers the cost.
        const [proceeds, fee] = [line.number('proceeds'), line.number('fee')];
        return {
          price: line.number('price'),
          total: proceeds?.plus(fee ?? 0),
          fee: fee?.lt(0) ? fee : null,
          isLong: closesLong(line, codesOf(line)),
        };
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
      vocabulary: [...BUY_AND_SELL, [/^forex/i, 'ignore'], [/^payment in lieu/i, 'cash']],
      account: accountReader(section, out),
      currency: () => currency,
      security: () => ({}),
    });
  },
});
