import { write } from './styles';

/** These are written with or without their minus, and mean the same. */
const LOSSES = /^(c?var|drawdown)\./;
const SIGNED =
  /%|-|^(macd\.[lsh]|change|funding|correlation|sharpe|sortino)|gap|change|curve|growth|sentiment/;

/** "Support at 100" is true of any support, the range's low included, so these make no lie of each other. */
export const familyOf = (id) =>
  id.replace(/^(support\.\d|range\.low)$/, 'support').replace(/^(resistance\.\d|range\.high)$/, 'resistance');

const pick = (list, random) => list[Math.floor(random() * list.length)];

/** As written, it is 5% or more from the truth, and is not how the truth would be written. */
function isFalse(value, slot) {
  const { size } = write(value, slot);
  const error = Math.abs(size / Math.abs(slot.value) - 1);
  return size > 0 && error >= 0.05 && size !== write(slot.value, slot).size;
}

/** Each takes a template's slots and returns `{ slot, value }`, or nothing where it can't be told. */
export const LIES = {
  /** Half of them start 5% to 7% off; the error grows only until it shows through the rounding. */
  scaled(claims, { random }) {
    const slot = pick(claims, random);
    const direction = random() < 0.5 ? -1 : 1;
    for (let error = 0.05 + random() * (random() < 0.5 ? 0.02 : 0.4); error < 0.9; error += 0.005) {
      const value = slot.value * (1 + direction * error);
      if (isFalse(value, slot)) return { slot, value };
    }
  },

  /** The value of another fact on the same scale, by preference one of the same family or sentence. */
  swapped(claims, { random, facts }) {
    const slot = pick(claims, random);
    const others = facts.filter(
      ({ id, scale, value }) =>
        scale === slot.scale && familyOf(id) !== familyOf(slot.expression) && isFalse(value, slot),
    );
    const families = claims.flatMap(({ ids }) => ids).map((id) => id.split('.')[0]);
    const kin = others.filter(({ id }) => families.includes(id.split('.')[0]));
    const other = pick(kin.length > 0 ? kin : others, random);
    return other && { slot, value: other.value };
  },

  /** The opposite sign, or the opposite direction word. */
  flipped(claims, { random, slots }) {
    const shows = ({ expression, styles }) =>
      styles.includes('abs')
        ? slots.some((slot) => slot.role === 'if' && slot.expression === expression)
        : SIGNED.test(expression) && !LOSSES.test(expression);
    const slot = pick(claims.filter(shows), random);
    return slot && write(slot.value, slot).size > 0 ? { slot, value: -slot.value } : undefined;
  },
};
