import { describe, expect, it } from 'vitest';
import { settled } from '../../../src/main/analysis/price-gate/gate';
import { haltedBars } from '../../../src/main/analysis/price-gate/halt';
import { answersOffered } from '../../../src/shared/message';
import { dayOf, furthestOff, gate, sound, times, unadjusted, withoutVolume } from './bars';

const right = sound();
const day = dayOf(right, 200);
const offered = ({ doubts }) =>
  doubts.flatMap(({ parts }) => answersOffered(parts).map(({ answer }) => answer));

describe('a split', () => {
  it.each([2, 3, 1.5, 10, 50, 1 / 2, 1 / 10, 1 / 50])('of %f shares for one is restated', (ratio) => {
    const { candles, doubts, notes, splits } = gate(unadjusted(right, 200, ratio));
    expect(furthestOff(candles, right)).toBeLessThan(1e-8);
    expect(candles[10].volume).toBeCloseTo(right[10].volume, 4);
    expect(splits).toEqual([{ at: right[200].closedAt, ratio }]);
    expect(notes).toEqual([expect.stringContaining(`Restated the prices before ${day}`)]);
    expect(doubts).toEqual([]);
  });

  it.each([2, 3, 10])('of %f for one leaves a volume that its source had restated', (ratio) => {
    const { candles } = gate(times(right, 0, 200, ratio), {}, { [day]: `${ratio}:1` });
    expect(candles[190].volume).toBe(right[190].volume);
  });

  it('is restated twice over', () => {
    expect(furthestOff(gate(unadjusted(unadjusted(right, 100, 4), 200, 10)).candles, right)).toBeLessThan(
      1e-8,
    );
  });

  it('is restated on the very day, when it is the last bar', () => {
    expect(furthestOff(gate(unadjusted(right, 299, 4)).candles, right)).toBeLessThan(1e-8);
  });

  it('is read from the adjusted close, however small, with no volume to go by', () => {
    const quoted = withoutVolume(unadjusted(right, 200, 1.25));
    const { candles, adjusted, doubts } = gate(quoted, { adjusted: right });
    expect(furthestOff(candles, right)).toBeLessThan(1e-8);
    expect(furthestOff(adjusted, right)).toBeLessThan(1e-8);
    expect(doubts).toEqual([]);
  });

  it('that is too small to stand out is restated when the user names it', () => {
    const { candles } = gate(unadjusted(right, 200, 1.1), {}, { [day]: '11:10' });
    expect(furthestOff(candles, right)).toBeLessThan(1e-8);
  });

  it('is never assumed of a coin', () => {
    const fallen = unadjusted(right, 200, 2);
    expect(gate(fallen, { instrument: { assetClass: 'crypto' } })).toMatchObject({
      candles: fallen,
      notes: [],
    });
  });
});

describe('a real move', () => {
  it.each([0.48, 0.1, 2])('by a factor of %f on a rush of money stays', (factor) => {
    const moved = times(times(right, 200, 300, factor), 200, 201, 1, 8 / Math.min(factor, 1));
    if (factor < 0.2) moved[200] = { ...moved[200], high: moved[200].high * 1.3 };
    expect(gate(moved)).toMatchObject({ candles: moved, notes: [], doubts: [] });
  });

  it('stays though it comes straight back, if it was traded', () => {
    const squeezed = times(right, 200, 202, 2.4, 12);
    expect(gate(squeezed)).toMatchObject({ candles: squeezed, notes: [], doubts: [] });
  });
});

describe('a fault in the data', () => {
  const london = { instrument: { currency: 'GBp' } };

  it.each([
    ['the last bars', 297, 300],
    ['the first bars', 0, 3],
    ['months in the middle', 100, 180],
  ])('that puts %s in pounds is mended', (_, from, to) => {
    const { candles, notes, splits } = gate(times(right, from, to, 0.01), london);
    expect(furthestOff(candles, right)).toBeLessThan(1e-8);
    expect(notes).toEqual([expect.stringContaining('100 times too low')]);
    expect(splits).toEqual([]);
  });

  it.each([100, 10, 0.1, 0.001])('that slips the decimal point by %f is mended', (factor) => {
    expect(furthestOff(gate(times(right, 200, 202, factor)).candles, right)).toBeLessThan(1e-8);
  });

  it('of any other size is left out, as the true price is unknown', () => {
    const { candles, notes } = gate(times(right, 200, 201, 3.7));
    expect(candles).toEqual(right.toSpliced(200, 1));
    expect(notes).toEqual([expect.stringContaining(`Left out the bar of ${day}`)]);
  });

  it('in one high alone is mended', () => {
    const { candles } = gate(right.with(200, { ...right[200], high: right[200].high * 100 }));
    expect(furthestOff(candles, right)).toBeLessThan(1e-8);
  });
});

describe('a jump that nothing settles', () => {
  const quoted = withoutVolume(unadjusted(right, 200, 4));

  it('is left as it is, and asked about', () => {
    const gated = gate(quoted);
    expect(gated.candles).toEqual(quoted);
    expect(offered(gated)).toEqual(['4:1', 'real']);
    expect(() => settled(gated)).toThrow(`--jump "ACME@${day}=4:1"`);
  });

  it('may be a fault when it is the last bar', () => {
    expect(offered(gate(times(right, 299, 300, 100)))).toContain('wrong');
  });

  it('is in doubt at Yahoo only until it has had the time to come back', () => {
    const yahoo = { origin: { kind: 'yahoo', label: 'Yahoo Finance' } };
    expect(offered(gate(times(right, 299, 300, 0.37), yahoo))).toEqual(['wrong', 'real']);
    expect(offered(gate(times(right, 290, 300, 0.37), yahoo))).toEqual([]);
  });

  it('is not asked about where the result does not depend on it', () => {
    const { candles, notes } = settled(gate(quoted), 90);
    expect(candles).toEqual(quoted.slice(200));
    expect(notes).toEqual([expect.stringContaining(`The bars before ${day} are left out`)]);
  });

  it('is what the user says, and the note tells how to take that back', () => {
    const split = gate(quoted, {}, { [day]: '4:1' });
    expect(furthestOff(split.candles, right)).toBeLessThan(1e-8);
    const real = gate(quoted, {}, { [day]: 'real' });
    expect(real).toMatchObject({ candles: quoted, doubts: [] });
    for (const { messages } of [split, real]) {
      expect(answersOffered(messages.flat())).toEqual([{ symbol: 'ACME', day, answer: 'ask' }]);
    }
  });

  it('is not split a second time in a file that has since been adjusted', () => {
    expect(gate(right, {}, { [day]: '4:1' })).toMatchObject({ candles: right, notes: [] });
  });
});

describe('a busy day', () => {
  const busy = (candles, at, factor) => times(candles, at, at + 1, 1, factor);

  it('does not make a consolidation real, where the volume is restated already', () => {
    const quoted = busy(times(right, 0, 200, 0.1), 200, 5);
    expect(offered(gate(quoted))).toEqual(['1:10', 'wrong', 'real']);
  });

  it.each([
    [10, 299],
    [10, 298],
    [0.1, 298],
  ])('does not make a slip by %f on bar %i real', (factor, at) => {
    const slipped = busy(times(right, at, at + 1, factor), at, 5);
    expect(offered(gate(slipped, { instrument: { assetClass: 'crypto' } }))).toEqual(['wrong', 'real']);
  });

  it('makes a fourfold rise real, if it is busy enough', () => {
    const risen = busy(times(right, 200, 300, 4), 200, 20);
    expect(gate(risen)).toMatchObject({ candles: risen, notes: [], doubts: [] });
  });
});

describe('weekly bars', () => {
  const weekly = { timeframe: '1w' };
  const weeks = sound({ timeframe: '1w', weekdaysOnly: false });
  /** The week opens where the last one closed, and moves to its close. */
  const movingAt = (candles, at) => {
    const [open, { close }] = [candles[at - 1].close, candles[at]];
    const range = { high: Math.max(open, close), low: Math.min(open, close) };
    return candles.with(at, { ...candles[at], open, ...range });
  };

  it('keep a fall of a third that is made good the next week', () => {
    const dipped = movingAt(movingAt(times(weeks, 200, 201, 0.66), 200), 201);
    expect(gate(dipped, weekly)).toMatchObject({ candles: dipped, notes: [], doubts: [] });
  });

  it('follow the adjusted close through a consolidation in the week of a crash', () => {
    const crashed = movingAt(times(weeks, 200, 300, 0.3), 200);
    const quoted = movingAt(unadjusted(crashed, 200, 0.1), 200);
    const { candles, adjusted } = gate(quoted, { ...weekly, adjusted: crashed });
    expect(furthestOff(candles, crashed)).toBeLessThan(1e-8);
    expect(furthestOff(adjusted, crashed)).toBeLessThan(1e-8);
  });
});

describe('a halt', () => {
  const stood = (candles, count, volume) =>
    candles.map((bar, at) => {
      const { close } = candles.at(-1 - count);
      return at < candles.length - count
        ? bar
        : { ...bar, open: close, high: close, low: close, close, volume };
    });

  it.each([
    ['forty days with no trade', right, 40, 0, 40],
    ['two days with no trade', right, 2, 0, 2],
    ['a holiday that the source filled in', right, 1, 0, 0],
    ['two thin days at one price', right, 2, 100, 0],
    ['a week at one price', right, 5, 100, 5],
    ['two flat days of a fund, which never has volume', withoutVolume(right), 2, null, 0],
    ['one weekly bar with no trade', sound({ timeframe: '1w', weekdaysOnly: false }), 1, 0, 1],
    ['ten quiet minutes', sound({ timeframe: '1m', start: '2023-01-03' }), 10, 0, 0],
  ])('is judged from %s', (_, candles, count, volume, halted) => {
    expect(haltedBars(stood(candles, count, volume), 299)).toBe(halted);
  });

  it.each([0, right[289].volume])('is judged from copies of the last bar, with a volume of %f', (volume) => {
    const copied = right.map((bar, at) =>
      at < 290 ? bar : { ...right[289], time: bar.time, closedAt: bar.closedAt, volume },
    );
    expect(haltedBars(copied, 299)).toBe(10);
  });
});
