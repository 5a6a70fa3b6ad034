import { defineLayout } from '../table/layout';

/** Its sales are in the history too, and it omits all that is still held. */
export const closedLots = defineLayout({
  name: 'Closed lots',
  broker: 'Any broker',
  columns: {
    symbol: 'symbol|symbol/cusip',
    closed: 'closed date|date sold',
    opened: 'opened date|date acquired',
    proceeds: 'proceeds',
  },
  required: ['symbol', 'closed', 'opened', 'proceeds'],
  numbers: [],
  dates: [],
  read({ lines }, out) {
    out.note(
      'This is a report of closed lots, so it holds nothing open: import the history or the positions.',
    );
    for (const line of lines)
      out.skip(line, 'irrelevant', 'The lot is closed.', { symbol: line.text('symbol') });
  },
});
