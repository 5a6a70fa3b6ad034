import { BONDS } from '../instruments';
import { BUY_AND_SELL, readHistory } from '../readers/history';
import { defineLayout, topText } from '../table/layout';
import { DASHED } from '../table/notation';
import { filledOrders } from '../typed/status';

const BROKER = 'Groww';

export const growwOrders = defineLayout({
  name: 'Groww order history',
  broker: BROKER,
  columns: {
    name: 'stock name',
    symbol: 'symbol',
    isin: 'isin',
    action: 'type',
    quantity: 'quantity',
    amount: 'value',
    date: 'execution date and time',
    status: 'order status',
  },
  required: ['name', ['symbol', 'isin'], 'action', 'quantity', 'amount', 'date', 'status'],
  numbers: ['quantity', 'amount'],
  dates: ['date'],
  dateOrder: 'dmy',
  dateSpelling: DASHED,
  read(section, out) {
    const account = out.accounts.at(BROKER, topText(section, /^unique client code/i));
    out.note(
      "Groww's order history has no charges, splits, bonus issues or shares allotted in an IPO: enter those yourself.",
      'missing',
    );
    readHistory(filledOrders(section.lines, account, out), out, {
      vocabulary: BUY_AND_SELL,
      account: () => account,
      symbol: (line) => line.code('symbol') || line.code('isin'),
      currency: () => 'INR',
      security: (line) => ({ isin: line.text('isin'), market: 'IN' }),
      // Gold bonds and other government debt have ISINs of their own series.
      whyNotHandled: (line) => (/^IN\d/.test(line.code('isin')) ? BONDS : null),
    });
  },
});
