import { Decimal } from '../../../shared/decimal';
import { textOf, withParts, type Message } from '../../../shared/message';
import { isoDate } from '../../../shared/time';
import { AssetRun, type Funds } from './asset-run';
import type { PaperStore } from './paper-store';
import { anchored, type AssetPrices, type PaperBar } from './prices';

interface Moment {
  time: number;
  /** At one instant, sales come before the purchases that may need their cash. */
  rank: number;
  happen(): void;
}

/** The bars that can be traded through, and why the rest must wait. */
function usable(run: AssetRun, prices: AssetPrices): { bars: PaperBar[]; problem: Message | null } {
  const { last, instrument } = run.asset;
  if (prices.bars.length === 0) return { bars: [], problem: prices.problem };
  if (!run.canRestate()) {
    const problem = `The source no longer has the bar of ${isoDate(last.closedAt)}, so a split or dividend since then could pass for a gain or a loss.`;
    return { bars: [], problem };
  }
  const fresh = prices.bars.filter(({ closedAt }) => closedAt > last.closedAt);
  const unpriced = fresh.find((bar) => prices.rateAt(bar) === undefined);
  if (!unpriced) return { bars: fresh, problem: prices.problem };
  const problem = `There is no exchange rate for ${instrument.currency} on ${isoDate(unpriced.time)}.`;
  return { bars: fresh.slice(0, fresh.indexOf(unpriced)), problem };
}

/**
 * Trades the account through the bars that it has not seen, all assets in order of time. It must run under the write
 * lock. Running it again on the same prices changes nothing.
 */
export function advance(store: PaperStore, pricesBySymbol: ReadonlyMap<string, AssetPrices>): void {
  const account = store.account();
  if (!account) return;
  const funds: Funds = { account, cash: new Decimal(account.cash), store };
  const pending = Map.groupBy(store.pending(), ({ symbol }) => symbol);
  const runs = store.activeAssets().flatMap((asset) => {
    const { symbol } = asset.instrument;
    const prices = pricesBySymbol.get(symbol);
    if (!prices) return [];
    const run = new AssetRun(asset, pending.get(symbol) ?? [], prices, funds);
    return { run, prices, ...usable(run, prices) };
  });
  const moments = runs.flatMap(({ run, bars }) =>
    bars.flatMap((bar): Moment[] => [
      { time: bar.time, rank: run.sellsAt(bar) ? 0 : 1, happen: () => run.open(bar) },
      { time: bar.closedAt, rank: 2, happen: () => run.close(bar) },
    ]),
  );
  for (const { happen } of moments.toSorted((a, b) => a.time - b.time || a.rank - b.rank)) happen();
  for (const { run, prices, bars, problem } of runs) {
    const asset = bars.length > 0 ? anchored(run.asset, prices.bars) : run.asset;
    store.saveAsset({ ...asset, problem: problem && textOf(problem), parts: withParts(problem ?? '').parts });
  }
  store.saveAccount({ ...account, cash: funds.cash.toFixed() });
}
