import * as fc from 'fast-check';
import { addDays } from '../../src/main/portfolio/tax/days';
import { Exact } from '../../src/main/portfolio/tax/money';
import { buy, sell, split, transfer } from './entries';

const move = fc.record({
  kind: fc.constantFrom('buy', 'buy', 'buy', 'sell', 'sell', 'split', 'bonus', 'transfer'),
  symbol: fc.constantFrom('AAA', 'BBB'),
  account: fc.constantFrom('main', 'main', 'second', 'ira', 'spouse'),
  daysLater: fc.constantFrom(0, 0, 1, 9, 16, 30, 31, 120),
  quarters: fc.integer({ min: 1, max: 400 }),
  cents: fc.integer({ min: 4000, max: 16_000 }),
  ratio: fc.constantFrom([2, 1], [3, 2], [1, 4]),
});

/** Entries that never sell more than is held and end on `lastDay`, with what each holding should come to. */
function play(moves, lastDay, withSheltered) {
  const held = new Map();
  const change = (key, by) => held.set(key, (held.get(key) ?? new Exact(0)).plus(by));
  const daysOf = ({ kind, daysLater }) => (['buy', 'sell'].includes(kind) ? daysLater : daysLater + 15);
  let date = addDays(lastDay, -moves.reduce((days, item) => days + daysOf(item), 0));
  const entries = moves.flatMap((item) => {
    const { kind, symbol, quarters, cents, ratio } = item;
    const account = item.account === 'ira' && !withSheltered ? 'main' : item.account;
    const key = `${symbol} ${account}`;
    date = addDays(date, daysOf(item));
    if (kind === 'split' || kind === 'bonus') {
      const [after, before] = kind === 'bonus' ? [2, 1] : ratio;
      return ['main', 'second', 'ira', 'spouse'].map((name) => {
        const had = held.get(`${symbol} ${name}`) ?? new Exact(0);
        held.set(`${symbol} ${name}`, had.times(after).div(before));
        return split(date, after, before, { type: kind, symbol, account: name });
      });
    }
    const wanted = new Exact(quarters).div(4);
    const quantity = kind === 'buy' ? wanted : Exact.min(wanted, held.get(key) ?? 0);
    if (quantity.isZero() || (kind === 'transfer' && account === 'ira')) return [];
    change(key, kind === 'buy' ? quantity : quantity.neg());
    if (kind === 'transfer') {
      const to = account === 'main' ? 'second' : 'main';
      change(`${symbol} ${to}`, quantity);
      return transfer(date, quantity.toFixed(), account, to, { symbol });
    }
    const amount = quantity.times(cents).div(100).toFixed(2);
    return [(kind === 'buy' ? buy : sell)(date, quantity.toFixed(), amount, { symbol, account })];
  });
  return { entries, held };
}

export const randomLedger = (lastDay, { withSheltered }) =>
  fc
    .array(move, { minLength: 4, maxLength: 30, size: 'max' })
    .map((moves) => play(moves, lastDay, withSheltered));
