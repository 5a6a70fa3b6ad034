import type { Action } from '../../../shared/debate/statement';
import { total } from '../../../shared/decimal';
import type { RegimeName } from '../../../shared/dossier/dossier';
import type { Candle } from '../../../shared/market';
import type { Fill, Holding, Trade } from '../../../shared/paper/ledger';
import type { Costs } from '../../../shared/record/costs';
import { Book, type Order } from './book';

export interface LedgerVerdict {
  /** When it was known: the `closedAt` of the last bar that it saw, or later. */
  time: number;
  action: Action;
  /** Percent of the sleeve, as in `Verdict.position`: negative for a short. */
  position: number | null;
  /** As in `Verdict.sellShare`. A SELL without it sells all. */
  sellShare?: number | undefined;
  stop: number | null;
  target: number | null;
  regime: RegimeName | null;
  /** Copied to the fills that it causes. */
  ref?: string;
}

export interface LedgerRequest {
  /** Oldest first, up to the end of the run. Those before the first verdict are passed over. */
  candles: readonly Candle[];
  /** Oldest first. Give the HOLDs too: they tell the regime, and the first one starts the run. */
  verdicts: readonly LedgerVerdict[];
  costs: Costs;
  cash: string;
  allowShorts: boolean;
}

/** One account's course over a run's bars. */
export interface EquityRun {
  /** At each close. What is held at the end is valued, not sold. */
  equity: Float64Array;
  /** The holding's market value at each close; negative for a short. */
  invested: Float64Array;
  fills: Fill[];
  trades: Trade[];
  holding: Holding | null;
  endCash: string;
  fees: string;
  slippage: string;
  /** The value of all fills. */
  traded: string;
}

/** One asset's run, as plain data that can be posted from a worker. */
export interface Sleeve extends EquityRun {
  cash: string;
  /** The first verdict's time; null when there is none. */
  startsAt: number | null;
  /** When each bar closed. */
  times: Float64Array;
  /** The regime as last judged before each bar opened. */
  regimes: (RegimeName | null)[];
  /** All of the cash put in at the first open, with the same costs. */
  buyAndHold: EquityRun;
}

export function directionOf(action: Action, size: number | null, allowShorts: boolean): Order['direction'] {
  if (action === 'BUY') return 'long';
  return allowShorts && size !== null && size < 0 ? 'short' : 'none';
}

function orderOf(
  { action, position, sellShare, stop, target, regime, ref }: LedgerVerdict,
  allowShorts: boolean,
): Order {
  const share = Math.min(100, Math.abs(position ?? 0));
  return {
    direction: directionOf(action, position, allowShorts),
    amount: (equity) => equity.times(share).times(0.01),
    sellShare,
    stop,
    target,
    regime,
    ref: ref ?? null,
  };
}

function run(
  bars: readonly Candle[],
  orders: Map<number, Order[]>,
  { cash, costs }: LedgerRequest,
): EquityRun {
  const book = new Book(cash, costs);
  const [equity, invested] = [new Float64Array(bars.length), new Float64Array(bars.length)];
  let line = book.line();
  for (const [index, bar] of bars.entries()) {
    const filled = book.fills.length;
    book.open(bar, orders.get(index) ?? []);
    book.close(bar);
    if (book.fills.length > filled) line = book.line();
    invested[index] = line.units * bar.close;
    equity[index] = line.base + line.units * bar.close;
  }
  const { fills, trades, holding } = book;
  const sumOf = (field: 'fee' | 'slippage' | 'value'): string =>
    total(fills.map((fill) => fill[field])).toFixed();
  const sums = { fees: sumOf('fee'), slippage: sumOf('slippage'), traded: sumOf('value') };
  return { equity, invested, fills, trades, holding, endCash: book.cash.toFixed(), ...sums };
}

/** Trades one asset on its verdicts, each at the first open after it. */
export function runLedger(request: LedgerRequest): Sleeve {
  const { candles, verdicts, cash, allowShorts } = request;
  const bars: Candle[] = [];
  const regimes: Sleeve['regimes'] = [];
  const orders = new Map<number, Order[]>();
  let next = 0;
  for (const [index, candle] of candles.entries()) {
    // A daily bar carries midnight, which in some markets comes before the last bar's close.
    const opensAt = Math.max(candle.time, (candles[index - 1]?.closedAt ?? -Infinity) + 1);
    for (let verdict = verdicts[next]; verdict && verdict.time < opensAt; verdict = verdicts[++next]) {
      if (verdict.action === 'HOLD') continue;
      orders.set(bars.length, [...(orders.get(bars.length) ?? []), orderOf(verdict, allowShorts)]);
    }
    if (next === 0) continue;
    bars.push(candle);
    regimes.push(verdicts[next - 1]?.regime ?? null);
  }
  const allIn = orderOf(
    { time: 0, action: 'BUY', position: 100, stop: null, target: null, regime: null },
    false,
  );
  return {
    ...run(bars, orders, request),
    cash,
    startsAt: verdicts[0]?.time ?? null,
    times: Float64Array.from(bars, ({ closedAt }) => closedAt),
    regimes,
    buyAndHold: run(bars, new Map([[0, [allIn]]]), request),
  };
}
