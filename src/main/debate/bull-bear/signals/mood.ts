import { leanOf, stacking, type SignalReader } from './signal';

export const extremeMood: SignalReader = (facts, rules) => {
  const index = facts.get('fear_greed');
  if (!(index < rules.extremeFear || index > rules.extremeGreed)) return null;
  const { side, sign, pick } = leanOf(50 - index);
  const mood = pick('fear', 'greed');
  return {
    side,
    family: 'reversion',
    strength: 0.5,
    name: `the crowd's ${mood}`,
    claim: facts.say((q) => `Fear & Greed stands at ${q.value('fear_greed')}, which is extreme ${mood}.`),
    why: `When nearly everyone has already ${pick('sold', 'bought')}, few are left to push further.`,
    counter: facts.sayIf(
      stacking(facts) === -sign,
      (q) =>
        `${pick('Fear', 'Greed')} can last for weeks, and it times nothing while the price holds ${pick('below', 'above')} the EMA-20 at ${q.value('ema.20')}.`,
      'fear_greed',
    ),
    granted: 'The crowd is all on one side, and no settled trend carries it.',
  };
};

export const newsTone: SignalReader = (facts, rules) => {
  const sentiment = facts.get('news.sentiment');
  if (!(Math.abs(sentiment) > rules.regimeSentiment)) return null;
  const { side, sign, pick } = leanOf(sentiment);
  return {
    side,
    family: 'sentiment',
    strength: Math.min(1, Math.abs(sentiment) * 2),
    name: pick('the good news', 'the bad news'),
    claim: facts.say((q) => `News sentiment is ${q.value('news.sentiment')}.`),
    why: `The headlines give ${pick('buyers', 'sellers')} a reason to act.`,
    counter: facts.sayIf(
      facts.get('change.7d') * sign < 0,
      (q) =>
        `The market has read that news too, and is ${pick('down', 'up')} ${q.size('change.7d')} in 7 days.`,
    ),
    granted: facts.has('change.7d')
      ? 'The news runs your way, and the price agrees with it.'
      : 'The news runs your way.',
  };
};
