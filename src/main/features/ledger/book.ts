import { Decimal, ZERO, type DecimalValue } from '../../../shared/decimal';
import type { RegimeName } from '../../../shared/dossier/dossier';
import type { Candle } from '../../../shared/market';
import type { Fill, FillCause, Holding, Trade } from '../../../shared/paper/ledger';
import type { Costs } from '../../../shared/record/costs';
import { SMALLEST_REMAINDER } from '../../debate/constitution/sizing';
import { settled } from './money';

export interface Order {
  direction: 'long' | 'short' | 'none';
  /** How much to hold, given what the cash and the holding are worth at the open. */
  amount(equity: Decimal): Decimal;
  /** The share of a long that a SELL sells, and all without it. An order that trims opens nothing. */
  sellShare?: number | undefined;
  stop: number | null;
  target: number | null;
  regime: RegimeName | null;
  ref: string | null;
  cause?: FillCause;
}

type Amounts = 'units' | 'stake' | 'charges';
type Held = Omit<Holding, Amounts> & Record<Amounts, Decimal>;

const BPS = 10_000;

/**
 * Cash and one asset: the trading rules that the backtest and the paper account share. A short sets aside cash
 * equal to its value, and its proceeds can't be spent, so `cash` is always free to use.
 */
export class Book {
  cash: Decimal;
  readonly fills: Fill[] = [];
  readonly trades: Trade[] = [];
  #held: Held | null;
  /** What one unit of the price is worth in the cash's currency; null when they are the same. */
  #rate: Decimal | null = null;
  /** The price in the cash's currency at which a short must be bought back. */
  #margin: number | null = null;
  readonly #fee: Decimal;
  readonly #slipped: Record<Fill['side'], Decimal>;

  constructor(cash: DecimalValue, { feeBps, slippageBps }: Costs, holding: Holding | null = null) {
    const slippage = new Decimal(slippageBps).div(BPS);
    this.cash = new Decimal(cash);
    this.#fee = new Decimal(feeBps).div(BPS);
    this.#slipped = { buy: slippage.plus(1), sell: slippage.neg().plus(1) };
    this.#held = holding && {
      ...holding,
      units: new Decimal(holding.units),
      stake: new Decimal(holding.stake),
      charges: new Decimal(holding.charges),
    };
    this.#setMargin();
  }

  get holding(): Holding | null {
    const held = this.#held;
    if (!held) return null;
    const { units, stake, charges } = held;
    return { ...held, units: units.toFixed(), stake: stake.toFixed(), charges: charges.toFixed() };
  }

  /** The equity is `base + units * price`. Floats, for a curve of many bars. */
  line(): { base: number; units: number } {
    const [cash, held] = [this.cash.toNumber(), this.#held];
    if (!held) return { base: cash, units: 0 };
    const units = held.units.toNumber();
    return held.direction === 'long'
      ? { base: cash, units }
      : { base: cash + 2 * held.stake.toNumber(), units: -units };
  }

  /** Fills the orders at the bar's open. `rate` converts the bar's prices to the cash's currency. */
  open(bar: Candle, orders: readonly Order[], rate: Decimal | null = null): void {
    this.#rate = rate;
    for (const order of orders) this.#obey(order, bar);
  }

  /** Lets the bar that was just opened reach the stop or the target. */
  close(bar: Candle): void {
    const held = this.#held;
    if (!held) return;
    const exit = exitIn(bar, {
      sign: held.direction === 'long' ? 1 : -1,
      stop: held.stop,
      target: held.target,
      margin: this.#margin === null ? null : this.#margin / (this.#rate?.toNumber() ?? 1),
    });
    if (exit) this.#leave(held, bar.time, exit.price, exit.cause, held.ref);
  }

  #obey(order: Order, bar: Candle): void {
    const { direction, amount, sellShare = 1, stop, target, regime, ref, cause = 'verdict' } = order;
    if (sellShare < 1 && this.#held?.direction === 'long') return this.#trim(this.#held, sellShare, bar, ref);
    if (this.#held && this.#held.direction !== direction) {
      this.#leave(this.#held, bar.time, bar.open, cause, ref);
    }
    if (direction === 'none') return;
    const before = this.#held;
    const held = before
      ? { ...before, stop: stop ?? before.stop, target: target ?? before.target, ref }
      : {
          direction,
          units: ZERO,
          stake: ZERO,
          charges: ZERO,
          stop,
          target,
          openedAt: bar.time,
          regime,
          ref,
        };
    const side = direction === 'long' ? 'buy' : 'sell';
    const open = this.#converted(new Decimal(bar.open));
    const size = held.units.times(open);
    const lacking = amount(this.cash.plus(worthOf(held, size))).minus(size);
    const spent = lacking.gt(0) ? Decimal.min(lacking, this.cash.div(this.#fee.plus(1))) : ZERO;
    // Less than a cent is what rounding left over.
    const units = spent.lt(0.01) ? ZERO : settled(spent.div(open.times(this.#slipped[side])));
    if (units.isZero()) {
      this.#held = before && held;
      return;
    }
    const { value, fee } = this.#fill({ time: bar.time, side, cause, ref }, units, bar.open);
    this.cash = this.cash.minus(value).minus(fee);
    this.#held = {
      ...held,
      units: held.units.plus(units),
      stake: held.stake.plus(value),
      charges: held.charges.plus(fee),
    };
    this.#setMargin();
  }

  /** What is kept keeps its stop and target, and its part of the cost. */
  #trim(held: Held, share: number, bar: Candle, ref: string | null): void {
    const units = settled(held.units.times(share));
    const size = this.#converted(held.units.times(bar.open));
    const smallest = this.cash.plus(size).times(SMALLEST_REMAINDER / 100);
    if (units.isZero() || size.times(1 - share).lt(smallest)) {
      return this.#leave(held, bar.time, bar.open, 'verdict', ref);
    }
    const { value, fee } = this.#fill(
      { time: bar.time, side: 'sell', cause: 'verdict', ref },
      units,
      bar.open,
    );
    const [stake, charges] = [settled(held.stake.times(share)), settled(held.charges.times(share))];
    const profit = value.minus(fee).minus(stake).minus(charges);
    this.cash = this.cash.plus(value).minus(fee);
    this.#held = {
      ...held,
      units: held.units.minus(units),
      stake: held.stake.minus(stake),
      charges: held.charges.minus(charges),
      trimmed: withTrimmed(held, stake, profit),
    };
  }

  #leave(held: Held, time: number, quoted: number, cause: FillCause, ref: string | null): void {
    const { direction, openedAt, regime, stake } = held;
    const side = direction === 'long' ? 'sell' : 'buy';
    const { value, fee } = this.#fill({ time, side, cause, ref }, held.units, quoted);
    const returned = worthOf(held, value).minus(fee);
    const profit = returned.minus(stake).minus(held.charges);
    this.cash = this.cash.plus(returned);
    this.trades.push({
      direction,
      openedAt,
      closedAt: time,
      cause,
      ...withTrimmed(held, stake, profit),
      regime,
    });
    this.#held = null;
    this.#margin = null;
  }

  #fill(
    { time, side, cause, ref }: Pick<Fill, 'time' | 'side' | 'cause' | 'ref'>,
    units: Decimal,
    quoted: number,
  ): { value: Decimal; fee: Decimal } {
    const quote = new Decimal(quoted);
    const atQuote = this.#converted(units.times(quote));
    const value = settled(atQuote.times(this.#slipped[side]));
    const fee = settled(value.times(this.#fee));
    this.fills.push({
      time,
      side,
      cause,
      units: units.toFixed(),
      price: quote.times(this.#slipped[side]).toFixed(),
      value: value.toFixed(),
      fee: fee.toFixed(),
      slippage: value.minus(settled(atQuote)).abs().toFixed(),
      ref,
    });
    return { value, fee };
  }

  #converted(amount: Decimal): Decimal {
    return this.#rate ? amount.times(this.#rate) : amount;
  }

  /** Low enough to leave the costs of buying back, and a hair more for the float's rounding. */
  #setMargin(): void {
    const held = this.#held;
    if (held?.direction !== 'short') return;
    const costs = this.#slipped.buy.toNumber() * (1 + this.#fee.toNumber());
    this.#margin = ((2 * held.stake.toNumber()) / (held.units.toNumber() * costs)) * (1 - 1e-12);
  }
}

/** A sale's stake and profit, with those of the holding's earlier trims. */
function withTrimmed({ trimmed }: Held, stake: Decimal, profit: Decimal): Pick<Trade, 'stake' | 'profit'> {
  return {
    stake: stake.plus(trimmed?.stake ?? 0).toFixed(),
    profit: profit.plus(trimmed?.profit ?? 0).toFixed(),
  };
}

/** What a holding adds to the equity when its units are worth `size`. */
export function worthOf(
  held: { direction: Holding['direction']; stake: DecimalValue },
  size: Decimal,
): Decimal {
  return held.direction === 'long' ? size : new Decimal(held.stake).times(2).minus(size);
}

export interface Levels {
  /** 1 for a long, -1 for a short. */
  sign: 1 | -1;
  stop: number | null;
  target: number | null;
  /** The price at which a short has lost all that was set aside for it. */
  margin: number | null;
}

/**
 * Where a bar closes a holding, if it does. The open is tried first.
 * If the bar then reaches both the stop and the target, the stop is assumed.
 */
export function exitIn(
  { open, high, low }: Candle,
  { sign, stop, target, margin }: Levels,
): { price: number; cause: FillCause } | null {
  const isMarginNearer = margin !== null && (stop === null || margin < stop);
  const limit = isMarginNearer ? margin : stop;
  const cause = isMarginNearer ? 'margin' : 'stop';
  const [worst, best] = sign === 1 ? [low, high] : [high, low];
  if (limit !== null && sign * open <= sign * limit) return { price: open, cause };
  if (target !== null && sign * open >= sign * target) return { price: open, cause: 'target' };
  if (limit !== null && sign * worst <= sign * limit) return { price: limit, cause };
  if (target !== null && sign * best >= sign * target) return { price: target, cause: 'target' };
  return null;
}
