import { formatNumber, formatPercent, plural, signed } from '../figures';
import { formatMoney } from '../money';
import type { Figures, Performance, WinRate } from './performance';

export const NO_FIGURE = 'n/a';

const or = (value: number | null, format: (value: number) => string): string =>
  value === null ? NO_FIGURE : format(value);

export const share = (fraction: number | null): string => or(fraction, (value) => formatPercent(value * 100));
export const change = (fraction: number | null): string => or(fraction, (value) => signed(share(value)));
export const fall = (fraction: number | null): string => or(fraction, (value) => share(-value));
export const ratio = (value: number | null): string => or(value, (known) => formatNumber(known, 2));

/** Cents, and more decimals for an account kept in a coin. */
export function money(amount: string | number): string {
  const size = Math.abs(Number(amount));
  return formatMoney(amount, null, size >= 0.1 || size < 1e-6 ? 2 : 6);
}

export function describeWins({ count, won, rate, interval }: WinRate): string {
  if (count === 0) return 'No trade has closed.';
  const range = interval
    ? `95% interval ${share(interval.low)} to ${share(interval.high)}`
    : 'too few for an interval';
  return `Won ${formatNumber(won, 0)} of ${plural(count, 'closed trade')} after costs: ${share(rate)} (${range}).`;
}

export function describePeriod({ from, to, sleeves, capital, openTrades }: Performance): string {
  const dates = from && to ? `${from.slice(0, 10)} to ${to.slice(0, 10)}, ` : '';
  const open =
    openTrades > 0 ? ` ${plural(openTrades, 'position')} still open, valued at the last close.` : '';
  return `${dates}${plural(sleeves, 'asset')}, starting from ${money(capital)}.${open}`;
}

const FIGURES: Record<string, (figures: Figures) => string> = {
  Return: (figures) => change(figures.return),
  'A year (CAGR)': ({ cagr }) => change(cagr),
  Sharpe: ({ sharpe }) => ratio(sharpe),
  Sortino: ({ sortino }) => ratio(sortino),
  'Maximum drawdown': ({ maxDrawdown }) => fall(maxDrawdown),
  Exposure: ({ exposure }) => share(exposure),
  Turnover: ({ turnover }) => or(turnover, (value) => `${formatNumber(value)}x`),
  Fees: ({ fees }) => money(fees),
  Slippage: ({ slippage }) => money(slippage),
  'Final equity': ({ endEquity }) => money(endEquity),
};

/** Tables for the screen and the terminal alike. The first row is the heading, and the first cell names its row. */
export function figureRows({ strategy, buyAndHold }: Performance): string[][] {
  return [
    ['Figure', 'Verdicts', 'Buy and hold'],
    ...Object.entries(FIGURES).map(([name, cell]) => [name, cell(strategy), cell(buyAndHold)]),
  ];
}

const PART_HEADING = ['Return', 'Buy and hold', 'Drawdown', 'Buy and hold', 'Trades won'];

function partCells({ strategy, buyAndHold, trades }: Performance['byYear' | 'byRegime'][number]): string[] {
  return [
    change(strategy.return),
    change(buyAndHold.return),
    fall(strategy.maxDrawdown),
    fall(buyAndHold.maxDrawdown),
    trades.count === 0 ? 'no trades' : `${formatNumber(trades.won, 0)} of ${formatNumber(trades.count, 0)}`,
  ];
}

export function yearRows({ byYear }: Performance): string[][] {
  return [
    ['Year', ...PART_HEADING],
    ...byYear.map((part) => [`${part.year}${part.isPartial ? ' (part)' : ''}`, ...partCells(part)]),
  ];
}

export function regimeRows({ byRegime }: Performance): string[][] {
  return [
    ['Regime', 'Time', ...PART_HEADING],
    ...byRegime.map((part) => [part.regime ?? 'unknown', share(part.share), ...partCells(part)]),
  ];
}

export const REGIME_NOTE =
  "A regime is as the last verdict judged it. Each asset's bars in it are joined end to end, and the assets are averaged.";
