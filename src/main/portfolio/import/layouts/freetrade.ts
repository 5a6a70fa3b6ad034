import { currencyCode } from '../currencies';
import { plain } from '../exact';
import { BONDS, isinOrNull } from '../instruments';
import { readHistory, type Vocabulary } from '../readers/history';
import type { Collector } from '../record/collector';
import { RowProblem } from '../record/source';
import { defineLayout, eachLine } from '../table/layout';
import type { Line } from '../table/line';

const BROKER = 'Freetrade';

/** A dividend gives the shares that earned it as its quantity. `PROPERTY` is a property fund's dividend. */
const VOCABULARY: Vocabulary = [
  [/^order buy$/i, 'buy'],
  [/^order sell$/i, 'sell'],
  [/^freeshare.order/i, 'reward'],
  [/^(special.)?dividend$|^property|^interest|^share.lending|statement|^tax.cert/i, 'ignore'],
];

const MARKETS: Record<string, string> = { USD: 'US', GBP: 'GB', GBX: 'GB' };

const COLUMNS = {
  name: 'title',
  kind: 'type',
  date: 'timestamp',
  currency: 'account currency',
  amount: 'total amount in account currency|total amount',
  action: 'buy / sell',
  symbol: 'ticker',
  isin: 'isin',
  price: 'price per share in account currency',
  duty: 'stamp duty',
  fee: 'fx fee amount',
  quantity: 'quantity',
  listedIn: 'instrument currency',
  splitDate: 'stock split ex date',
  splitFrom: 'stock split rate of share outturn from',
  splitTo: 'stock split rate of share outturn to',
};

type FreetradeLine = Line<keyof typeof COLUMNS>;

const actionOf = (line: FreetradeLine): string => `${line.text('kind')} ${line.text('action')}`.trim();
const isSplit = (line: FreetradeLine): boolean => /split/i.test(actionOf(line));

function readSplit(line: FreetradeLine, account: string, out: Collector): void {
  const [before, after] = [line.number('splitFrom'), line.number('splitTo')];
  if (!before?.gt(0) || !after?.gt(0))
    throw new RowProblem('It is a split with no ratio: enter it with one.');
  out.entry(line, {
    account,
    symbol: line.needCode('symbol'),
    asset: 'share',
    currency: null,
    ...(line.moment('splitDate') ?? line.needMoment('date')),
    type: 'split',
    change: { after: plain(after), before: plain(before) },
  });
}

export const freetradeActivity = defineLayout({
  name: 'Freetrade activity',
  broker: BROKER,
  columns: COLUMNS,
  required: ['kind', 'date', 'currency', 'amount', 'action', 'symbol', 'quantity'],
  numbers: ['quantity', 'price', 'amount', 'duty', 'fee', 'splitFrom', 'splitTo'],
  dates: ['date', 'splitDate'],
  read({ lines }, out) {
    const account = out.accounts.at(BROKER);
    const subjectOf = (line: FreetradeLine): { symbol: string; account: string } => ({
      symbol: line.code('symbol'),
      account,
    });
    eachLine(lines.filter(isSplit), out, subjectOf, (line) => readSplit(line, account, out));
    readHistory(
      lines.filter((line) => !isSplit(line)),
      out,
      {
        vocabulary: VOCABULARY,
        action: actionOf,
        account: () => account,
        currency: (line) => currencyCode(line.needText('currency')),
        security: (line) => ({ isin: line.text('isin'), market: MARKETS[line.code('listedIn')] ?? null }),
        whyNotHandled: (line) =>
          isinOrNull(line.code('symbol')) || /^UK (T-?|Treasury )bill/i.test(line.text('name'))
            ? BONDS
            : null,
      },
    );
  },
});
