import { inAtrs, leanOf, type SignalReader } from './signal';

/** Per funding interval, in points. Exchanges rest at 0.01. */
const CROWDED_FUNDING = { long: 0.03, short: -0.01 };

export const volumeBehindMove: SignalReader = (facts, rules) => {
  const ratio = facts.get('volume.ratio');
  const move = inAtrs(facts, facts.get('price.close') - facts.get('ema.20'));
  const heavy = ratio >= rules.heavyVolume;
  if (!(heavy || ratio < rules.lightVolume) || !(Math.abs(move) >= 0.5)) return null;
  const drift = leanOf(move);
  const { side, sign } = leanOf(heavy ? move : -move);
  const [where, traders] = [drift.pick('above', 'below'), drift.pick('buyers', 'sellers')];
  return {
    side,
    family: 'volume',
    strength: heavy ? Math.min(0.8, ratio / 3) : 0.3,
    name: heavy ? 'the heavy volume' : 'the thin volume',
    claim: facts.say(
      (q) =>
        `Volume is ${heavy ? '' : 'only '}${q.value('volume.ratio')} its mean, with the price ${where} its EMA-20.`,
      'ema.20',
    ),
    why: heavy ? `The ${traders} are committing real size.` : `Few ${traders} stand behind this move.`,
    counter: facts.sayIf(
      heavy && facts.dossier.timeframe === '1d' && facts.get('change.1d') * sign < 0,
      (q) =>
        `Look at who did that trading: the price ${drift.pick('fell', 'rose')} ${q.size('change.1d')} on the day. Heavy volume without progress can mark the end of a move.`,
      'volume.ratio',
    ),
    granted: heavy ? 'The volume is on your side.' : 'The move could use more volume behind it.',
  };
};

export const crowdedFunding: SignalReader = (facts) => {
  const rate = facts.get('funding.rate');
  if (!(rate >= CROWDED_FUNDING.long || rate <= CROWDED_FUNDING.short)) return null;
  const { side, pick } = leanOf(-rate);
  const crowd = pick('shorts', 'longs');
  return {
    side,
    family: 'sentiment',
    strength: 0.5,
    name: `the crowded ${crowd}`,
    claim: facts.say(
      (q) => `The funding rate is ${q.value('funding.rate')}, so ${crowd} are paying to stay in.`,
    ),
    why: 'A crowded, leveraged side can be forced out all at once.',
    counter: facts.sayIf(
      facts.get('open_interest.change') < -2,
      (q) => `That crowd is already leaving: open interest is down ${q.size('open_interest.change')}.`,
    ),
    granted: `The ${crowd} are crowded.`,
  };
};

export const newPositions: SignalReader = (facts) => {
  if (!(facts.get('open_interest.change') >= 3 && Math.abs(facts.get('change.1d')) >= 1)) return null;
  const { side, pick } = leanOf(facts.get('change.1d'));
  return {
    side,
    family: 'volume',
    strength: 0.35,
    name: 'the rising open interest',
    claim: facts.say(
      (q) =>
        `Open interest is up ${q.size('open_interest.change')}, and the price ${pick('rose', 'fell')} ${q.size('change.1d')} on the day.`,
    ),
    why: `New ${pick('longs', 'shorts')} are being opened; this is not old positions closing.`,
    counter: null,
    granted: 'New money is taking your side.',
  };
};
