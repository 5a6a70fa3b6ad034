import { GAPS } from '../../../../shared/dossier/dossier';
import { lacking, readerOf, toward, type Candidate, type Reading, type Seat } from './seat';

const ACCOUNTS = ['company.revenue_growth', 'company.roe', 'company.margin'];

const knownAccounts = ({ facts }: Candidate): number => ACCOUNTS.filter((id) => facts.has(id)).length;

function business(candidate: Candidate): (Reading | false)[] {
  const { facts, rules } = candidate;
  const read = readerOf(candidate);
  const growth = facts.get('company.revenue_growth');
  const [lean, state] =
    growth >= rules.harvestGoodGrowth
      ? [-0.3, 'growing']
      : growth < 0
        ? [0.25, 'shrinking']
        : [0.05, 'stagnant'];
  const isSound = facts.get('company.roe') >= rules.goodRoe;
  const isLosing = facts.get('company.margin') < 0;
  return [
    facts.has('company.revenue_growth') &&
      read(lean, (q) => [
        `the ${state} business`,
        `Revenue growth is ${q.value('company.revenue_growth')}: the business is ${state}.`,
      ]),
    facts.has('company.roe') &&
      read(isSound ? -0.25 : 0.15, (q) => [
        `the ${isSound ? 'good' : 'weak'} return on equity`,
        `Return on equity is ${q.value('company.roe')}, ${isSound ? 'the mark of a company worth owning' : 'so the money could work harder elsewhere'}.`,
      ]),
    facts.has('company.margin') &&
      read(isLosing ? 0.25 : -0.05, (q) => [
        isLosing ? "the company's losses" : "the company's profit",
        `Net margin is ${q.value('company.margin')}: it ${isLosing ? 'loses money' : 'makes a profit'}.`,
      ]),
  ];
}

function recovery(candidate: Candidate): Reading | false {
  const { facts, rules } = candidate;
  const isFar = facts.get('recovery.needed') >= rules.harvestFarRecovery;
  const caveat =
    knownAccounts(candidate) === 0 ? ' I have no accounts, so this rests on the price alone.' : '';
  return (
    facts.has('recovery.needed') &&
    readerOf(candidate)(isFar ? 0.15 : -0.15, (q) => [
      isFar ? 'the long way back to its cost' : 'the short way back to its cost',
      `The rise needed to recover the cost is ${q.value('recovery.needed')}, which is ${isFar ? 'a long way off' : "within a patient owner's reach"}.${caveat}`,
    ])
  );
}

export const growthOptimizer: Seat = {
  mandate: 'You want long-run growth. You lean toward keeping good companies that can recover.',
  facts: [...ACCOUNTS, 'company.pe', 'recovery.needed'],
  remarks: (candidate) => (knownAccounts(candidate) === 0 ? ['no accounts known'] : []),
  abstains: (candidate) =>
    knownAccounts(candidate) > 0 || candidate.facts.has('recovery.needed')
      ? null
      : lacking(candidate, 'accounts', [GAPS.company]),
  readings: (candidate) => [...business(candidate), recovery(candidate)],
  concern: (candidate) => toward(knownAccounts(candidate), ACCOUNTS.length),
};
