import type { AssetFills, FillRow } from '../../../shared/backtest/views';
import { Decimal, ZERO } from '../../../shared/decimal';
import type { Candle } from '../../../shared/market';
import { isoTime } from '../../../shared/time';
import type { Sleeve } from '../ledger/ledger';
import { settled } from '../ledger/money';

/**
 * A sleeve's fills with their running sums. `traded` are the bars that it was traded on, and `quoted` the same bars
 * before they were adjusted for dividends.
 */
export function fillsOf(
  asset: string,
  sleeve: Sleeve,
  { traded, quoted }: Record<'traded' | 'quoted', readonly Candle[]>,
): AssetFills {
  const last = traded.at(-1);
  if (!last) throw new RangeError(`${asset} has no bars.`);
  const adjustments = new Map(
    traded.map(({ time, close }, index) => [time, close / (quoted[index]?.close ?? close)]),
  );
  let [held, cash] = [ZERO, new Decimal(sleeve.cash)];
  const fills = sleeve.fills.map(({ time, ref, ...fill }): FillRow => {
    const sign = fill.side === 'buy' ? 1 : -1;
    held = held.plus(new Decimal(fill.units).times(sign));
    cash = cash.minus(new Decimal(fill.value).times(sign)).minus(fill.fee);
    return {
      at: isoTime(time),
      decidedAt: isoTime(Number(ref)),
      ...fill,
      adjustment: Number((adjustments.get(time) ?? 1).toPrecision(7)),
      held: held.toFixed(),
      cash: cash.toFixed(),
    };
  });
  const value = settled(held.times(last.close));
  return {
    asset,
    capital: sleeve.cash,
    fills,
    end: {
      at: isoTime(last.closedAt),
      held: held.toFixed(),
      price: last.close,
      value: value.toFixed(),
      cash: cash.toFixed(),
      equity: cash.plus(value).toFixed(),
    },
  };
}
