import { formatNumber, formatPercent, formatPrice } from '../../../shared/figures';
import { latch } from './latch';
import type { Outcome, PriceLook, Trigger } from './trigger';

const TIMES_LARGER = 1.5;

function describe({ before, isLive, last, when }: PriceLook, reached: number): string {
  const isEnd = isLive || last === reached;
  const distance = Math.abs(reached - before.price);
  const size = formatPercent((100 * distance) / before.price);
  const inRanges = before.atr ? ` (${formatNumber(distance / before.atr, 1)} ATR)` : '';
  const move = `${reached > before.price ? 'Rose' : 'Fell'} ${isEnd ? '' : 'as much as '}${size}${inRanges} from the close of ${formatPrice(before.price)}`;
  const end = isEnd ? '' : `, and closed at ${formatPrice(last)}`;
  return `${move} to ${formatPrice(reached)} ${when}${end}.`;
}

/**
 * It clears with a bar that goes less than half as far in that direction. Until then only a much larger move is news,
 * so the memory also holds the size of the last one told.
 */
export const move: Trigger<'move', PriceLook> = (look, { percent, atr }, memory) => {
  const { before } = look;
  const large = percent === null ? before.atr && before.atr * atr : (before.price * percent) / 100;
  if (!large) return { memory, news: [] };
  const side = (key: string, reached: number, distance: number): Outcome => {
    const [size, sizeKey] = [distance / before.price, `${key} size`];
    const told = Number(memory[sizeKey] ?? Infinity);
    const met = distance >= large;
    const cleared = !look.isLive && distance < large / 2;
    const standing = met && size >= TIMES_LARGER * told ? {} : memory;
    const outcome = latch([{ key, met, cleared, text: () => describe(look, reached) }], standing, look.at);
    if (key in outcome.memory) outcome.memory[sizeKey] = Number(standing[sizeKey] ?? size);
    return outcome;
  };
  const up = side('up', look.high, look.high - before.price);
  const down = side('down', look.low, before.price - look.low);
  return { memory: { ...up.memory, ...down.memory }, news: [...up.news, ...down.news] };
};
