import { inWholeUnits } from '../../../shared/currency';
import { Decimal } from '../../../shared/decimal';
import type { Candle } from '../../../shared/market';
import type { Message } from '../../../shared/message';
import type { Basis, PaperHold, PaperListing } from '../../../shared/paper/account';
import { openingTime, type TimedCandle } from '../../../shared/record/call';
import { DAY_MS, isoDate } from '../../../shared/time';
import { splitsSince } from '../../analysis/splits';
import type { PriceSpan } from '../../sources/markets/markets';
import { anchorOf } from '../record/scoring/price-scale';

/** A bar as it was quoted on its day. Its `time` is when it really opened. */
export interface PaperBar extends Candle {
  /** Its adjusted close over its quoted one. It steps at each split and dividend. */
  adjustment: number;
}

/** A listing with the last bar that the account has traded through. */
export type Followed = PaperListing & { last: Basis };

export interface FileBars {
  bars: PaperBar[];
  problem: Message;
}

export interface AssetPrices {
  bars: PaperBar[];
  /** Coins have no splits or dividends, though a later file of anything may be on another scale. */
  isRestated: boolean;
  /** The worth of one unit of the price in the account's currency: null if the same, undefined if unknown. */
  rateAt(bar: Pick<Candle, 'time'>): Decimal | null | undefined;
  /** Why newer bars may be lacking. */
  problem: Message | null;
}

/** Yahoo's prices have seven digits, so a smaller step is rounding. */
const LEAST_STEP = 2e-5;

const denoised = (price: number): number => Number(price.toPrecision(7));

export function quotedBars({ candles, splits }: PriceSpan, adjusted: readonly TimedCandle[]): PaperBar[] {
  return candles.map((candle, index) => {
    const ratio = splitsSince(splits, candle.closedAt);
    const quoted = (price: number): number => (ratio === 1 ? price : denoised(price * ratio));
    const close = quoted(candle.close);
    return {
      time: openingTime(candle),
      closedAt: candle.closedAt,
      open: quoted(candle.open),
      high: quoted(candle.high),
      low: quoted(candle.low),
      close,
      volume: null,
      adjustment: (adjusted[index]?.close ?? Number.NaN) / close,
    };
  });
}

/** What a price of the basis's time must be multiplied by to be one of the bar's. `then` is the basis's own bar. */
export function stepBetween(basis: Basis, then: PaperBar, bar: PaperBar): number {
  const step = (then.close * then.adjustment) / basis.close / bar.adjustment;
  return Math.abs(step - 1) < LEAST_STEP ? 1 : Number(step.toPrecision(6));
}

/** Moves a file's anchor up to its last bar, so that a later file need not reach back to the verdict. */
export function anchored<Followed extends Pick<PaperHold, 'anchor' | 'last'>>(
  followed: Followed,
  bars: readonly PaperBar[],
): Followed {
  const seen = bars.filter(({ closedAt }) => closedAt <= followed.last.closedAt);
  return followed.anchor && seen.length > 0 ? { ...followed, anchor: anchorOf(seen) } : followed;
}

export function restated(level: number | null, step: number): number | null {
  return level === null || step === 1 ? level : denoised(level * step);
}

/** A bar is converted at the rate's close of the day before, which was known when it opened. */
export const rateDay = ({ time }: Pick<Candle, 'time'>): string => isoDate(time - DAY_MS);

/** `rates` are of the whole currency, by day; null when that is the account's. */
export function converter(unit: string, rates: Map<string, { rate: Decimal }> | null): AssetPrices['rateAt'] {
  const worth = new Decimal(inWholeUnits(unit).worth);
  return (bar) => {
    if (!rates) return worth.eq(1) ? null : worth;
    const found = rates.get(rateDay(bar));
    return found && worth.times(found.rate);
  };
}
