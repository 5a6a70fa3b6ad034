import type { FactReader } from '../../fact-reader';
import { findLongMean, findOpenGap, findStrength, type SwingFinder } from '../../lean/swing-findings';
import { leanOf, stacking, type Lean, type Signal, type SignalReader } from './signal';

type Argument = Pick<Signal, 'family' | 'strength' | 'counter' | 'granted'>;

const arguing =
  (find: SwingFinder, argue: (facts: FactReader, lean: Lean) => Argument): SignalReader =>
  (facts, rules) => {
    const finding = find(facts, rules);
    if (!finding) return null;
    const lean = leanOf(finding.sign);
    return {
      side: lean.side,
      name: finding.name,
      claim: finding.claim,
      why: finding.why,
      ...argue(facts, lean),
    };
  };

export const longMean = arguing(findLongMean, (facts, { sign, pick }) => ({
  family: 'trend',
  strength: 1,
  counter: facts.sayIf(
    stacking(facts) === -sign,
    (q) =>
      `That mean is slow. The close is already ${pick('below', 'above')} the EMA-50 at ${q.value('ema.50')}.`,
  ),
  granted: 'The long trend is on your side, and the faster averages have not turned against it.',
}));

export const strength = arguing(findStrength, (facts, { sign, pick }) => ({
  family: 'momentum',
  strength: 0.6,
  counter: facts.sayIf(
    facts.get('change.30d') * sign < 0,
    (q) =>
      `It has only ${pick('fallen', 'risen')} less than the market: the price is ${pick('down', 'up')} ${q.size('change.30d')} in 30 days.`,
  ),
  granted: `It has ${pick('beaten', 'trailed')} the market over both spans.`,
}));

export const openGap = arguing(findOpenGap, (facts, { sign, pick }) => ({
  family: 'levels',
  strength: 0.4,
  counter: facts.sayIf(
    facts.get('change.7d') * sign < 0,
    (q) =>
      `The price is heading back toward that gap: it is ${pick('down', 'up')} ${q.size('change.7d')} in 7 days.`,
  ),
  granted: 'That gap has held so far.',
}));
