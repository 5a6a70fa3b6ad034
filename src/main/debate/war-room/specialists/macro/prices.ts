import { dollarExposure, oilExposure, type Exposure } from '../../../../analysis/macro/exposure';
import type { FactReader } from '../../../fact-reader';
import type { Reading, ReadingRule } from '../specialist';

interface Driver {
  id: 'oil' | 'dxy';
  /** To start a sentence. */
  subject: string;
  /** What it is called under `low`, and over `high`. */
  names: { low: string; high: string };
  low: number;
  high: number;
}

/** Nothing unless the asset belongs to a group that usually feels it. */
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

export const oil: ReadingRule = (facts, { cheapOil: low, dearOil: high, oilSignal }) => {
  const { profile } = facts.dossier;
  const names = { low: 'cheap oil', high: 'dear oil' };
  return levelReading(
    facts,
    { id: 'oil', subject: 'WTI oil', names, low, high },
    profile && oilExposure(profile),
    oilSignal,
  );
};

export const dollar: ReadingRule = (facts, rules) => {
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

export const shocks: ReadingRule = (facts, rules) =>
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
