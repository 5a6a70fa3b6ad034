import { Decimal } from '../../../../shared/decimal';
import { quoteCell } from '../../../sources/files/table/cells';
import { readNumber } from '../../../sources/files/table/numbers';
import { isFiat } from '../currencies';
import { recordReorganisations, type Move } from '../readers/reorganisations';
import type { Collector } from '../record/collector';
import { RowProblem } from '../record/source';
import { recordTrade, recordTransfer, type Place } from '../record/trades';
import { defineLayout, eachLine } from '../table/layout';
import type { Line } from '../table/line';

const BROKER = 'Coinbase';

const COLUMNS = {
  date: 'timestamp',
  action: 'transaction type',
  symbol: 'asset',
  quantity: 'quantity transacted',
  currency: 'price currency|spot price currency',
  subtotal: 'subtotal',
  total: 'total',
  fee: 'fees and/or spread|fees',
  notes: 'notes',
};

type CoinbaseLine = Line<keyof typeof COLUMNS>;
type Coins = { symbol: string; quantity: Decimal };

const TRADE = /^(advanced? trade )?(buy|sell)$|^card spend/i;
const REWARD = /income|reward|^coinbase earn|interest/i;
const INTERNAL = /staking transfer|^vault/i;
/** `Pro Deposit` is a deposit to Pro, so it leaves this account. */
const OUTWARD = /^(send|withdrawal|(pro|exchange|prime) deposit)$/i;
const INWARD = /^(receive|deposit|(pro|exchange|prime) withdrawal)$/i;
/** Staked ether had a name of its own until 2025. */
const ETHER = /^ETH2?$/;

/** The two sides that a note gives: `Converted 1 ETH to 0.05 BTC`, `Bought 1 ETH for 0.05 BTC on ETH-BTC`. */
function coinsIn(notes: string): Coins[] {
  const [, ...parts] = /^\w+ ([\d.,]+) (\w+) (?:to|for) ([\d.,]+) (\w+)/.exec(notes) ?? [];
  return [0, 2].flatMap((at) => {
    const digits = readNumber(parts[at] ?? '', 'point') ?? readNumber(parts[at] ?? '', 'comma');
    return digits === null ? [] : [{ symbol: parts[at + 1] ?? '', quantity: new Decimal(digits) }];
  });
}

function readTrade(line: CoinbaseLine, place: Place, quantity: Decimal, out: Collector): void {
  const isBuy = /buy$/i.test(line.text('action'));
  const total = line.number('total');
  recordTrade(out, line, place, { side: isBuy ? 'buy' : 'sell', quantity, total, fee: line.number('fee') });
  const [, paidIn] = coinsIn(line.text('notes'));
  if (!paidIn || isFiat(paidIn.symbol)) return;
  recordTrade(
    out,
    line,
    { ...place, symbol: paidIn.symbol },
    { side: isBuy ? 'sell' : 'buy', quantity: paidIn.quantity, total },
  );
}

/** Both sides are worth what was left after the spread, which so counts once. */
function readConvert(
  line: CoinbaseLine,
  place: Place,
  quantity: Decimal,
  moves: Move[],
  out: Collector,
): void {
  const [from, to] = coinsIn(line.text('notes')).map((side) =>
    side.symbol === place.symbol ? { ...side, quantity } : side,
  );
  if (!from || !to) throw new RowProblem('Its note does not say what was converted to what.');
  const [given, got] = [
    { ...place, symbol: from.symbol },
    { ...place, symbol: to.symbol },
  ];
  if (ETHER.test(from.symbol) && ETHER.test(to.symbol)) {
    moves.push(etherMove(line, given, from.quantity.neg()), etherMove(line, got, to.quantity));
    return;
  }
  const values = [line.number('subtotal'), line.number('total')].flatMap((value) => value?.abs() ?? []);
  const total = values.length > 0 ? Decimal.min(...values) : null;
  if (!isFiat(from.symbol)) recordTrade(out, line, given, { side: 'sell', quantity: from.quantity, total });
  if (!isFiat(to.symbol)) recordTrade(out, line, got, { side: 'buy', quantity: to.quantity, total });
}

function etherMove(line: CoinbaseLine, place: Place, change: Decimal): Move {
  return { source: line, place, change, event: `${place.time} ${change.abs().toFixed()}`, isSplit: false };
}

export const coinbaseTransactions = defineLayout({
  name: 'Coinbase transactions',
  broker: BROKER,
  columns: COLUMNS,
  required: ['date', 'action', 'symbol', 'quantity'],
  numbers: ['quantity', 'subtotal', 'total', 'fee'],
  dates: ['date'],
  read({ lines }, out) {
    const account = out.accounts.at(BROKER);
    const moves: Move[] = [];
    const converts = new Map<string, string>();
    const stakedAt = new Set(
      lines
        .filter((line) => line.code('symbol') === 'ETH2' && !REWARD.test(line.text('action')))
        .map((line) => line.text('date')),
    );
    eachLine(
      lines,
      out,
      (line) => ({ account, symbol: line.code('symbol') }),
      (line, subject) => {
        const [action, symbol, signed] = [
          line.needText('action'),
          line.needCode('symbol'),
          line.needNumber('quantity'),
        ];
        const isConvert = /^convert$/i.test(action);
        if ((isFiat(symbol) && !isConvert) || signed.isZero() || INTERNAL.test(action)) {
          return out.skip(line, 'irrelevant', 'It changes no holding.', subject);
        }
        const currency = line.code('currency') || line.currencyOf('total');
        const place: Place = { account, symbol, asset: 'crypto', currency, ...line.needMoment('date') };
        const quantity = signed.abs();
        if (TRADE.test(action)) return readTrade(line, place, quantity, out);
        if (REWARD.test(action))
          return recordTrade(out, line, place, {
            side: 'reward',
            quantity: signed,
            total: line.number('total'),
          });
        if (isConvert) {
          // Some exports give a conversion one row for each coin, with the same note.
          const conversion = `${line.text('date')} ${line.text('notes')}`;
          const isSecondRow = (converts.get(conversion) ?? symbol) !== symbol;
          if (isSecondRow)
            return out.skip(line, 'irrelevant', 'It repeats the other side of a conversion.', subject);
          converts.set(conversion, symbol);
          return readConvert(line, place, quantity, moves, out);
        }
        if (!OUTWARD.test(action) && !INWARD.test(action) && !/eth2 deprecation/i.test(action)) {
          throw new RowProblem(`${quoteCell(action)} is not a transaction type that Rostrum knows.`);
        }
        const change = OUTWARD.test(action) ? quantity.neg() : signed;
        if (ETHER.test(symbol) && stakedAt.has(line.text('date'))) moves.push(etherMove(line, place, change));
        else recordTransfer(out, line, place, change);
      },
    );
    recordReorganisations(out, moves);
  },
});
