import type { Ruling, Scenario, Weights } from '../../../shared/harvest/outcome';
import { standingOn, type HarvestSession } from '../../../shared/harvest/session';
import { isVote, sells, type Vote } from '../../../shared/harvest/statement';
import type { HarvestDecision } from '../../../shared/portfolio/harvest-book';
import type { RuleName } from '../../../shared/settings/rules';
import { roundTo, sum } from '../../analysis/statistics';
import { planSales } from '../../portfolio/harvest';
import { mattersOf, seatOf } from './seats';
import { isRestricted } from './seats/compliance';
import type { Matter } from './seats/seat';

const WEIGHT_RULES: Record<string, RuleName> = {
  TaxOptimizer: 'harvestTaxWeight',
  RiskManager: 'harvestRiskWeight',
  MarketStrategist: 'harvestMarketWeight',
  GrowthOptimizer: 'harvestGrowthWeight',
};

/** Why a position is kept whatever the vote; null when the vote decides. */
export function barOn(matter: Matter): string | null {
  return isRestricted(matter) ? 'It is on your restricted list.' : matter.position.neverAdvised;
}

function weightOf({ agent, confidence }: Vote, matter: Matter, weights: Weights): number {
  const { rules, setup } = matter;
  const specialisation = 1 + rules.harvestConcern * seatOf(agent, setup).concern(matter);
  const usual = rules[WEIGHT_RULES[agent] ?? 'harvestOtherWeight'];
  return (usual * (weights[agent] ?? 1) * specialisation * confidence) / 100;
}

function ruleOn(matter: Matter, votes: readonly Vote[], weights: Weights): Ruling {
  const weigh = (side: (vote: Vote) => boolean): number =>
    roundTo(sum(votes.filter(side).map((vote) => weightOf(vote, matter, weights))), 6);
  const [forHarvest, forKeep] = [weigh(sells), weigh((vote) => !sells(vote))];
  const isUrgent = weigh(({ vote }) => vote === 'PRIORITY_HARVEST') * 2 > forHarvest;
  const barred = barOn(matter);
  const decision = barred || forHarvest <= forKeep ? 'KEEP' : isUrgent ? 'PRIORITY_HARVEST' : 'HARVEST';
  return { symbol: matter.position.symbol, decision, forHarvest, forKeep, barred };
}

export function strategyOf(rulings: readonly Ruling[]): Record<string, HarvestDecision> {
  return Object.fromEntries(rulings.map(({ symbol, decision }) => [symbol, decision]));
}

export function rulingsOf(session: HarvestSession, weights: Weights): Ruling[] {
  return mattersOf(session).map((matter) =>
    ruleOn(matter, standingOn(matter.position.symbol, session.rounds).filter(isVote), weights),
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
