import { BONDS } from '../instruments';
import { readHistory, type Vocabulary } from '../readers/history';
import { readPositions } from '../readers/positions';
import { RowProblem } from '../record/source';
import { defineLayout, type Layout } from '../table/layout';
import type { Line } from '../table/line';

/** The cells that a transaction or a position is laid out in, under OFX's own names for messages. */
export const OFX_COLUMNS = {
  date: 'DTTRADE',
  action: 'transaction',
  symbol: 'TICKER',
  quantity: 'UNITS',
  price: 'UNITPRICE',
  amount: 'TOTAL',
  fee: 'FEES',
  currency: 'CURSYM',
  multiplier: 'SHPERCTRCT',
  name: 'SECNAME',
  isin: 'ISIN',
  kind: 'security',
  memo: 'MEMO',
  id: 'FITID',
};
export type OfxField = keyof typeof OFX_COLUMNS;
type OfxLine = Line<OfxField>;

export const OFX_NUMBERS = ['quantity', 'price', 'amount', 'fee', 'multiplier'] as const;

/** An action is the transaction's tag, its subtype if it has one, and its memo. */
const VOCABULARY: Vocabulary = [
  [/^(REVERSED|JRNLSEC|JRNLFUND|INVBANKTRAN|INVEXPENSE|MARGININTEREST)/, 'ignore'],
  [/^BUYOPT BUYTOOPEN/, 'buy-to-open'],
  [/^BUYOPT BUYTOCLOSE/, 'buy-to-close'],
  [/^SELLOPT SELLTOOPEN/, 'sell-to-open'],
  [/^SELLOPT SELLTOCLOSE/, 'sell-to-close'],
  [/^CLOSUREOPT EXPIRE/, 'expired'],
  [/^CLOSUREOPT ASSIGN/, 'assigned'],
  [/^CLOSUREOPT EXERCISE/, 'exercised'],
  [/^BUY\w+ BUYTOCOVER/, 'cover'],
  [/^SELL\w+ SELLSHORT/, 'short'],
  [/^REINVEST|^BUY.*\breinvest/i, 'reinvest'],
  [/^BUY/, 'buy'],
  [/^SELL/, 'sell'],
  [/^RETOFCAP|^INCOME.*return of cap/i, 'return-of-capital'],
  [/^FRACCASH|^INCOME.*\bin lieu of (fr|a fr)|^INCOME.*cash.in.lieu(?! of div)/i, 'cash-in-lieu'],
  [/^INCOME/, 'ignore'],
  [/^SPLIT|^TRANSFER.*\b(split|r\/s)\b/i, 'split'],
  [/^TRANSFER IN.*\bspin.?off/i, 'spin-off'],
  [/^TRANSFER.*\b(merger|(name|symbol|cusip) change|reorg|share class conversion)/i, 'merger'],
  [/^TRANSFER/, 'transfer'],
];

/** A money market fund's price never moves, and brokers sweep cash through one every day. */
const isMoneyFund = (line: OfxLine): boolean => /^[A-Z]{3}XX$/.test(line.code('symbol'));
const whyNotHandled = (line: OfxLine): string | null => (line.text('kind') === 'DEBT' ? BONDS : null);

interface OfxAccount {
  broker: string;
  label: string;
  currency: string;
  asOf: string | null;
}

/** The layouts of one account's transactions and of its positions. */
export function ofxLayouts({ broker, label, currency, asOf }: OfxAccount): [Layout, Layout] {
  const market = currency === 'USD' ? 'US' : null;
  const common = { name: 'OFX statement', broker, columns: OFX_COLUMNS, required: [], numbers: OFX_NUMBERS };
  const currencyOf = (line: OfxLine): string | null => line.code('currency') || currency || null;
  const transactions = defineLayout({
    ...common,
    dates: ['date'],
    read: ({ lines }, out) =>
      readHistory(lines, out, {
        vocabulary: VOCABULARY,
        action: (line) => `${line.text('action')} ${line.text('memo')}`.trim(),
        account: () => out.accounts.at(broker, label),
        currency: currencyOf,
        asset: (line) => (line.text('kind') === 'OPT' ? 'option' : 'share'),
        multiplier: (line) => line.number('multiplier'),
        security: (line) => ({
          isin: line.text('isin'),
          market: currencyOf(line) === currency ? market : null,
        }),
        isCash: isMoneyFund,
        whyNotHandled,
        money(line) {
          const [action, price, total] = [line.text('action'), line.number('price'), line.number('amount')];
          if (action.startsWith('SELL') && total?.lt(0) && line.needNumber('quantity').gt(0)) {
            throw new RowProblem('It is a sale that brings shares back, which may be a cancellation.');
          }
          // A trade for nothing is how some brokers bring in shares whose cost they don't know.
          const isFree = !price?.gt(0) && total?.isZero() && /^(BUY|REINVEST)(?!OPT)/.test(action);
          if (isFree) return {};
          return {
            price,
            total: total?.isZero() && price?.gt(0) ? null : total,
            fee: line.number('fee'),
            isLong: action.endsWith(' SELL'),
          };
        },
      }),
  });
  const positions = defineLayout({
    ...common,
    dates: [],
    read: ({ lines }, out) =>
      readPositions(lines, out, {
        account: () => out.accounts.at(broker, label),
        currency: currencyOf,
        market,
        asOf,
        whyIrrelevant: (line) => (isMoneyFund(line) ? 'It is cash.' : null),
        whyNotHandled: (line) =>
          line.text('kind') === 'OPT' ? 'Options are read only from transactions.' : whyNotHandled(line),
      }),
  });
  return [transactions, positions];
}
