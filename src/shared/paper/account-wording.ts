import { formatDecimal, formatPercent, formatPrice, signed } from '../figures';
import { isoDate, isoTime } from '../time';
import type { AutoFollow, PaperFill, PaperOrder, PaperPosition, PaperView } from './account';
import type { FillCause } from './ledger';
import { change, fall, money, ratio } from './wording';

export const AUTO_FOLLOW_NAMES: Record<AutoFollow, string> = {
  none: 'Only the verdicts I choose',
  watchlist: 'New verdicts from the watchlist',
  all: 'Every new verdict',
};

export const FILL_TIMING =
  'An order fills at the first open after it was placed, and the fill shows once that bar has closed.';

export const BUY_AND_HOLD_NOTE =
  'Buy and hold shares the capital equally among the assets traded, buys each at its first fill and never sells. It ends where their prices do.';

export const FILL_CAUSES: Record<FillCause, string> = {
  verdict: 'verdict',
  stop: 'stop',
  target: 'target',
  margin: 'short ran out of cover',
  closed: 'closed by you',
};

/** `2024-11-12 14:30 UTC`. A bar's last millisecond reads as the minute that ends it. */
export const moment = (timeMs: number): string =>
  `${isoTime(timeMs + 1)
    .slice(0, 16)
    .replace('T', ' ')} UTC`;

const level = (price: number | null): string => (price === null ? '' : formatPrice(price));
const priced = (price: number, currency: string | null): string =>
  `${formatPrice(price)} ${currency ?? ''}`.trim();

/** Four decimals of a unit or more, and all of less. */
const units = (count: string): string =>
  formatDecimal(Number(count) >= 1 ? count.replace(/(\.\d{4})\d+/, '$1') : count);

export function describeOrder({ direction, share, sellShare, sessionId }: PaperOrder): string {
  const sale = sellShare === undefined ? 'Sell all' : `Sell ${Math.round(sellShare * 100)}% of the holding`;
  if (direction === 'none') return sessionId === null ? 'Close the position' : sale;
  const size = `up to ${formatPercent(share)} of equity`;
  if (direction === 'long') return `Buy ${size}`;
  return sellShare === undefined ? `Short ${size}` : `${sale}, or with none, short ${size}`;
}

export function describeTerms({ capital, currency, startedAt, costs }: PaperView): string {
  return `Pretend money: ${money(capital)} ${currency} since ${moment(startedAt)}, paying ${costs.feeBps} bp in fees and ${costs.slippageBps} bp in slippage on each fill.`;
}

export function accountFigures({
  equity,
  cash,
  capital,
  currency,
  figures,
  curve,
  buyAndHold,
}: PaperView): Record<string, string> {
  const held = buyAndHold.at(-1);
  const isBehind = held && held.time < (curve.at(-1)?.time ?? 0);
  const heldName = `Buy and hold${isBehind ? ` to ${isoDate(held.time)}` : ''}`;
  return {
    Equity: `${money(equity)} ${currency}`,
    Cash: money(cash),
    Return: change(figures.return),
    ...(held && { [heldName]: change(held.equity / Number(capital) - 1) }),
    'Maximum drawdown': fall(figures.maxDrawdown),
    Sharpe: ratio(figures.sharpe),
    Fees: money(figures.fees),
    Slippage: money(figures.slippage),
  };
}

/** A table's columns, for the screen and the terminal alike. `figures` are the places of those aligned right. */
export interface Columns<Row> {
  cells: Record<string, (row: Row) => string>;
  figures: number[];
}

export const POSITION_COLUMNS: Columns<PaperPosition> = {
  cells: {
    Symbol: ({ symbol }) => symbol,
    Side: ({ direction }) => direction,
    Units: (position) => units(position.units),
    Price: ({ price, currency }) => priced(price, currency),
    Stop: ({ stop }) => level(stop),
    Target: ({ target }) => level(target),
    Value: ({ value }) => money(value),
    Profit: ({ profit }) => signed(money(profit)),
    'Priced at': ({ pricedAt }) => moment(pricedAt),
  },
  figures: [2, 3, 4, 5, 6, 7],
};

export const PENDING_COLUMNS: Columns<PaperView['pending'][number]> = {
  cells: {
    Symbol: ({ symbol }) => symbol,
    Order: describeOrder,
    Stop: ({ stop }) => level(stop),
    Target: ({ target }) => level(target),
    Fills: ({ timeframe, placedAt }) => `first ${timeframe} open after ${moment(placedAt)}`,
  },
  figures: [2, 3],
};

export const FILL_COLUMNS: Columns<PaperFill> = {
  cells: {
    Symbol: ({ symbol }) => symbol,
    'Bar opened': ({ time }) => moment(time),
    Side: ({ side }) => side,
    Why: ({ cause }) => FILL_CAUSES[cause],
    Units: (fill) => units(fill.units),
    Price: ({ price, currency }) => priced(Number(price), currency),
    Rate: ({ rate }) => (rate === null ? '' : formatPrice(Number(rate))),
    Value: ({ value }) => money(value),
    Fee: ({ fee }) => money(fee),
  },
  figures: [4, 5, 6, 7, 8],
};

export const PASSED_COLUMNS: Columns<PaperOrder> = {
  cells: {
    Symbol: ({ symbol }) => symbol,
    Placed: ({ placedAt }) => moment(placedAt),
    Order: describeOrder,
    'What happened': ({ note }) => note ?? '',
  },
  figures: [],
};
