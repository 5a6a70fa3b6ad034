import type { PaperAccount } from '../../../shared/paper/account';
import type { CurvePoint } from '../../../shared/paper/performance';
import { DAY_MS } from '../../../shared/time';
import { sum } from '../../analysis/statistics';
import { thinned } from '../ledger/performance/curve';
import type { PaperStore } from './paper-store';
import { anchored, stepBetween, type AssetPrices } from './prices';

/** Longer than a market is shut. Past it, an asset's last close no longer stands for its price. */
const LONGEST_LAG_MS = 7 * DAY_MS;

/** Carries each asset's buy and hold through the bars that it has not seen. It must run under the write lock. */
export function advanceHolds(store: PaperStore, pricesBySymbol: ReadonlyMap<string, AssetPrices>): void {
  for (const hold of store.holds()) {
    const { symbol } = hold.instrument;
    const prices = pricesBySymbol.get(symbol);
    const then = prices?.bars.find(({ closedAt }) => closedAt === hold.last.closedAt);
    if (!prices || (prices.isRestated && !then)) continue;
    let next = hold;
    for (const bar of prices.bars.filter(({ closedAt }) => closedAt > hold.last.closedAt)) {
      const rate = prices.rateAt(bar);
      if (rate === undefined) break;
      const units = hold.units / (then && prices.isRestated ? stepBetween(hold.last, then, bar) : 1);
      store.addHoldMark({ symbol, time: bar.closedAt, growth: units * bar.close * (rate?.toNumber() ?? 1) });
      next = { ...hold, units, last: { closedAt: bar.closedAt, close: bar.close } };
    }
    if (next !== hold) store.saveHold(anchored(next, prices.bars));
  }
}

/** The capital in equal parts, one for each asset traded so far. It ends where an asset's prices do. */
export function buyAndHoldCurve(store: PaperStore, { capital, startedAt }: PaperAccount): CurvePoint[] {
  const holds = store.holds();
  if (holds.length === 0) return [];
  const untilMs = Math.min(...holds.map(({ last }) => last.closedAt)) + LONGEST_LAG_MS;
  const growths = new Map(holds.map(({ instrument }) => [instrument.symbol, 1]));
  const [times, equity] = [[startedAt], [Number(capital)]];
  for (const [time, together] of Map.groupBy(store.holdMarks(untilMs), (mark) => mark.time)) {
    if (times.length === 1 && time - startedAt >= 2 * DAY_MS) {
      times.push(time - DAY_MS);
      equity.push(Number(capital));
    }
    for (const { symbol, growth } of together) growths.set(symbol, growth);
    times.push(time);
    equity.push((Number(capital) * sum([...growths.values()])) / holds.length);
  }
  return thinned(times, equity);
}
