import type { Candle } from '../../../shared/market';
import type { Entry, Seen } from './entry';
import type { ChosenPlan } from './triggers/chosen-plan';
import type { WatchedPlan } from './triggers/trigger';

/** A dividend or a correction restates a close by less. */
const LEAST_RESTATEMENT = 0.05;

/** What a price of that time must be multiplied by to compare with these candles: 0.25 after a 4-for-1 split. */
export function restatement(candles: readonly Candle[], closedAt: number, close: number): number {
  const factor = (candles.findLast((candle) => candle.closedAt === closedAt)?.close ?? close) / close;
  return Math.abs(factor - 1) >= LEAST_RESTATEMENT ? factor : 1;
}

/** Both of the last two closes must have moved alike, or else one bar was only corrected. */
function restatementSince({ last, closes }: Seen, candles: readonly Candle[]): number {
  const factor = restatement(candles, last.closedAt, last.price);
  const earlier = candles[candles.findLastIndex(({ closedAt }) => closedAt === last.closedAt) - 1];
  return Math.abs((earlier?.close ?? 0) / (closes.at(-2) ?? 1) / factor - 1) < 0.005 ? factor : 1;
}

const scaled = (price: number, factor: number): number => Number((price * factor).toPrecision(6));

export function restatePlan(plan: WatchedPlan, factor: number): WatchedPlan {
  if (factor === 1) return plan;
  const { entry, stop, target } = plan;
  return {
    ...plan,
    entry: scaled(entry, factor),
    stop: scaled(stop, factor),
    target: scaled(target, factor),
  };
}

/** A plan that is newly chosen may be from before or after the last check, so it goes by its own close. */
function restateChosenPlan(plan: ChosenPlan, sinceCheck: number, candles: readonly Candle[]): ChosenPlan {
  const factor = plan.close === null ? sinceCheck : restatement(candles, plan.fromMs, plan.close);
  const levels =
    factor === 1
      ? plan.levels
      : plan.levels.map((level) => ({ ...level, price: scaled(level.price, factor) }));
  return { ...plan, levels, close: null };
}

/** Moves the user's levels and the watched plans with a split. */
export function restateEntry(stored: Entry, candles: readonly Candle[]): Entry {
  const { seen, setup, plan: chosen } = stored;
  const factor = seen ? restatementSince(seen, candles) : 1;
  const entry = chosen ? { ...stored, plan: restateChosenPlan(chosen, factor, candles) } : stored;
  if (factor === 1 || !seen) return entry;
  const levels = setup.levels.map(({ side, price }) => ({ side, price: scaled(price, factor) }));
  const level = Object.fromEntries(
    Object.entries(seen.memory.level ?? {}).map(([key, metAt]) => [
      key.replace(/\S+$/, (price) => String(scaled(Number(price), factor))),
      metAt,
    ]),
  );
  const plans = seen.plans.map((plan) => restatePlan(plan, factor));
  return {
    ...entry,
    quote: null,
    setup: { ...setup, levels },
    seen: { ...seen, plans, memory: { ...seen.memory, level } },
  };
}
