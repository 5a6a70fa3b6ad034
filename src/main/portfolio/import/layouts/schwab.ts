import { readDate } from '../../../sources/files/table/dates';
import { whyKindNotHandled } from '../instruments';
import { readHistory, type Vocabulary } from '../readers/history';
import { dateInTitle, readPositions } from '../readers/positions';
import type { Collector } from '../record/collector';
import { defineLayout, topText, type Section } from '../table/layout';
import { momentOf, type Line, type Moment } from '../table/line';

const BROKER = 'Schwab';
const VOCABULARY: Vocabulary = [
  [/^exchange or exercise/i, 'exercised'],
  [/^buy$/i, 'buy'],
  [/^sell$/i, 'sell'],
  [/^reinvest shares/i, 'reinvest'],
  [/^reinvestment adj/i, 'cancel'],
  [/^(stock split|reverse split|stock div|options frwd split)/i, 'split'],
  [/^(stock merger|cash merger|cash\/stock merger|name change|conversion|mandatory reorg)/i, 'merger'],
  [/^(final cash liquid|full redemption)/i, 'merger'],
  [/^cash liquidation/i, 'return-of-capital'],
  [/^spin-?off/i, 'spin-off'],
  [/^(security transfer|journal|internal transfer|stock plan activity)/i, 'transfer'],
];

/** History from TD Ameritrade has each corporate action as a journal, and says in the description what it was. */
const AMERITRADE = [
  [/REVERSE SPLIT/, 'Reverse Split'],
  [/STOCK SPLIT/, 'Stock Split'],
  [/SPIN.?OFF/, 'Spin-off'],
  [/MANDATORY - (EXCHANGE|NAME CHANGE|MERGER)/, 'Stock Merger'],
] as const;

function actionOf(line: Line<'action' | 'name' | 'quantity'>): string {
  const [action, name] = [line.text('action'), line.text('name')];
  if (!/^journaled shares/i.test(action) || !name.startsWith('TDA TRAN') || line.isEmpty('quantity'))
    return action;
  return AMERITRADE.find(([words]) => words.test(name))?.[1] ?? action;
}

/** Ameritrade's cash in lieu has its symbol only in the description, and new shares may first be `when issued`. */
function symbolOf(line: Line<'symbol' | 'action' | 'name'>): string {
  if (!line.isEmpty('symbol') || !/^cash in lieu/i.test(line.text('action')))
    return line.code('symbol').replace(/\/WI$/, '');
  return /^TDA TRAN.*\(([A-Z\d./]+)\)$/.exec(line.text('name'))?.[1] ?? '';
}

/** A split is `as of` the last day at the old price, whose trades must come before it. */
function whenOf(line: Line<'date' | 'action'>): Moment {
  const isSplit = /^stock split/i.test(line.text('action'));
  const stamp = isSplit && readDate(/^(\S+) as of/.exec(line.text('date'))?.[1] ?? '', 'mdy');
  return stamp ? momentOf(stamp) : line.needMoment('date');
}

/** From a title such as `Positions for account Roth IRA ...321 as of …`, or an account's own line above its table. */
function accountOf({ title }: Section<string>, out: Collector): string {
  const label =
    /\bfor (?:account )?(.*?)(?: as of|$)/.exec(title)?.[1] ?? /^.*(\.\.\.|XX-?)\d+$/.exec(title)?.[0];
  return out.accounts.at(BROKER, label);
}

const asOf = (section: Section<string>): string | null => dateInTitle(topText(section, / as of /));

export const schwabTransactions = defineLayout({
  name: 'Schwab transactions',
  broker: BROKER,
  columns: {
    date: 'date',
    action: 'action',
    symbol: 'symbol',
    name: 'description',
    quantity: 'quantity',
    price: 'price',
    fee: 'fees & comm',
    amount: 'amount',
  },
  required: ['date', 'action', 'symbol', 'quantity', 'fee', 'amount'],
  numbers: ['quantity', 'price', 'fee', 'amount'],
  dates: ['date'],
  dateOrder: 'mdy',
  read(section, out) {
    const account = accountOf(section, out);
    readHistory(section.lines, out, {
      vocabulary: VOCABULARY,
      action: actionOf,
      symbol: symbolOf,
      when: whenOf,
      // Ameritrade's description is the event's, and would make namesakes of unrelated companies.
      security: (line) => ({ market: 'US', ...(line.text('name').startsWith('TDA TRAN') && { name: '' }) }),
      account: () => account,
      currency: () => 'USD',
    });
  },
});

export const schwabPositions = defineLayout({
  name: 'Schwab positions',
  broker: BROKER,
  columns: {
    symbol: 'symbol',
    name: 'description',
    quantity: 'quantity|qty',
    price: 'price',
    value: 'market value|mkt val',
    cost: 'cost basis',
    kind: 'security type|asset type',
  },
  required: ['symbol', 'name', 'quantity', 'value', 'cost'],
  numbers: ['quantity', 'price', 'value', 'cost'],
  dates: [],
  read(section, out) {
    const account = accountOf(section, out);
    readPositions(section.lines, out, {
      account: () => account,
      currency: () => 'USD',
      market: 'US',
      asOf: asOf(section),
      whyIrrelevant: (line) =>
        /^(cash &|futures cash)|\btotal$/i.test(line.text('symbol')) ? 'Cash or a total.' : null,
      whyNotHandled: (line) => whyKindNotHandled(line.text('kind')),
    });
  },
});

export const schwabLots = defineLayout({
  name: 'Schwab lots',
  broker: BROKER,
  columns: {
    symbol: 'symbol',
    acquired: 'open date',
    quantity: 'quantity',
    price: 'price',
    unitCost: 'cost/share',
    cost: 'cost basis',
  },
  required: ['acquired', 'quantity', 'unitCost', 'cost'],
  numbers: ['quantity', 'price', 'unitCost', 'cost'],
  dates: ['acquired'],
  dateOrder: 'mdy',
  read(section, out) {
    const account = accountOf(section, out);
    const titled = (
      / Lot Details/i.test(section.title) ? section.title : topText(section, / Lot Details/i)
    ).split(/ +Lot Details/i)[0];
    readPositions(section.lines, out, {
      account: () => account,
      currency: () => 'USD',
      market: 'US',
      asOf: asOf(section),
      symbol: (line) => line.text('symbol') || (titled ?? ''),
    });
  },
});
