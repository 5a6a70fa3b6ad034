import * as fc from 'fast-check';
import { addDays } from '../../src/main/platform/days';
import { Decimal } from '../../src/shared/decimal';
import { buy, entry, option, sell, split, transfer } from './entries';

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
  const change = (key, by) => held.set(key, (held.get(key) ?? new Decimal(0)).plus(by));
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
        const had = held.get(`${symbol} ${name}`) ?? new Decimal(0);
        held.set(`${symbol} ${name}`, had.times(after).div(before));
        return split(date, after, before, { type: kind, symbol, account: name });
      });
    }
    const wanted = new Decimal(quarters).div(4);
    const quantity = kind === 'buy' ? wanted : Decimal.min(wanted, held.get(key) ?? 0);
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

/** The common ones are listed more than once. */
const EVENTS = `buy buy buy sell sell journal spin-off return-of-capital merger reverse-split
  short cover write call end-option end-option`;

const event = fc.record({
  kind: fc.constantFrom(...EVENTS.split(/\s+/)),
  symbol: fc.constantFrom('AAA', 'BBB'),
  account: fc.constantFrom('main', 'main', 'second'),
  daysLater: fc.constantFrom(1, 1, 9, 31, 120),
  shares: fc.integer({ min: 1, max: 300 }),
  cents: fc.integer({ min: 4000, max: 16_000 }),
  choice: fc.nat(2),
});

/**
 * A history with every kind of event, whose shorts and options all end. `held` is what each holding should come to.
 * `cash` is all that came in less all that went out, and `optionCash` the part of it from options that were not delivered.
 */
export function playEvents(events) {
  const [held, shorts] = [new Map(), new Map()];
  const entries = [];
  const options = [];
  let [date, cash, optionCash] = ['2019-01-07', new Decimal(0), new Decimal(0)];
  const sharesIn = (map, symbol, account) => map.get(`${symbol} ${account}`) ?? 0;
  const change = (map, { symbol, account }, by) =>
    map.set(`${symbol} ${account}`, sharesIn(map, symbol, account) + by);
  const paid = (amount, sign) => {
    cash = cash.plus(amount.times(sign));
    return amount.toFixed();
  };
  const trade = (map, place, shares, amount, more = {}) => {
    change(map, place, map === shorts ? -shares : shares);
    entries.push(
      (shares > 0 ? buy : sell)(date, Math.abs(shares), paid(amount, -Math.sign(shares)), {
        ...place,
        ...more,
      }),
    );
  };
  const endOption = (choice, price) => {
    const { contract, isWritten, premium } = options.shift();
    if (choice === 0) {
      entries.push(option(date, isWritten ? 'assigned' : 'exercised', 1, null, contract));
      return trade(
        held,
        { symbol: contract.symbol, account: contract.account },
        100,
        new Decimal(contract.strike).times(100),
        { position: 'long' },
      );
    }
    const [amount, sign] = [choice === 1 ? price : new Decimal(0), isWritten ? -1 : 1];
    optionCash = optionCash.plus(amount.minus(premium).times(sign));
    const action = choice === 2 ? 'expired' : isWritten ? 'buy-to-close' : 'sell-to-close';
    entries.push(option(date, action, 1, paid(amount, sign), contract));
  };

  for (const [index, { kind, symbol, account, daysLater, shares, cents, choice }] of events.entries()) {
    date = addDays(date, ['spin-off', 'reverse-split'].includes(kind) ? 46 : daysLater);
    const [place, price] = [{ symbol, account }, new Decimal(cents).div(100)];
    const [long, short] = [sharesIn(held, symbol, account), sharesIn(shorts, symbol, account)];
    const holders = ['main', 'second'].filter((name) => sharesIn(held, symbol, name) > 0);
    const isShorted = ['main', 'second'].some((name) => sharesIn(shorts, symbol, name) > 0);
    const other = symbol === 'AAA' ? 'BBB' : 'AAA';
    if (kind === 'buy' && short === 0) trade(held, place, shares, price.times(shares));
    if (kind === 'sell' && long > 0) trade(held, place, -Math.min(long, shares), price.times(shares));
    if (kind === 'short' && long === 0)
      trade(shorts, place, -shares, price.times(shares), { position: 'short' });
    if (kind === 'cover' && short > 0) trade(shorts, place, Math.min(short, shares), price.times(shares));
    if (kind === 'journal' && long > 0)
      entries.push(...transfer(date, Math.min(long, shares), account, account, { symbol }));
    if (kind === 'return-of-capital' && long > 0)
      entries.push(entry(kind, date, { ...place, amount: paid(price.times(shares), 1) }));
    if (kind === 'write' || kind === 'call') {
      const isWritten = kind === 'write';
      const contract = {
        ...place,
        right: isWritten ? 'put' : 'call',
        strike: String(50 + index),
        expiry: '2040-01-20',
      };
      options.push({ contract, isWritten, premium: price });
      entries.push(
        option(
          date,
          isWritten ? 'sell-to-open' : 'buy-to-open',
          1,
          paid(price, isWritten ? 1 : -1),
          contract,
        ),
      );
    }
    if (kind === 'end-option' && options.length > 0) endOption(choice, price);
    if (kind === 'merger' && long > 0) {
      change(held, place, -long);
      change(held, { symbol: other, account }, shares);
      const terms = choice > 0 && {
        cash: paid(price, 1),
        value: price.times(shares).toFixed(),
        taxed: choice === 1 ? 'cash' : 'all',
      };
      entries.push(
        entry('exchange', date, {
          ...place,
          quantity: String(long),
          toSymbol: other,
          toQuantity: String(shares),
          ...terms,
        }),
      );
    }
    for (const name of holders) {
      const [own, before] = [{ symbol, account: name }, sharesIn(held, symbol, name)];
      if (kind === 'spin-off') {
        change(held, { symbol: other, account: name }, shares);
        entries.push(
          entry(kind, date, {
            symbol: other,
            account: name,
            parent: symbol,
            quantity: String(shares),
            costPercent: price.div(2).toFixed(),
            cost: null,
          }),
        );
      }
      if (kind === 'reverse-split' && !isShorted) {
        change(held, own, Math.floor(before / 4) - before);
        entries.push(split(date, 1, 4, own));
        if (before % 4 > 0) entries.push(entry('cash-in-lieu', date, { ...own, amount: paid(price, 1) }));
      }
    }
  }
  date = addDays(date, 1);
  while (options.length > 0) endOption(2, null);
  for (const [key, short] of shorts) {
    const [symbol, account] = key.split(' ');
    if (short > 0) trade(shorts, { symbol, account }, short, new Decimal(short), { position: 'short' });
  }
  return { entries, held, cash, optionCash };
}

export const randomEvents = fc.array(event, { minLength: 6, maxLength: 40, size: 'max' });

export const randomLedger = (lastDay, { withSheltered }) =>
  fc
    .array(move, { minLength: 4, maxLength: 30, size: 'max' })
    .map((moves) => play(moves, lastDay, withSheltered));
