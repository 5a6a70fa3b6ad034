import { GAPS } from '../../../../shared/dossier/dossier';
import { lacking, readerOf, toward, type Seat } from './seat';

export const debtAnalyst: Seat = {
  mandate:
    'You watch leverage. You lean toward harvesting a company whose debt could keep it from recovering.',
  facts: ['debt.'],
  abstains: (candidate) =>
    candidate.facts.has('debt.equity') || candidate.facts.has('debt.ebitda')
      ? null
      : lacking(candidate, 'debt figures', [GAPS.debt, GAPS.debtToEquity, GAPS.debtToEbitda]),
  readings(candidate) {
    const { facts, rules } = candidate;
    const read = readerOf(candidate);
    const isGeared = facts.get('debt.equity') >= rules.harvestHighDebt;
    const isBurdened = facts.get('debt.ebitda') >= rules.harvestHighDebtLoad;
    return [
      facts.has('debt.equity') &&
        read(isGeared ? 0.3 : -0.15, (q) => [
          isGeared ? 'the heavy borrowing' : 'the sound balance sheet',
          `Debt to equity is ${q.value('debt.equity')}: ${isGeared ? 'lenders have more at stake than owners' : 'it can wait out a bad year'}.`,
        ]),
      facts.has('debt.ebitda') &&
        read(isBurdened ? 0.35 : -0.1, (q) => [
          isBurdened ? 'debt that earnings barely carry' : 'debt that earnings can carry',
          `Debt to EBITDA is ${q.value('debt.ebitda')}, which its earnings ${isBurdened ? 'would take years to repay' : 'can carry'}.`,
        ]),
    ];
  },
  concern: ({ facts, rules }) =>
    Math.max(
      toward(facts.get('debt.equity'), 2 * rules.harvestHighDebt),
      toward(facts.get('debt.ebitda'), 2 * rules.harvestHighDebtLoad),
    ),
};
