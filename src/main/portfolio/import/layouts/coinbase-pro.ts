import { ZERO } from '../../../../shared/decimal';
import { quoteCell } from '../../../sources/files/table/cells';
import { recordLeg, recordSwaps, RunningBalances, type Leg } from '../readers/coins';
import { RowProblem } from '../record/source';
import { defineLayout, eachLine } from '../table/layout';

const BROKER = 'Coinbase Pro';

export const coinbaseProAccount = defineLayout({
  name: 'Coinbase Pro account',
  broker: BROKER,
  columns: {
    portfolio: 'portfolio',
    action: 'type',
    date: 'time|timestamp',
    amount: 'amount',
    balance: 'balance',
    symbol: 'amount/balance unit',
    trade: 'trade id',
    order: 'order id',
  },
  required: ['action', 'date', 'amount', 'symbol', 'trade'],
  numbers: ['amount', 'balance'],
  dates: ['date'],
  read({ lines }, out) {
    const account = out.accounts.at(BROKER);
    const balances = new RunningBalances();
    const traded: [string, Leg][] = [];
    eachLine(
      lines,
      out,
      (line) => ({ account, symbol: line.code('symbol') }),
      (line) => {
        const [action, coin, amount] = [
          line.needText('action').toLowerCase(),
          line.needCode('symbol'),
          line.needNumber('amount'),
        ];
        const [change, fee] = action === 'fee' ? [ZERO, amount.neg()] : [amount, ZERO];
        const leg = { source: line, account, when: line.needMoment('date'), coin, change, fee };
        balances.add(leg, `${line.text('portfolio')} ${coin}`, line.number('balance'));
        if (['match', 'fee', 'conversion'].includes(action)) {
          traded.push([`${line.text('trade') || line.text('date')} ${line.text('order')}`, leg]);
        } else if (['deposit', 'withdrawal'].includes(action)) recordLeg(out, leg, 'transfer');
        else throw new RowProblem(`${quoteCell(action)} is not a type that Rostrum knows.`);
      },
    );
    recordSwaps(out, traded);
    balances.report(out);
  },
});
