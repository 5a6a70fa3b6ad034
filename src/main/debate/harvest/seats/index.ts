import { isBuiltIn, type BuiltInSeat, type PanelSetup } from '../../../../shared/harvest/seats';
import type { HarvestSession } from '../../../../shared/harvest/session';
import { FactReader } from '../../fact-reader';
import { complianceOfficer } from './compliance';
import { debtAnalyst } from './debt';
import { devilsAdvocate } from './devil';
import { dividendSpecialist } from './dividend';
import { esgAnalyst } from './esg';
import { growthOptimizer } from './growth';
import { marketStrategist } from './market';
import { riskManager } from './risk';
import { roleSeat } from './role';
import type { Candidate, Seat } from './seat';
import { taxOptimizer } from './tax';

const SEATS: Record<BuiltInSeat, Seat> = {
  TaxOptimizer: taxOptimizer,
  RiskManager: riskManager,
  MarketStrategist: marketStrategist,
  GrowthOptimizer: growthOptimizer,
  ComplianceOfficer: complianceOfficer,
  DividendSpecialist: dividendSpecialist,
  ESGAnalyst: esgAnalyst,
  DebtAnalyst: debtAnalyst,
  DevilsAdvocate: devilsAdvocate([taxOptimizer, riskManager, marketStrategist, growthOptimizer]),
};

export function seatOf(agent: string, { roles }: PanelSetup): Seat {
  if (isBuiltIn(agent)) return SEATS[agent];
  const role = roles.find(({ name }) => name === agent);
  if (!role) throw new Error(`The panel has no seat ${agent}.`);
  return roleSeat(role);
}

/** Every position under debate, the largest loss first. */
export function candidatesOf({ book, dossiers, terms: { rules, setup, only } }: HarvestSession): Candidate[] {
  const positions = new Map(book.positions.map((position) => [position.symbol, position]));
  return dossiers.flatMap((dossier) => {
    const position = positions.get(dossier.symbol);
    return position
      ? { position, facts: new FactReader(dossier), rules, setup, isReview: only !== null }
      : [];
  });
}
