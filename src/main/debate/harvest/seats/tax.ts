import { inDays, readerOf, toward, type Candidate, type Reading, type Seat } from './seat';

function ruledOut(candidate: Candidate): Reading {
  const read = readerOf(candidate);
  if (candidate.facts.get('loss.amount') === 0) {
    return read(-1, () => [
      'the lack of a loss',
      'No taxable lot stands at a loss, so there is nothing to harvest.',
    ]);
  }
  return candidate.facts.has('wash.disallowed')
    ? read(-1, (q) => [
        'the wash sale',
        `A purchase near the sale means that ${q.value('wash.disallowed')} would be disallowed as a wash sale, so selling now gains nothing.`,
      ])
    : read(-1, (q) => [
        'the lack of any tax benefit',
        `The unrealised loss is ${q.value('loss.amount')}, but under these tax rules selling now brings nothing worth having.`,
      ]);
}

function readings(candidate: Candidate): (Reading | false)[] {
  const { facts, rules, position } = candidate;
  if (position.neverAdvised) return [ruledOut(candidate)];
  const read = readerOf(candidate);
  const saved = facts.get('tax.saved');
  const cost = facts.get('trading.cost');
  return [
    saved > 0 &&
      read(0.35 + 0.4 * toward(facts.get('tax.yield'), rules.harvestLargeSaving), (q) => [
        `the tax saving of ${q.value('tax.saved')}`,
        `The unrealised loss is ${q.value('loss.amount')}, and selling brings a tax saving of ${q.value('tax.saved')} this year.`,
      ]),
    saved > 0 &&
      facts.get('gains.realised') > 0 &&
      read(0.1, (q) => [
        'the gains that wait to be offset',
        `Net gains realised this year are ${q.value('gains.realised')}, so the loss has something to offset.`,
      ]),
    facts.get('carried.forward') > 0 &&
      read(saved > 0 ? 0.05 : 0.2, (q) => [
        'the loss that carries forward',
        `${saved > 0 ? 'A further' : 'It saves nothing this year, but'} ${q.value('carried.forward')} is carried forward against later gains.`,
      ]),
    facts.get('term.days') <= rules.harvestSoonDays &&
      read(0.15, (q) => [
        'the short-term loss that is about to lapse',
        `It turns long-term ${inDays(q, 'term.days')}, and a short-term loss offsets the more heavily taxed gains first.`,
      ]),
    saved > 0 &&
      facts.get('deadline.days') >= 0 &&
      facts.get('deadline.days') <= rules.harvestSoonDays &&
      read(0.05, (q) => [
        "the tax year's end",
        `The deadline is ${inDays(q, 'deadline.days')}; after that the loss counts for next year.`,
      ]),
    facts.has('wash.disallowed') &&
      read(-0.5 * toward(facts.get('wash.disallowed'), facts.get('loss.amount')), (q) => [
        'the part that a wash sale disallows',
        `A recent purchase means that ${q.value('wash.disallowed')} would be disallowed as a wash sale.`,
      ]),
    cost * 100 >= saved * rules.harvestCostShare &&
      read(cost >= saved ? -0.6 : -0.25, (q) => [
        `the trading cost of ${q.value('trading.cost')}`,
        `The trading cost of ${q.value('trading.cost')} eats ${cost >= saved ? 'all' : 'much'} of what is saved.`,
      ]),
  ];
}

export const taxOptimizer: Seat = {
  mandate:
    'You want the lowest tax. You lean toward harvesting where it saves tax or carries a loss forward.',
  facts: ['loss.amount', 'tax.saved', 'carried.', 'wash.', 'trading.', 'gains.', 'term.', 'deadline.'],
  remarks: ({ position: { term } }) => (term ? [`${term}-term`] : []),
  readings,
  concern: ({ facts, rules, position }) =>
    position.neverAdvised ? 1 : toward(facts.get('tax.yield'), rules.harvestLargeSaving),
};
