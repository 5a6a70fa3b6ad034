import { formatPercent } from '../../../../shared/figures';
import { inAtrs, leanOf, stacking, type SignalReader } from './signal';

const NEAR_ATRS = 1.5;

const nearLevel =
  (kind: 'support' | 'resistance'): SignalReader =>
  (facts) => {
    const id = `${kind}.1`;
    const close = facts.get('price.close');
    const distance = Math.abs(close - facts.get(id));
    if (!(inAtrs(facts, distance) <= NEAR_ATRS)) return null;
    const { side, sign, pick } = leanOf(kind === 'support' ? 1 : -1);
    return {
      side,
      family: 'levels',
      strength: 0.6 - 0.2 * inAtrs(facts, distance),
      name: `the ${kind} close by`,
      claim: facts.say(
        (q) =>
          `${pick('Support', 'Resistance')} at ${q.value(id)} is only ${formatPercent((distance / close) * 100)} ${pick('below', 'above')} the close.`,
        'price.close',
      ),
      why: pick(
        'Buyers turned the price there before, and a stop just under it risks little.',
        'Sellers turned the price there before, which leaves little room overhead.',
      ),
      counter: facts.sayIf(
        stacking(facts) === -sign,
        (q) =>
          `Levels give way in a trend, and this one is being approached from ${pick('under', 'over')} the EMA-50 at ${q.value('ema.50')}.`,
        id,
      ),
      granted: `That ${kind} is real, and no trend is running against it.`,
    };
  };

export const nearSupport = nearLevel('support');
export const nearResistance = nearLevel('resistance');

export const rangeEdge: SignalReader = (facts, rules) => {
  const [low, high] = [facts.get('range.low'), facts.get('range.high')];
  const place = (facts.get('price.close') - low) / (high - low);
  if (!(place >= 0.88 || place <= 0.12)) return null;
  const { side, pick } = leanOf(place - 0.5);
  const edge = pick('high', 'low');
  return {
    side,
    family: 'levels',
    strength: 0.45,
    name: `the pressure on the range's ${edge}`,
    claim: facts.say(
      (q) => `The price is pressing on its 30-bar ${edge} of ${q.value(`range.${edge}`)}.`,
      'price.close',
    ),
    why: pick(
      'Hardly anyone who bought in that time is waiting to get out at even.',
      'Nearly everyone who bought in that time is losing, and their stops lie just below.',
    ),
    counter: facts.sayIf(
      facts.get('volume.ratio') < rules.lightVolume,
      (q) => `A range rarely breaks on volume of ${q.value('volume.ratio')} its mean.`,
    ),
    granted: `The price is at the ${pick('top', 'bottom')} of its range and I have no answer to that.`,
  };
};
