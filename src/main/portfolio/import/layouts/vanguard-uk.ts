import { shelterWordIn } from '../../../../shared/portfolio/accounts';
import { readHistory } from '../readers/history';
import { defineLayout } from '../table/layout';
import { filledCells } from '../table/sheet';

const BROKER = 'Vanguard UK';
const INVESTMENTS = 'Vanguard UK investment transactions';

/** An ETF's ticker ends its name. A fund has only its name, in which the dash varies. */
function symbolIn(name: string): string {
  return /\(([A-Z\d.]{2,6})\)$/.exec(name)?.[1] ?? name.replaceAll(/[–—]/g, '-');
}

export const vanguardUkInvestments = defineLayout({
  name: INVESTMENTS,
  broker: BROKER,
  columns: {
    date: 'date',
    name: 'investment name',
    action: 'transaction details',
    quantity: 'quantity',
    price: 'price',
    amount: 'cost',
  },
  required: ['date', 'name', 'action', 'quantity', 'amount'],
  numbers: ['quantity', 'price', 'amount'],
  dates: ['date'],
  dateOrder: 'dmy',
  read({ lines, top }, out) {
    // The first line is the holder's name and the kind of account.
    const title =
      top
        .map(filledCells)
        .find((cells) => cells.length === 1 && shelterWordIn(cells.join()))
        ?.join() ?? '';
    const wrapper = /(junior )?isa$|pension|sipp/i.exec(title)?.[0];
    const account = out.accounts.at(BROKER, wrapper);
    readHistory(lines, out, {
      vocabulary: [
        [/^bought/i, 'buy'],
        [/^sold/i, 'sell'],
      ],
      account: () => account,
      currency: () => 'GBP',
      symbol: (line) => symbolIn(line.text('name')),
      security: () => ({ market: 'GB' }),
      isCash: (line) => line.text('date') === 'Cost',
    });
  },
});

/** It repeats each trade under the day on which the money moved, which is not the trade date. */
export const vanguardUkCash = defineLayout({
  name: 'Vanguard UK cash transactions',
  broker: BROKER,
  columns: {
    date: 'date',
    details: 'details',
    amount: 'amount',
    balance: 'balance',
    quantity: 'quantity|shares|units',
  },
  required: ['date', 'details', 'amount', 'balance'],
  without: ['quantity'],
  numbers: [],
  dates: [],
  read({ lines, layouts }, out) {
    for (const line of lines) {
      const name = /^(?:bought|sold) [\d.,]+ (.+)/i.exec(line.text('details'))?.[1];
      const subject = { symbol: name && symbolIn(name) };
      if (!name) out.skip(line, 'irrelevant', 'It moves only cash.');
      else if (layouts.has(INVESTMENTS))
        out.skip(line, 'irrelevant', 'It repeats an investment transaction.', subject);
      else
        out.skip(
          line,
          'to-mend',
          'It has no trade date: export the Investment Transactions table too.',
          subject,
        );
    }
  },
});
