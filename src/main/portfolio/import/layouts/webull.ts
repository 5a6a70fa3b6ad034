import { BUY_AND_SELL, readHistory } from '../readers/history';
import { defineLayout } from '../table/layout';
import { filledOrders } from '../typed/status';

const BROKER = 'Webull';

/** Its orders of shares and of options come in two files with the same columns. */
export const webullOrders = defineLayout({
  name: 'Webull orders',
  broker: BROKER,
  columns: {
    name: 'name',
    symbol: 'symbol',
    action: 'side',
    status: 'status',
    quantity: 'filled',
    filled: 'filled',
    price: 'avg price',
    date: 'filled time',
    validity: 'time-in-force',
    placed: 'placed time',
  },
  required: ['symbol', 'action', 'status', 'quantity', 'price', 'date'],
  numbers: ['quantity', 'price'],
  dates: ['date', 'placed'],
  dateOrder: 'mdy',
  read({ lines }, out) {
    const account = out.accounts.at(BROKER);
    out.note(
      "Webull's orders have no fees, splits, reinvested dividends, expiries or assignments: enter those yourself.",
      'missing',
    );
    const filled = filledOrders(lines, account, out);
    if (filled.length > 0)
      out.note('Each order counts for what was filled, by the columns Filled Time, Filled and Avg Price.');
    // A spread has a row with no symbol, and then a row with no name for each leg.
    const spreads = new Set(
      lines.filter(
        (line, at) =>
          line.isEmpty('symbol') && lines[at + 1]?.isEmpty('name') && lines[at + 1]?.text('symbol'),
      ),
    );
    for (const line of filled.filter((one) => spreads.has(one))) {
      out.skip(line, 'irrelevant', 'It is a spread, whose legs are the rows below it.', { account });
    }
    readHistory(
      filled.filter((line) => !spreads.has(line)),
      out,
      {
        vocabulary: [...BUY_AND_SELL, [/^short$/i, 'short']],
        account: () => account,
        currency: () => 'USD',
        when: (line) =>
          line.needMoment(line.isEmpty('date') && /^day$/i.test(line.text('validity')) ? 'placed' : 'date'),
      },
    );
  },
});
