import { total } from '../../../../shared/decimal';
import type { Trade } from '../../../../shared/paper/ledger';
import type { Figures, WinRate } from '../../../../shared/paper/performance';
import { DAY_MS } from '../../../../shared/time';
import { deviation, mean } from '../../../analysis/statistics';
import { RateCounter } from '../../record/statistics/rate';
import type { EquityRun } from '../ledger';
import { YEAR_MS, at, dayEnds, maxDrawdown, returnsBetween, type Series } from './curve';

/** A calendar year's bars span a few days less than the year. */
export const LEAST_YEAR_MS = 360 * DAY_MS;
export const LEAST_RETURNS = 30;
/** Below this a spread is the float's rounding. */
const LEAST_SPREAD = 1e-12;

export interface Path {
  /** The first point is the start, before any trade. */
  times: Series;
  equity: Series;
  /** The market value of longs and shorts together. */
  atRisk: Series;
}

export const spanOf = (times: Series): number => at(times, times.length - 1) - at(times, 0);

/** Counted, not assumed: about 252 for stocks, 365 for coins, 52 for weekly bars, and whatever a mix gives. */
export function periodsPerYear(times: Series): number | null {
  const count = dayEnds(times).length - 1;
  return count < LEAST_RETURNS ? null : count / (spanOf(times) / YEAR_MS);
}

function ratios({ times, equity }: Path): Pick<Figures, 'sharpe' | 'sortino'> {
  const [returns, perYear] = [returnsBetween(equity, dayEnds(times)), periodsPerYear(times)];
  if (returns === null || perYear === null) return { sharpe: null, sortino: null };
  const over = (spread: number): number | null =>
    spread > LEAST_SPREAD ? (mean(returns) / spread) * Math.sqrt(perYear) : null;
  const downside = Math.sqrt(mean(returns.map((change) => Math.min(0, change) ** 2)));
  return { sharpe: over(deviation(returns)), sortino: over(downside) };
}

export function figuresOf(
  path: Path,
  costs: readonly Pick<EquityRun, 'fees' | 'slippage' | 'traded'>[],
  capital: number,
): Figures {
  const { times, equity, atRisk } = path;
  const sumOf = (field: keyof (typeof costs)[number]): string =>
    total(costs.map((cost) => cost[field])).toFixed();
  const paid = { fees: sumOf('fees'), slippage: sumOf('slippage') };
  if (times.length < 2 || capital <= 0) {
    const none = { return: null, cagr: null, sharpe: null, sortino: null, maxDrawdown: null };
    return { ...none, exposure: null, turnover: null, ...paid, endEquity: capital };
  }
  const endEquity = at(equity, times.length - 1);
  const growth = endEquity / capital;
  const solvent = [...times.keys()].filter((index) => index > 0 && at(equity, index) > 0);
  const meanOf = (read: (index: number) => number): number => mean(solvent.map(read));
  const hasYear = spanOf(times) >= LEAST_YEAR_MS && growth > 0;
  return {
    return: growth - 1,
    cagr: hasYear ? growth ** (YEAR_MS / spanOf(times)) - 1 : null,
    ...ratios(path),
    maxDrawdown: maxDrawdown(equity),
    exposure: solvent.length > 0 ? meanOf((index) => at(atRisk, index) / at(equity, index)) : null,
    turnover: solvent.length > 0 ? Number(sumOf('traded')) / meanOf((index) => at(equity, index)) : null,
    ...paid,
    endEquity,
  };
}

/** A trade is won if it made money after costs. Trades that are open at the same time are not independent. */
export function winRateOf(trades: readonly Trade[]): WinRate {
  const counter = new RateCounter();
  for (const { openedAt, closedAt, profit } of trades) {
    const horizonDays = Math.max(1, Math.ceil((closedAt - openedAt) / DAY_MS));
    counter.add({ madeAtMs: openedAt, horizonDays }, Number(profit) > 0);
  }
  const { count, hits, value, interval } = counter.rate();
  return { count, won: hits, rate: value, interval };
}
