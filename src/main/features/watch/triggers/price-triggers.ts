import { formatNumber, formatPercent, formatPrice } from '../../../../shared/figures';
import { latch, pricesSincePlan, type TriggerResult, type PriceInput, type Trigger } from './trigger';

/** A level is armed again by a close this far back from it: half an ATR, or without one a hundredth. */
const CLEAR_ATRS = 0.5;
const CLEAR_SHARE = 0.01;
/** A move that has not cleared alerts again when it has grown this much. */
const TIMES_LARGER = 1.5;

const level: Trigger<'level', PriceInput> = (bar, _setting, memory) => {
  const conditions = bar.levels.map(({ side, price }) => {
    const sign = side === 'above' ? 1 : -1;
    // The extreme of a bar that was under way may be from before the level was set.
    const reached = bar.openedAt < bar.levelsSetAt ? bar.last : sign > 0 ? bar.high : bar.low;
    const margin = bar.before.atr ? CLEAR_ATRS * bar.before.atr : CLEAR_SHARE * price;
    return {
      key: `${side} ${price}`,
      met: (bar.isLive || bar.at >= bar.levelsSetAt) && sign * (reached - price) >= 0,
      cleared: !bar.isLive && sign * (price - bar.last) > margin,
      text: () =>
        `The price was ${formatPrice(reached)} ${bar.when}, at or ${side} your level of ${formatPrice(price)}.`,
    };
  });
  return latch(conditions, memory, bar.at);
};

/** A plan ends at its stop or its target, so it never clears. */
const exit: Trigger<'exit', PriceInput> = (bar, _setting, memory) => {
  const conditions = bar.plans.map((plan) => {
    const { sessionId, entry, stop, target, name } = plan;
    const since = pricesSincePlan(plan, bar);
    const { high, low } = since ?? bar;
    const sign = Math.sign(entry - stop);
    const [worst, best] = sign > 0 ? [low, high] : [high, low];
    const [stopped, won] = [sign * (worst - stop) <= 0, sign * (best - target) >= 0];
    const [atStop, atTarget] = [`the stop of ${formatPrice(stop)}`, `the target of ${formatPrice(target)}`];
    const reached = stopped && won ? `both ${atStop} and ${atTarget}` : stopped ? atStop : atTarget;
    return {
      key: sessionId,
      met: since !== null && (stopped || won),
      cleared: false,
      text: () => `Reached ${reached} ${bar.when}, from ${name}.`,
    };
  });
  return latch(conditions, memory, bar.at);
};

function describeMove({ before, isLive, last, when }: PriceInput, reached: number): string {
  const isEnd = isLive || last === reached;
  const distance = Math.abs(reached - before.price);
  const size = formatPercent((100 * distance) / before.price);
  const inRanges = before.atr ? ` (${formatNumber(distance / before.atr, 1)} ATR)` : '';
  const move = `${reached > before.price ? 'Rose' : 'Fell'} ${isEnd ? '' : 'as much as '}${size}${inRanges} from the close of ${formatPrice(before.price)}`;
  const end = isEnd ? '' : `, and closed at ${formatPrice(last)}`;
  return `${move} to ${formatPrice(reached)} ${when}${end}.`;
}

/**
 * A move clears with a bar that goes less than half as far in that direction. Until then only a much larger move
 * alerts, so the memory also holds the size of the last one that did.
 */
const move: Trigger<'move', PriceInput> = (bar, { percent, atr }, memory) => {
  const { before } = bar;
  const large = percent === null ? before.atr && before.atr * atr : (before.price * percent) / 100;
  if (!large) return { memory, news: [] };
  const side = (key: string, reached: number, distance: number): TriggerResult => {
    const [size, sizeKey] = [distance / before.price, `${key} size`];
    const reported = Number(memory[sizeKey] ?? Infinity);
    const met = distance >= large;
    const cleared = !bar.isLive && distance < large / 2;
    const kept = met && size >= TIMES_LARGER * reported ? {} : memory;
    const result = latch([{ key, met, cleared, text: () => describeMove(bar, reached) }], kept, bar.at);
    if (key in result.memory) result.memory[sizeKey] = Number(kept[sizeKey] ?? size);
    return result;
  };
  const up = side('up', bar.high, bar.high - before.price);
  const down = side('down', bar.low, before.price - bar.low);
  return { memory: { ...up.memory, ...down.memory }, news: [...up.news, ...down.news] };
};

/** These see each new bar's high and low, and the live price. */
export const PRICE_TRIGGERS = { level, exit, move };
