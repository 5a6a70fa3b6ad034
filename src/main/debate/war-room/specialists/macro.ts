import { listed } from '../../../../shared/figures';
import { basisPoints, NEUTRAL_LEVELS, paceOf, PHASES, RECESSION } from '../../../analysis/macro/cycle';
import {
  dollarExposure,
  isAbroad,
  isCommodity,
  oilExposure,
  type Exposure,
} from '../../../analysis/macro/exposure';
import type { FactReader } from '../../fact-reader';
import type { Reading, ReadingRule, Specialist } from './specialist';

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

const yieldCurve: ReadingRule = (facts, rules) => {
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

const manufacturing: ReadingRule = (facts, rules) => {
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

const cycle: ReadingRule = (facts, rules) => {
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

interface Driver {
  id: 'oil' | 'dxy';
  /** To start a sentence. */
  subject: string;
  /** What it is called under `low`, and over `high`. */
  names: { low: string; high: string };
  low: number;
  high: number;
}

/** The level of oil or the dollar gives a reading only for an asset in a group that it usually affects. */
function levelReading(
  facts: FactReader,
  driver: Driver,
  exposure: Exposure | null,
  signal: number,
): Reading | null {
  const { id, subject, names, low, high } = driver;
  if (!exposure || !facts.has(id)) return null;
  const side = facts.get(id) > high ? 1 : facts.get(id) < low ? -1 : 0;
  const claim = facts.say((q) => `${subject} is at ${q.value(id)}.`, `exposure.${id}`);
  if (side === 0)
    return {
      name: subject,
      contribution: 0,
      claim,
      why: `That is too ordinary a level to move ${exposure.group}.`,
    };
  const name = side > 0 ? names.high : names.low;
  const effect = side * exposure.sign;
  const why = `As a rule, ${name} ${effect > 0 ? 'helps' : 'hurts'} ${exposure.group}.`;
  return { name, contribution: effect * signal, claim, why };
}

const oil: ReadingRule = (facts, { cheapOil: low, dearOil: high, oilSignal }) => {
  const { profile } = facts.dossier;
  const names = { low: 'cheap oil', high: 'dear oil' };
  return levelReading(
    facts,
    { id: 'oil', subject: 'WTI oil', names, low, high },
    profile && oilExposure(profile),
    oilSignal,
  );
};

const dollar: ReadingRule = (facts, rules) => {
  const { profile } = facts.dossier;
  const exposure = profile && dollarExposure(profile);
  const names = { low: 'a weak dollar', high: 'a strong dollar' };
  const driver: Driver = {
    id: 'dxy',
    subject: 'The dollar index',
    names,
    low: rules.weakDollar,
    high: rules.strongDollar,
  };
  return exposure && levelReading(facts, driver, exposure, rules[exposure.signal]);
};

const shocks: ReadingRule = (facts, rules) =>
  [
    { id: 'oil.change', name: 'the oil shock', subject: 'WTI oil', limit: rules.oilShock },
    { id: 'dxy.change', name: 'the dollar shock', subject: 'the dollar index', limit: rules.dollarShock },
  ]
    .filter(({ id, limit }) => Math.abs(facts.get(id)) > limit)
    .map(({ id, name, subject }) => ({
      name,
      contribution: 0,
      doubt: rules.macroShockDoubt,
      claim: facts.say((q) => `The 30-day change in ${subject} is ${q.value(id)}.`),
      why: 'A move that fast is a shock that slower figures do not show yet, so I am less sure.',
    }));

export const macro: Specialist = {
  mandate:
    'You judge the economy behind the asset: the yield curve, rates, inflation, jobs, factories, oil and the dollar. ' +
    'Claim only the exposures that a fact states, as what is usual. A Fed survey is neutral at 0 and a PMI at 50; the broad dollar is not DXY.',
  rules: { yieldCurve, manufacturing, cycle, oil, dollar, shocks },
};
