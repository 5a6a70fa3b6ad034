import type { FactReader } from '../../fact-reader';
import { inAtrs, leanOf, type SignalReader } from './signal';

const FRESH_CROSS_BARS = 10;

/** A change in units of what its volatility makes ordinary. Where that is unknown, 40% a year is assumed. */
function surprise(facts: FactReader, days: 7 | 30): number {
  return facts.get(`change.${days}d`) / ((facts.get('volatility.30d') || 40) * Math.sqrt(days / 365));
}

export const monthMove: SignalReader = (facts) => {
  if (!facts.has('change.30d')) return null;
  const size = Math.abs(surprise(facts, 30));
  const { side, sign, pick } = leanOf(facts.get('change.30d'));
  return {
    side,
    family: 'momentum',
    strength: Math.min(1.3, size * 0.8),
    name: pick("the month's gain", "the month's loss"),
    claim: facts.say((q) => `The price is ${pick('up', 'down')} ${q.size('change.30d')} in 30 days.`),
    why: pick(
      'Buying that lasts a month is more than one headline, and it draws in those who missed it.',
      'Selling that lasts a month is more than one scare, and it wears down those who still hold.',
    ),
    counter:
      facts.sayIf(
        surprise(facts, 7) * sign < -0.4,
        (q) =>
          `That is the old story. In the last 7 days the price is ${pick('down', 'up')} ${q.size('change.7d')}.`,
      ) ??
      facts.sayIf(
        size < 0.7 && facts.has('volatility.30d'),
        (q) =>
          `With volatility at ${q.value('volatility.30d')}, a month like that is well within ordinary noise.`,
        'change.30d',
      ),
    granted: `The month belongs to the ${pick('buyers', 'sellers')}, and the move is too large to call noise.`,
  };
};

export const weekMove: SignalReader = (facts, rules) => {
  if (!facts.has('change.7d')) return null;
  const size = Math.abs(surprise(facts, 7));
  const { side, sign, pick } = leanOf(facts.get('change.7d'));
  return {
    side,
    family: 'momentum',
    strength: Math.min(1, size * 0.55),
    name: pick("this week's rise", "this week's fall"),
    claim: facts.say((q) => `It has ${pick('gained', 'lost')} ${q.size('change.7d')} in the last 7 days.`),
    why: `The ${pick('buying', 'selling')} is happening now, not in the past.`,
    counter:
      facts.sayIf(
        surprise(facts, 30) * sign < -0.4,
        (q) =>
          `One week is only a ${pick('bounce', 'dip')}: over 30 days the price is still ${pick('down', 'up')} ${q.size('change.30d')}.`,
      ) ??
      facts.sayIf(
        facts.get('volume.ratio') < rules.lightVolume,
        (q) => `Few are following that move: volume is only ${q.value('volume.ratio')} its mean.`,
      ) ??
      facts.sayIf(
        size < 0.7 && facts.has('volatility.30d'),
        (q) => `A week like that proves little when volatility is ${q.value('volatility.30d')}.`,
        'change.7d',
      ),
    granted: `The week went your way, and I find nothing in it to explain away.`,
  };
};

export const macdCross: SignalReader = (facts) => {
  const id = ['macd.cross.up', 'macd.cross.down'].find((cross) => facts.has(cross));
  if (!id) return null;
  const { side, sign, pick } = leanOf(id === 'macd.cross.up' ? 1 : -1);
  const faint = Math.abs(inAtrs(facts, facts.get('macd.histogram'))) < 0.05;
  return {
    side,
    family: 'momentum',
    strength: (facts.get(id) <= FRESH_CROSS_BARS ? 0.8 : 0.5) * (faint ? 0.5 : 1),
    name: `the MACD cross`,
    claim: facts.say((q) => {
      const since = facts.has('macd.histogram') ? `, and the histogram is ${q.value('macd.histogram')}` : '';
      return `MACD crossed ${pick('above', 'below')} its signal ${q.value(id)}${since}.`;
    }),
    why: `Momentum turned ${pick('up', 'down')} then and has not turned back.`,
    counter:
      facts.sayIf(
        facts.get('macd.line') * sign < 0,
        (q) =>
          `The MACD line is still ${q.value('macd.line')}, ${pick('under', 'over')} zero. A cross on that side is often just a pause in the ${pick('decline', 'advance')}.`,
      ) ??
      facts.sayIf(
        faint,
        (q) =>
          `The lines have barely parted: a histogram of ${q.value('macd.histogram')} can flip in one bar.`,
      ),
    granted: `MACD is on your side of both its signal and zero.`,
  };
};

/** RSI off its midpoint, short of the extremes that `reversion.ts` reads the other way. */
export const rsiLean: SignalReader = (facts, rules) => {
  const rsi = facts.get('rsi.14');
  if (!(rsi > rules.oversold && rsi < rules.overbought && Math.abs(rsi - 50) >= 5)) return null;
  const { side, pick } = leanOf(rsi - 50);
  const nearlySpent = rsi > rules.overbought - 4 || rsi < rules.oversold + 4;
  return {
    side,
    family: 'momentum',
    strength: Math.min(0.55, Math.abs(rsi - 50) / 25),
    name: pick('the firm RSI', 'the weak RSI'),
    claim: facts.say((q) => `RSI is ${q.value('rsi.14')}.`),
    why: pick(
      'Gains outweigh losses, and it is not yet overbought.',
      'Losses outweigh gains, and it is not yet oversold.',
    ),
    counter: facts.sayIf(
      nearlySpent,
      (q) =>
        `An RSI of ${q.value('rsi.14')} is nearly ${pick('overbought', 'oversold')}; there is little room left.`,
    ),
    granted: `RSI leans your way and has room to run.`,
  };
};
