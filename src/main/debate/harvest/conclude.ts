import { plural } from '../../../shared/figures';
import type { Outcome, Scenario } from '../../../shared/harvest/outcome';
import { agentName, votersOf } from '../../../shared/harvest/seats';
import type { HarvestSession } from '../../../shared/harvest/session';
import type { Ending } from '../../../shared/harvest/statement';
import {
  ENDING_NAMES,
  lastSaleIn,
  listedBriefly,
  money,
  soldIn,
  statedDifferences,
} from '../../../shared/harvest/wording';
import { harvestingEverything, scenarioOf } from './decide';

function describePlan({ rulings, plan }: Scenario, currency: string | null): string {
  const sold = soldIn(plan);
  const kept = rulings.filter(({ decision }) => decision === 'KEEP').map(({ symbol }) => symbol);
  const spare = rulings
    .map(({ symbol }) => symbol)
    .filter((symbol) => !sold.includes(symbol) && !kept.includes(symbol));
  const carried =
    Number(plan.extraCarryForward) > 0
      ? `, and carry ${money(plan.extraCarryForward, currency)} more forward`
      : '';
  return [
    sold.length > 0
      ? `Harvest ${listedBriefly(sold)} by ${plan.lastTradingDay} to save ${money(plan.taxSaved, currency)} of tax this year${carried}.`
      : 'Sell nothing for tax.',
    spare.length > 0 &&
      `The vote would also harvest ${listedBriefly(spare)}, which would add nothing to the saving.`,
    kept.length > 0 && `Keep ${listedBriefly(kept)}.`,
    sold.length > 0 &&
      plan.buyBackFrom &&
      `After a sale on ${lastSaleIn(plan)}, buy nothing back before ${plan.buyBackFrom}; a later sale moves that date.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function describeBorrowing({ taxYear, borrowedRates }: HarvestSession['book']): string {
  return borrowedRates
    ? `Rostrum has no tax rates for ${taxYear.label}, so these figures use those of ${borrowedRates}: check the new rates before you act. `
    : '';
}

function warningsOf({ rounds, terms, book }: HarvestSession): string[] {
  const failures = rounds.flatMap(({ number, statements }) =>
    statements.flatMap((statement) =>
      statement.status === 'failed'
        ? `${agentName(statement.agent)} could not be heard in round ${number}, and that was not counted as a vote. ${statement.reason}`
        : [],
    ),
  );
  const isUnread =
    terms.setup.constraints !== '' && votersOf(terms.setup).some((seat) => !terms.seating[seat]);
  return [
    ...new Set(failures),
    ...(isUnread
      ? [
          'Rule agents cannot read your written constraints. To be sure that a holding is kept, put it on the restricted list.',
        ]
      : []),
    ...book.positions.flatMap(statedDifferences),
  ];
}

export function conclude(session: HarvestSession, ending: Ending): Outcome {
  const { rounds, book, terms } = session;
  const voted = scenarioOf(session, 'The plan', {});
  return {
    ending,
    rulings: voted.rulings,
    plan: voted.plan,
    whatIf: [
      scenarioOf(session, 'Ignore growth', { GrowthOptimizer: 0 }),
      scenarioOf(session, 'Put risk first', { RiskManager: terms.rules.harvestRiskFirst }),
      harvestingEverything(session, voted.rulings),
    ],
    conclusion:
      rounds.length === 0
        ? 'No position has a known loss that could be harvested, so there was nothing to debate.'
        : `${describeBorrowing(book)}${ENDING_NAMES[ending]}, after ${plural(rounds.length, 'round')}. ${describePlan(voted, book.currency)}`,
    warnings: warningsOf(session),
  };
}
