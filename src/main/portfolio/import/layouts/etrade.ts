import { BONDS } from '../instruments';
import { readHistory, usualMoney, type Vocabulary } from '../readers/history';
import type { Collector } from '../record/collector';
import { defineLayout, topText, type Section } from '../table/layout';
import type { Line } from '../table/line';

const BROKER = 'E*Trade';

const VOCABULARY: Vocabulary = [
  [/^bought to open/i, 'buy-to-open'],
  [/^bought to close/i, 'buy-to-close'],
  [/^sold to open/i, 'sell-to-open'],
  [/^sold to close/i, 'sell-to-close'],
  [/^option expir/i, 'expired'],
  [/^option assign/i, 'assigned'],
  [/^option exercis/i, 'exercised'],
  [/^sold short/i, 'short'],
  [/^bought to cover/i, 'cover'],
  [/^(bought|buy)\W*$/i, 'buy'],
  [/^(sold|sell)\W*$/i, 'sell'],
  [/^(dividend )?reinvest/i, 'reinvest'],
  [/split/i, 'split'],
  [/^spin.?off/i, 'spin-off'],
  [/^(reorganization|merger|exchange (delivered|received))/i, 'merger'],
  [/transfer|^journal/i, 'transfer'],
  [/^(adjustment|misc|service fee)/i, 'cash'],
];

/** The bank that holds the account's cash. */
const SWEEP = /^(MSBNK|MSPBNA|#\d+)$/;

const COLUMNS = {
  date: 'activity/trade date',
  action: 'activity type',
  asset: 'security type',
  symbol: 'symbol',
  cusip: 'cusip',
  name: 'description',
  quantity: 'quantity',
  price: 'price',
  amount: 'amount',
  commission: 'commission',
  fee: 'fees',
};
type Field = keyof typeof COLUMNS;

/** E*Trade files reinvestments, splits and spin-offs under a few broad types, and says which only in the description. */
function actionOf(line: Line<Field>): string {
  const [type, description] = [line.text('action'), line.text('name')];
  const [quantity, amount] = [line.number('quantity'), line.number('amount')];
  const isPurchase = quantity?.gt(0) && amount?.lt(0);
  const isSale = quantity?.lt(0) && amount?.gt(0);
  if (/^sold/i.test(type)) return isPurchase ? 'cancel' : type;
  if (/^bought/i.test(type) && isSale) return 'cancel';
  const saysReinvested = /\bREINVEST(MENT|ED)?\b|\bREIN @/i.test(description);
  if (
    isPurchase
      ? saysReinvested || /dividend|capital gain/i.test(type)
      : saysReinvested && !quantity && amount?.lt(0)
  ) {
    return 'reinvestment';
  }
  // The exports of late 2024 have a 0 for every type.
  if (type === '0') {
    if (!line.number('price')?.gt(0)) return type;
    return isPurchase ? 'bought' : isSale ? 'sold' : type;
  }
  if (!/^(dividend|reorganization|adjustment|exchange)/i.test(type)) return type;
  const hasShares = quantity && !quantity.isZero();
  const said = hasShares ? /\bSPLIT\b|\bSPIN.?OFF/i : /CASH IN LIEU|RETURN OF CAP/i;
  return said.exec(description)?.[0] ?? type;
}

/** An option goes by its share's symbol, so one whose description is lost is known by costing a hundred times its price. */
function isOption(line: Line<Field>): boolean {
  if (!line.isEmpty('name')) return line.code('asset') === 'OPTN';
  const worth = line
    .number('price')
    ?.times(line.number('quantity') ?? 0)
    .abs();
  return (
    line.code('asset') === 'OPTN' || Boolean(worth?.gt(0) && line.number('amount')?.abs().gt(worth.times(50)))
  );
}

function read(section: Section<Field>, out: Collector): void {
  const title = topText(section, /^(for account|account activity for)/i);
  const account = out.accounts.at(
    BROKER,
    title.replace(/^(for account:?|account activity for)| from .*$/gi, ''),
  );
  readHistory(section.lines, out, {
    vocabulary: VOCABULARY,
    action: actionOf,
    account: () => account,
    symbol: (line) => line.code('symbol') || line.code('cusip'),
    currency: () => 'USD',
    asset: (line) => (isOption(line) ? 'option' : 'share'),
    isCash: (line) => line.code('asset') === 'MMF' || SWEEP.test(line.code('symbol')),
    whyNotHandled: (line) => (line.code('asset') === 'BOND' ? BONDS : null),
    money(line) {
      const { price, total, fee } = usualMoney(line);
      return {
        price: price?.isZero() ? null : price,
        total,
        fee,
        isLong: /^sold$/i.test(line.text('action')),
      };
    },
  });
}

const COMMON = {
  broker: BROKER,
  numbers: ['quantity', 'price', 'amount', 'commission', 'fee'],
  dates: ['date'],
  dateOrder: 'mdy',
  read,
} as const;

export const etradeActivity = defineLayout<Field>({
  ...COMMON,
  name: 'E*Trade activity',
  columns: COLUMNS,
  required: ['date', 'action', 'symbol', 'name', 'quantity', 'amount'],
});

/** The download from before E*Trade's accounts moved to Morgan Stanley. */
export const etradeTransactions = defineLayout<Field>({
  ...COMMON,
  name: 'E*Trade transactions',
  columns: { ...COLUMNS, date: 'transaction date', action: 'transaction type' },
  required: ['date', 'action', 'asset', 'symbol', 'name', 'quantity', 'price', 'amount', 'commission'],
});
