import { sumOfSizes } from '../exact';
import { BONDS } from '../instruments';
import { BUY_AND_SELL, readHistory } from '../readers/history';
import { dateInTitle, readPositions } from '../readers/positions';
import { defineLayout, topText } from '../table/layout';

const BROKER = 'Zerodha';
const DERIVATIVES = /^(FO|F&O|NFO|BFO|CDS?|COM|MCX)$/i;
/** The exchange's series for gold bonds, government securities, treasury bills and debentures. */
const DEBT_SERIES = /^(GB|GS|SG|TB|N[\dA-Z])$/;

export const zerodhaTradebook = defineLayout({
  name: 'Zerodha tradebook',
  broker: BROKER,
  columns: {
    symbol: 'symbol|tradingsymbol',
    isin: 'isin',
    date: 'trade date',
    segment: 'segment',
    series: 'series',
    action: 'trade type',
    quantity: 'quantity',
    price: 'price',
    executed: 'order execution time',
  },
  required: ['symbol', 'date', 'action', 'quantity', 'price', ['segment', 'executed']],
  numbers: ['quantity', 'price'],
  dates: ['date', 'executed'],
  read({ lines }, out) {
    out.note(
      'A tradebook has no splits, bonus issues or demergers: import the holdings too, so that any that is missing is found.',
      'missing',
    );
    readHistory(lines, out, {
      vocabulary: BUY_AND_SELL,
      account: () => out.accounts.at(BROKER),
      currency: () => 'INR',
      security: (line) => ({ isin: line.text('isin'), market: 'IN' }),
      when(line) {
        const [traded, executed] = [line.needMoment('date'), line.moment('executed')];
        return executed?.date === traded.date ? executed : traded;
      },
      whyNotHandled(line) {
        if (DERIVATIVES.test(line.text('segment'))) return 'Futures and options are not handled.';
        return DEBT_SERIES.test(line.text('series')) ? BONDS : null;
      },
    });
  },
});

/** Kite's download, and Console's workbook, which lists pledged shares apart from the others. */
export const zerodhaHoldings = defineLayout({
  name: 'Zerodha holdings',
  broker: BROKER,
  columns: {
    symbol: 'instrument|symbol',
    isin: 'isin',
    quantity: 'qty|quantity available',
    pledgedForMargin: 'quantity pledged (margin)',
    pledgedForLoan: 'quantity pledged (loan)',
    unitCost: 'avg. cost|average price',
    price: 'ltp|previous closing price',
    cost: 'invested',
  },
  required: ['symbol', 'quantity', 'unitCost', 'price'],
  numbers: ['quantity', 'unitCost', 'price', 'cost'],
  dates: [],
  read: (section, out) =>
    readPositions(section.lines, out, {
      account: () => out.accounts.at(BROKER),
      currency: () => 'INR',
      market: 'IN',
      asOf: dateInTitle(topText(section, / as on \d{4}-/)),
      quantity: (line) =>
        line
          .needNumber('quantity')
          .plus(sumOfSizes([line.number('pledgedForMargin'), line.number('pledgedForLoan')])),
    }),
});
