import { describe, expect, it } from 'vitest';
import { holderStopOf, levelsOf } from '../../../../src/main/debate/levels/levels';
import { chartLevelsOf } from '../../../../src/shared/debate/cone';
import { describeLevels } from '../../../../src/shared/debate/levels-wording';
import { DEFAULT_RULES } from '../../../../src/shared/settings/rules';
import { TEXTBOOK_RULES } from '../../../support/textbook';

/** At 100, with a typical move of 10%: a level must lie over 104.08 or under 96.08. */
function levels(verdict, values = {}, turningPoints?) {
  const facts = Object.entries({ 'price.close': 100, 'atr.14': 2, ...values }).map(([id, value]) => ({
    id,
    value,
  }));
  const forecast = { market: 'stock', price: 100, sessions: 21, volatility: 0.1, drift: 0 };
  const whole = { plan: null, ruling: { articles: [] }, ...verdict };
  const found = levelsOf(whole, { dossier: { timeframe: '1d', facts, forecast, turningPoints } });
  return describeLevels({ ...whole, levels: found })?.sentences ?? [];
}

const tested = (side, price, action, basis = {}) => ({
  side,
  price,
  action,
  timeframe: '1d',
  basis: { kind: 'rules', reading: null, until: null, ...basis },
});
const BUY = { action: 'BUY', plan: { entry: 100, stop: 92, target: 116 } };

describe('a HOLD', () => {
  it('gets the nearest real level on each side that noise would not pass', () => {
    const chart = { 'resistance.1': 102, 'resistance.2': 106, 'ema.20': 97, 'ema.50': 95, 'support.1': 93 };
    expect(levels({ action: 'HOLD' }, chart)).toEqual([
      'A close above 106.00, a resistance, is worth a new debate.',
      'A close below 95.00, the EMA-50, is worth a new debate.',
    ]);
  });

  it("gets the range's edge on a side with no level, and the tested close where there is one", () => {
    const reading = { name: 'the breakout', change: 'appears' };
    const points = { action: 'HOLD', levels: [tested('above', 101.5, 'BUY', { reading, until: 108 })] };
    expect(levels({ action: 'HOLD' }, { 'support.1': 40 }, points)).toEqual([
      'A close above 101.50, up to 108.00, would make it a BUY: the rules would then count the breakout.',
      expect.stringMatching(/^A close below [89]\d\.\d\d is a large move/),
    ]);
  });

  it('gets none when the prices are stale or halted', () => {
    const ruling = { articles: [{ number: 1, result: 'vetoed' }] };
    expect(levels({ action: 'HOLD', ruling }, { 'ema.50': 95 })).toEqual([]);
  });
});

describe("a holder's stop", () => {
  const forecast = { market: 'stock', price: 100, sessions: 21, volatility: 0.1, drift: 0 };
  const dossier = { facts: [{ id: 'price.close', value: 100 }], forecast };
  const stopOf = (verdict, rules = DEFAULT_RULES) =>
    holderStopOf({ plan: null, ruling: { articles: [] }, ...verdict }, { dossier, terms: { rules } })
      .holderStop;

  it('comes with a HOLD and a trim, and with nothing else', () => {
    const stop = stopOf({ action: 'HOLD' });
    expect(stop.price).toBeLessThan(95);
    expect(stop.chance).toBeCloseTo(0.2, 2);
    expect(stopOf({ action: 'SELL', sellShare: 0.7 })).toEqual(stop);
    expect(stopOf({ action: 'SELL', sellShare: 1 })).toBeUndefined();
    expect(stopOf(BUY)).toBeUndefined();
    expect(stopOf({ action: 'HOLD' }, TEXTBOOK_RULES)).toBeUndefined();
    expect(
      stopOf({ action: 'HOLD', ruling: { articles: [{ number: 1, result: 'vetoed' }] } }),
    ).toBeUndefined();
  });

  it('takes the place of a level beyond it, unless the user is known to keep none', () => {
    const drawn = (sellAt, holding) =>
      chartLevelsOf({
        plan: null,
        holderStop: { price: 90, chance: 0.2 },
        levels: [tested('above', 104, 'BUY'), tested('below', sellAt, 'SELL')],
        ...holding,
      }).map(({ name }) => name);
    expect(drawn(93, { held: {}, step: 'hold' })).toEqual(['Stop', 'BUY above', 'SELL below']);
    expect(drawn(88, { held: {}, step: 'hold' })).toEqual(['Stop', 'BUY above']);
    expect(drawn(88, { held: null, step: 'stay-out' })).toEqual(['Stop', 'BUY above']);
    expect(drawn(88, { held: {}, step: 'stay-out' })).toEqual(['BUY above', 'SELL below']);
  });
});

describe('a trade', () => {
  it('says so when it would change with no move', () => {
    const points = {
      action: 'BUY',
      levels: [tested('below', 99.99, 'HOLD', { withNoMove: true, until: 96 })],
    };
    expect(levels(BUY, {}, points)).toEqual([
      'Even with no move, the next close would make it a HOLD. So would one below 99.99, down to 96.00.',
    ]);
  });

  it('has the stop as its level where every other lies beyond it', () => {
    const points = { action: 'BUY', levels: [tested('below', 91, 'HOLD')] };
    expect(levels(BUY, { 'support.1': 90 }, points)).toEqual(['A fall to the stop at 92.00 ends the trade.']);
    const short = { action: 'SELL', plan: { entry: 100, stop: 108, target: 84 } };
    expect(levels(short, { 'resistance.1': 109 })).toEqual(['A rise to the stop at 108.00 ends the trade.']);
  });

  it('has no level between a live price and an entry under it', () => {
    expect(levels(BUY, { 'price.live': 110, 'ema.20': 103, 'ema.50': 95 })).toEqual([
      'A close below 95.00, the EMA-50, is worth a new debate.',
    ]);
  });

  it("claims no action when it is not the rule agents' verdict", () => {
    const below = [tested('below', 98, 'SELL')];
    expect(levels(BUY, { 'support.1': 94 }, { action: 'BUY', levels: below })).toEqual([
      'A close below 98.00 would make it a SELL.',
    ]);
    expect(levels(BUY, { 'support.1': 94 }, { action: 'HOLD', levels: below })).toEqual([
      'A close below 94.00, a support, is worth a new debate.',
    ]);
  });
});
