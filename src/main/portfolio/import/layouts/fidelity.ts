import { decodeHTML } from 'entities';
import { readDate } from '../../../sources/files/table/dates';
import { whyKindNotHandled } from '../instruments';
import { readHistory, type Vocabulary } from '../readers/history';
import { dateInTitle, readPositions } from '../readers/positions';
import type { Move } from '../readers/reorganisations';
import type { Collector } from '../record/collector';
import { defineLayout } from '../table/layout';
import { momentOf, type Line, type Moment } from '../table/line';
import { filledCells } from '../table/sheet';

const BROKER = 'Fidelity';

/** An action is a sentence that goes on to the security's name, so only its start counts. */
const VOCABULARY: Vocabulary = [
  [/^you bought +opening trans/i, 'buy-to-open'],
  [/^you bought +closing trans/i, 'buy-to-close'],
  [/^you sold +opening trans/i, 'sell-to-open'],
  [/^you sold +closing trans/i, 'sell-to-close'],
  [/^you sold +short sale/i, 'short'],
  [/^you bought +(short|to) cover/i, 'cover'],
  [/^you bought/i, 'buy'],
  [/^you sold/i, 'sell'],
  [/^reinvestment/i, 'reinvest'],
  [/^(distribution )?spin-?off/i, 'spin-off'],
  [/^reverse split/i, 'split'],
  [/^(merger|name change|tendered|redemption payout)/i, 'merger'],
  [/^(transfer|journaled|conversion shares)/i, 'transfer'],
  [/^in lieu of frx/i, 'cash-in-lieu'],
  [/^in lieu of/i, 'cash'],
  [/^share distribution$/, 'split'],
];

/** The money-market funds in which an account's cash waits. */
const CORE_FUND = /^(SPAXX|FDRXX|FZFXX|FCASH|CORE)$|\*\*$/;

function isCore(line: Line<'symbol' | 'name'>): boolean {
  return CORE_FUND.test(line.text('symbol')) || /^cash$/i.test(line.text('name'));
}

function accountReader(out: Collector): (line: Line<'account' | 'number'>) => string {
  return (line) => out.accounts.at(BROKER, `${line.text('account')} ${line.text('number')}`);
}

/** A split is a distribution in which shares arrive. */
function actionOf(line: Line<'action' | 'quantity'>): string {
  const isSplit = /^distribution (?!spin)/i.test(line.text('action')) && line.number('quantity')?.gt(0);
  return isSplit ? 'share distribution' : line.text('action');
}

const CODE_IN_ACTION =
  /^(?:reverse split|merger|name change|tendered|in lieu of).*\(([A-Z\d]{1,9})\) *\((?:Cash|Margin|Short)\)$/i;

/** The rows of a reorganisation often have no symbol, and the action ends with the code: `… (000000101) (Cash)`. */
function symbolOf(line: Line<'symbol' | 'action'>): string {
  return line.code('symbol') || (CODE_IN_ACTION.exec(line.text('action'))?.[1] ?? '');
}

/** The amount beside shares that arrive is their value, and no cash. */
function moveOf(line: Line<'action' | 'quantity' | 'amount'>): Pick<Move, 'partner' | 'cash' | 'value'> {
  const partner = /\b(?:R\/S|MER|N\/C) (?:FROM|TO) ([A-Z\d]+)/.exec(line.text('action'))?.[1];
  return { partner, ...(line.number('quantity')?.gt(0) && { cash: null, value: line.number('amount') }) };
}

/** A trade that was booked late gives its own date in the action. */
function tradeDate(line: Line<'date' | 'action'>): Moment {
  const stamp = readDate(/\bas of (\S+)/i.exec(line.text('action'))?.[1] ?? '', 'mdy');
  return stamp ? momentOf(stamp) : line.needMoment('date');
}

export const fidelityHistory = defineLayout({
  name: 'Fidelity history',
  broker: BROKER,
  columns: {
    date: 'run date',
    account: 'account',
    number: 'account number',
    action: 'action',
    symbol: 'symbol',
    name: 'description|security description',
    quantity: 'quantity',
    currency: 'currency',
    price: 'price',
    commission: 'commission',
    fee: 'fees',
    amount: 'amount',
  },
  required: ['date', 'action', 'symbol', 'quantity', 'amount'],
  numbers: ['quantity', 'price', 'commission', 'fee', 'amount'],
  dates: ['date'],
  dateOrder: 'mdy',
  read: ({ lines }, out) =>
    readHistory(lines, out, {
      vocabulary: VOCABULARY,
      account: accountReader(out),
      currency: (line) => /^[A-Z]{3}$/.exec(line.text('currency'))?.[0] ?? 'USD',
      action: actionOf,
      symbol: symbolOf,
      move: moveOf,
      parent: (line) => /\bFROM: ?\(([A-Z\d./]+) *\)/.exec(line.text('action'))?.[1] ?? null,
      when: tradeDate,
      isCash: isCore,
    }),
});

export const fidelityPositions = defineLayout({
  name: 'Fidelity positions',
  broker: BROKER,
  columns: {
    number: 'account number|account name/number',
    account: 'account name',
    symbol: 'symbol',
    name: 'description',
    quantity: 'quantity',
    price: 'last price',
    cost: 'cost basis total|cost basis',
    unitCost: 'average cost basis|cost basis per share',
  },
  required: ['number', 'symbol', 'quantity', 'price'],
  numbers: ['quantity', 'price', 'cost', 'unitCost'],
  dates: [],
  read: ({ lines, rows }, out) =>
    readPositions(lines, out, {
      account: accountReader(out),
      currency: () => 'USD',
      market: 'US',
      asOf: dateInTitle(
        rows.findLast(({ cells }) => cells.some((cell) => /^date downloaded/i.test(cell)))?.cells.join(' ') ??
          '',
      ),
      whyIrrelevant: (line) =>
        isCore(line) || /^pending activity/i.test(line.text('symbol')) ? 'It is cash.' : null,
    }),
});

/** Each account's number, and each kind of asset, stands on a line of its own above its rows. */
export const fidelityStatement = defineLayout({
  name: 'Fidelity statement',
  broker: BROKER,
  columns: {
    symbol: 'symbol/cusip',
    name: 'description',
    quantity: 'quantity',
    price: 'price',
    value: 'ending value',
    cost: 'cost basis',
  },
  required: ['symbol', 'quantity', 'value', 'cost'],
  numbers: ['quantity', 'price', 'cost'],
  dates: [],
  read({ lines, rows, top }, out) {
    const headings = new Map<number, { label: string; kind: string }>();
    let current = { label: '', kind: '' };
    for (const row of rows) {
      const [first = '', second] = filledCells(row);
      if (second === undefined && /^\w?\d{6,}$/.test(first)) {
        const named = top.find(({ cells }) => cells[1] === first)?.cells[0] ?? '';
        current = { label: `${named} ${first}`, kind: '' };
      } else if (second === undefined) current = { ...current, kind: first };
      headings.set(row.line, current);
    }
    const kindOf = ({ line }: { line: number }): string => headings.get(line)?.kind ?? '';
    readPositions(lines, out, {
      account: ({ line }) => out.accounts.at(BROKER, headings.get(line)?.label),
      currency: () => 'USD',
      market: 'US',
      symbol: (line) => line.text('symbol') || decodeHTML(line.text('name')),
      whyIrrelevant: (line) => (/^core account/i.test(kindOf(line)) || isCore(line) ? 'It is cash.' : null),
      whyNotHandled: (line) => whyKindNotHandled(kindOf(line)),
    });
  },
});
