import type { Ruling, Scenario, Weights } from '../../../shared/harvest/outcome';
import { standingOn, type HarvestSession } from '../../../shared/harvest/session';
import { isVote, sells, type Vote } from '../../../shared/harvest/statement';
import type { HarvestDecision } from '../../../shared/portfolio/harvest-book';
import type { RuleName } from '../../../shared/settings/rules';
import { roundTo, sum } from '../../analysis/statistics';
import { planSales } from './plan/plan';
import { candidatesOf, seatOf } from './seats';
import { isRestricted } from './seats/compliance';
import type { Candidate } from './seats/seat';

const WEIGHT_RULES: Record<string, RuleName> = {
  TaxOptimizer: 'harvestTaxWeight',
  RiskManager: 'harvestRiskWeight',
  MarketStrategist: 'harvestMarketWeight',
  GrowthOptimizer: 'harvestGrowthWeight',
};

/** Why a position is kept whatever the vote; null when the vote decides. */
export function barOn(candidate: Candidate): string | null {
  return isRestricted(candidate) ? 'It is on your restricted list.' : candidate.position.neverAdvised;
}

function weightOf({ agent, confidence }: Vote, candidate: Candidate, weights: Weights): number {
  const { rules, setup } = candidate;
  const specialisation = 1 + rules.harvestConcern * seatOf(agent, setup).concern(candidate);
  const usual = rules[WEIGHT_RULES[agent] ?? 'harvestOtherWeight'];
  return (usual * (weights[agent] ?? 1) * specialisation * confidence) / 100;
}

function ruleOn(candidate: Candidate, votes: readonly Vote[], weights: Weights): Ruling {
  const weigh = (side: (vote: Vote) => boolean): number =>
    roundTo(sum(votes.filter(side).map((vote) => weightOf(vote, candidate, weights))), 6);
  const [forHarvest, forKeep] = [weigh(sells), weigh((vote) => !sells(vote))];
  const isUrgent = weigh(({ vote }) => vote === 'PRIORITY_HARVEST') * 2 > forHarvest;
  const barred = barOn(candidate);
  const decision = barred || forHarvest <= forKeep ? 'KEEP' : isUrgent ? 'PRIORITY_HARVEST' : 'HARVEST';
  return { symbol: candidate.position.symbol, decision, forHarvest, forKeep, barred };
}

export function strategyOf(rulings: readonly Ruling[]): Record<string, HarvestDecision> {
  return Object.fromEntries(rulings.map(({ symbol, decision }) => [symbol, decision]));
}

export function rulingsOf(session: HarvestSession, weights: Weights): Ruling[] {
  return candidatesOf(session).map((candidate) =>
    ruleOn(candidate, standingOn(candidate.position.symbol, session.rounds).filter(isVote), weights),
  );
}

/** The votes that stand, under these weights, and the plan that follows. It asks no model. */
export function scenarioOf(session: HarvestSession, name: string, weights: Weights): Scenario {
  const rulings = rulingsOf(session, weights);
  return { name, rulings, plan: planSales(session.book, strategyOf(rulings)) };
}

/** Everything that is not barred, whatever the votes. */
export function harvestingEverything({ book }: HarvestSession, voted: readonly Ruling[]): Scenario {
  const rulings = voted.map((ruling): Ruling =>
    ruling.barred || ruling.decision !== 'KEEP' ? ruling : { ...ruling, decision: 'HARVEST' },
  );
  return { name: 'Harvest everything', rulings, plan: planSales(book, strategyOf(rulings)) };
}
