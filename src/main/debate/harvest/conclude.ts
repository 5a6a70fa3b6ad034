import { plural } from '../../../shared/figures';
import type { HarvestResult, Scenario } from '../../../shared/harvest/outcome';
import { agentName, votersOf } from '../../../shared/harvest/seats';
import type { HarvestSession } from '../../../shared/harvest/session';
import type { Ending } from '../../../shared/harvest/statement';
import {
  ENDING_NAMES,
  lastSaleIn,
  listedBriefly,
  soldIn,
  statedDifferences,
} from '../../../shared/harvest/wording';
import { say, textOf, withAsides, type Message } from '../../../shared/message';
import { formatMoney } from '../../../shared/money';
import { storedMessage } from '../../../shared/old-sentences';
import { DAY_MS, isoDate } from '../../../shared/time';
import { harvestingEverything, scenarioOf } from './decide';
import { challengeResult } from './devil';

/** The saving holds only while the losses keep their term, which may end before the tax year does. */
function describeTurning(
  sold: string[],
  { positions, today, taxYear }: HarvestSession['book'],
): string | false {
  const turning = positions.flatMap(({ symbol, daysToLongTerm, saleDate }) => {
    const day = daysToLongTerm === null ? null : isoDate(Date.parse(today) + daysToLongTerm * DAY_MS);
    return sold.includes(symbol) && day !== null && day > saleDate && day <= taxYear.lastTradingDay
      ? `${symbol} on ${day}`
      : [];
  });
  return (
    turning.length > 0 &&
    `Sell before a losing lot turns long-term, or the saving may shrink: ${listedBriefly(turning)}.`
  );
}

function describePlan({ rulings, plan }: Scenario, book: HarvestSession['book']): string {
  const { currency, positions, taxYear } = book;
  const sold = soldIn(plan);
  const sellsShares = positions.some(({ symbol, asset }) => asset === 'share' && sold.includes(symbol));
  const tooLate = positions.find(({ saleDate }) => saleDate > taxYear.end);
  const kept = rulings.filter(({ decision }) => decision === 'KEEP').map(({ symbol }) => symbol);
  const spare = rulings
    .map(({ symbol }) => symbol)
    .filter((symbol) => !sold.includes(symbol) && !kept.includes(symbol));
  const carried =
    Number(plan.extraCarryForward) > 0
      ? `, and carry ${formatMoney(plan.extraCarryForward, currency)} more forward`
      : '';
  return [
    sold.length > 0
      ? `Harvest ${listedBriefly(sold)} by ${sellsShares ? plan.lastTradingDay : taxYear.end} to save ${formatMoney(plan.taxSaved, currency)} of tax this year${carried}.`
      : 'Sell nothing for tax.',
    tooLate &&
      `The market has closed for ${taxYear.label}: shares can next be sold on ${tooLate.saleDate}, which saves no tax in ${taxYear.label}.`,
    describeTurning(sold, book),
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

function warningsOf({ rounds, terms, book }: HarvestSession): Message[] {
  const failures = rounds.flatMap(({ number, statements }) =>
    statements.flatMap((statement) =>
      statement.status === 'failed'
        ? [
            say`${agentName(statement.agent)} could not be heard in round ${String(number)}, and that was not counted as a vote. ${storedMessage(statement.reason, statement.parts)}`,
          ]
        : [],
    ),
  );
  const isUnread =
    terms.setup.constraints !== '' && votersOf(terms.setup).some((seat) => !terms.seating[seat]);
  return [
    ...failures,
    ...(isUnread
      ? [
          'Rule agents cannot read your written constraints. To be sure that a holding is kept, put it on the restricted list.',
        ]
      : []),
    ...book.positions.flatMap(statedDifferences),
  ];
}

export function conclude(session: HarvestSession, ending: Ending): HarvestResult {
  const { rounds, book, terms } = session;
  const voted = scenarioOf(session, 'The plan', {});
  const challenge = challengeResult(session, voted.rulings);
  const warnings = warningsOf(session);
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
        ? `No position has a known loss that could be harvested, so there was nothing to debate.${book.notDebated.length > 0 ? ' A missing price, cost or date can hide one: see why each holding is not debated.' : ''}`
        : `${describeBorrowing(book)}${ENDING_NAMES[ending]}, after ${plural(rounds.length, 'round')}. ${describePlan(voted, book)}${challenge ? ` ${challenge.summary}` : ''}`,
    warnings: [...new Set(warnings.map(textOf))],
    messages: withAsides(warnings),
    ...(challenge && { challenge }),
  };
}
