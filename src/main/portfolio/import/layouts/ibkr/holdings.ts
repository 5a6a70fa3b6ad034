import { whyKindNotHandled } from '../../instruments';
import { readHistory } from '../../readers/history';
import { dateInTitle, readPositions } from '../../readers/positions';
import { defineLayout, topText } from '../../table/layout';
import { accountReader, AS_LISTED, BROKER, companyIn, dataLines, ROW_KIND, STATEMENT } from './statement';

const COMMON = { ...ROW_KIND, kind: 'asset category', currency: 'currency', account: 'account' };

export const ibkrOpenPositions = defineLayout({
  name: STATEMENT,
  broker: BROKER,
  columns: {
    ...COMMON,
    level: 'datadiscriminator',
    symbol: 'symbol',
    quantity: 'quantity',
    cost: 'cost basis',
    price: 'close price',
  },
  required: ['row', 'level', 'symbol', 'quantity', 'cost', 'price'],
  numbers: ['quantity', 'cost', 'price'],
  dates: [],
  read: (section, out) =>
    readPositions(dataLines(section, out), out, {
      account: accountReader(section, out),
      ...AS_LISTED,
      market: null,
      asOf: dateInTitle(topText(section, /^Statement Data Period/)),
      whyIrrelevant: (line) => (line.text('level') === 'Lot' ? 'It is part of the position above it.' : null),
      whyNotHandled: (line) => whyKindNotHandled(line.text('kind')),
    }),
});

export const ibkrTransfers = defineLayout({
  name: STATEMENT,
  broker: BROKER,
  columns: { ...COMMON, symbol: 'symbol', date: 'date', action: 'direction', quantity: 'qty' },
  required: ['row', 'symbol', 'date', 'action', 'quantity'],
  numbers: ['quantity'],
  dates: ['date'],
  read: (section, out) =>
    readHistory(dataLines(section, out), out, {
      vocabulary: [[/^(in|out)$/i, 'transfer']],
      account: accountReader(section, out),
      ...AS_LISTED,
      security: () => ({}),
      quantity: (line) =>
        line
          .number('quantity')
          ?.abs()
          .times(/^out/i.test(line.text('action')) ? -1 : 1) ?? null,
      whyNotHandled: (line) => whyKindNotHandled(line.text('kind')),
    }),
});

/** A description starts with the company, and ends with the security that the row moves: `XYZ(US…) Split 4 for 1 (XYZ, XYZ INC, US…)`. */
const MOVED = /\((?:\d{14})?([^(),]+?)(?:\.OLD)?, ([^()]*(?:\([^()]*\)[^()]*)*)\)$/;

export const ibkrCorporateActions = defineLayout({
  name: STATEMENT,
  broker: BROKER,
  columns: {
    ...COMMON,
    reported: 'report date',
    date: 'date/time',
    action: 'description',
    quantity: 'quantity',
    proceeds: 'proceeds',
    value: 'value',
  },
  required: ['row', 'reported', 'date', 'action', 'quantity'],
  numbers: ['quantity', 'proceeds', 'value'],
  dates: ['date'],
  read(section, out) {
    const lines = dataLines(section, out).filter((line) => {
      const isLot = /^closed ?lot/i.test(line.text('reported'));
      if (isLot) out.skip(line, 'irrelevant', 'It is a lot that the row above it closed.');
      return !isLot;
    });
    readHistory(lines, out, {
      vocabulary: [
        [/\) (split|stock dividend)/i, 'split'],
        [/\) spinoff/i, 'spin-off'],
        [/\) (merged ?\(|cash and stock merger|tendered to|cusip\/isin change)/i, 'merger'],
      ],
      account: accountReader(section, out),
      currency: AS_LISTED.currency,
      security: () => ({}),
      symbol: (line) => MOVED.exec(line.text('action'))?.[1] ?? '',
      parent: (line) => companyIn(line.text('action')),
      move: (line) => ({
        event: line.text('action').replace(MOVED, '').replace('.OLD', ''),
        value: line.number('value'),
      }),
      whyNotHandled: (line) => whyKindNotHandled(line.text('kind')),
      money: (line) => ({ total: line.number('proceeds') }),
    });
  },
});
