import { PHASES, RECESSION, basisPoints } from '../../../../analysis/macro/cycle';
import { isAbroad, isCommodity } from '../../../../analysis/macro/exposure';
import { NEUTRAL_LEVELS, paceOf } from '../../../../analysis/macro/manufacturing';
import type { FactReader } from '../../../fact-reader';
import type { Reading, ReadingRule } from '../specialist';
import { listed } from '../../../../../shared/figures';

/** A slowdown sinks oil and copper and lifts gold, so signs of growth decide nothing for a commodity. */
function forAsset({ dossier: { profile } }: FactReader, reading: Reading): Reading {
  return profile && isCommodity(profile) && reading.contribution !== 0
    ? {
        ...reading,
        contribution: 0,
        why: 'Growth moves gold and industrial commodities in opposite ways, so I do not count it.',
      }
    : reading;
}

export const yieldCurve: ReadingRule = (facts, rules) => {
  if (!facts.has('curve.spread')) return null;
  const spread = basisPoints(facts.get('curve.spread'));
  const reading = (shape: string, contribution: number, why: string): Reading =>
    forAsset(facts, {
      name: `the ${shape} yield curve`,
      contribution,
      claim: facts.say((q) => `The US yield curve is ${shape}: its spread is ${q.value('curve.spread')}.`),
      why,
    });
  if (spread < rules.invertedCurve) {
    const why =
      'Short rates above long ones have come before most US recessions, though often by a year or more.';
    return reading('inverted', -rules.invertedCurveSignal, why);
  }
  if (spread < rules.flatCurve)
    return reading('flat', -rules.flatCurveSignal, 'The bond market expects growth to slow.');
  return spread > rules.steepCurve
    ? reading('steep', rules.steepCurveSignal, 'Short money is cheap, and the bond market expects growth.')
    : reading('normal', 0, 'The bond market gives no warning, and no push.');
};

export const manufacturing: ReadingRule = (facts, rules) => {
  const [id, neutral] = Object.entries(NEUTRAL_LEVELS).find(([known]) => facts.has(known)) ?? [];
  if (id === undefined || neutral === undefined) return null;
  const gap = (suffix: string): number => facts.get(id + suffix) - neutral;
  const label = facts.dossier.facts.find((fact) => fact.id === id)?.label ?? '';
  // One month of a survey is noisy, so it counts only when the three-month mean agrees.
  const sign = gap('') * gap('.mean') > 0 ? Math.sign(gap('')) : 0;
  return forAsset(facts, {
    name:
      ['the shrinking factory activity', 'factory activity', 'the growing factory activity'][sign + 1] ?? '',
    contribution: sign * rules.manufacturingSignal,
    claim: facts.say((q) => {
      const mean = facts.has(`${id}.mean`) ? `, and its 3-month mean is ${q.value(`${id}.mean`)}` : '';
      const where = id === 'pmi' ? 'factories are' : "that region's factories are";
      return `The ${label} is ${q.value(id)}${mean}: ${where} ${paceOf(gap(''), gap('.previous'))}.`;
    }, `${id}.previous`),
    why:
      sign === 0
        ? 'The months before do not confirm a direction.'
        : `Profits tend to ${sign > 0 ? 'rise' : 'fall'} with factory activity.`,
  });
};

export const cycle: ReadingRule = (facts, rules) => {
  const phase = PHASES[facts.get('cycle.phase') - 1];
  if (!phase) return null;
  const { profile } = facts.dossier;
  const claim = facts.say(
    (q) =>
      `US inflation is ${q.value('inflation')}, unemployment is ${q.value('unemployment')} and the Fed funds rate is ${q.value('fed_funds')}; with their trends and the curve, that reads as ${phase.name}.`,
    'cycle.phase',
    'unemployment.change',
    'fed_funds.change',
    'exposure.cycle.phase',
  );
  if (facts.has('exposure.cycle.phase')) {
    const why = `That phase usually favours the ${profile?.sector} sector.`;
    return { name: 'a phase that favours the sector', contribution: rules.favouredSectorSignal, claim, why };
  }
  const leaders = listed(phase.favours);
  // A company whose sector is unknown may be one of the defensive ones.
  const isExposed = profile?.kind && !isAbroad(profile) && (profile.kind !== 'company' || profile.sector);
  if (phase === RECESSION && isExposed) {
    const why = `Money usually leaves risky assets then, and shelters in ${leaders}.`;
    return forAsset(facts, {
      name: 'the signs of recession',
      contribution: -rules.recessionSignal,
      claim,
      why,
    });
  }
  return {
    name: 'the cycle',
    contribution: 0,
    claim,
    why: `In the US, that phase usually favours ${leaders}.`,
  };
};
