import { readerOf, toward, type Candidate, type Reading, type Seat } from './seat';

/** Concern is greatest at this many times the weight that counts as concentrated. */
const DOMINANT = 2.5;

const concern = ({ facts, rules }: Candidate): number =>
  toward(facts.get('portfolio.weight'), rules.harvestHeavyWeight * DOMINANT);

function concentration(candidate: Candidate): Reading {
  const { facts, rules } = candidate;
  const weight = facts.get('portfolio.weight');
  const [lean, name, meaning] =
    weight >= rules.harvestHeavyWeight
      ? [0.15 + 0.3 * concern(candidate), 'heavy', 'too much rides on one holding']
      : weight < rules.harvestLightWeight
        ? [-0.15, 'small', 'selling would hardly lower the risk']
        : [0.05, 'moderate', 'selling would lower the risk a little'];
  return readerOf(candidate)(lean, (q) => [
    `the ${name} weight of ${q.value('portfolio.weight')}`,
    `Its weight in the portfolio is ${q.value('portfolio.weight')}: ${meaning}.`,
  ]);
}

function depth(candidate: Candidate): Reading | false {
  const { facts, rules } = candidate;
  const loss = facts.get('loss.percent');
  const [lean, name, meaning] =
    loss >= rules.harvestDeepLoss
      ? [0.3, 'deep loss', 'a position this far under water should be cut']
      : loss < rules.harvestShallowLoss
        ? [-0.2, 'shallow loss', 'that is an ordinary swing, and no reason to cut']
        : [0.1, 'growing loss', 'that is more than an ordinary swing'];
  return (
    facts.has('loss.percent') &&
    readerOf(candidate)(lean, (q) => [
      `the ${name}`,
      `The depth of the loss is ${q.value('loss.percent')} of cost: ${meaning}.`,
    ])
  );
}

function volatility(candidate: Candidate): Reading | false {
  const isHigh = candidate.facts.get('volatility.30d') >= candidate.rules.harvestHighVolatility;
  return (
    candidate.facts.has('volatility.30d') &&
    readerOf(candidate)(isHigh ? 0.2 : -0.08, (q) => [
      `the ${isHigh ? 'high' : 'modest'} volatility`,
      `Volatility is ${q.value('volatility.30d')} a year, so ${isHigh ? 'the loss could deepen quickly' : 'holding on risks little more'}.`,
    ])
  );
}

export const riskManager: Seat = {
  mandate:
    'You want less concentration and risk. You lean toward harvesting large losses and heavy holdings.',
  facts: ['portfolio.weight', 'loss.', 'volatility.30d'],
  readings: (candidate) => [concentration(candidate), depth(candidate), volatility(candidate)],
  concern,
};
