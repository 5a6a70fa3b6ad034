import type { HarvestSession, ImportedSession } from '../../../shared/harvest/session';
import { listedBriefly, planHeadline } from '../../../shared/harvest/wording';
import { modelNames } from '../../../shared/debate/seats';
import type { SessionSummary } from '../../../shared/debate/session-views';
import { auditHeadline, isWithheld } from '../../../shared/harvest/audit';

export const WHOLE_PORTFOLIO = 'Portfolio';

const OF_ANY_HARVEST = { format: 'harvest', timeframe: null, verdict: null, sampleGroup: null } as const;

function firstSymbols(positions: readonly { symbol: string }[]): string {
  const symbols = positions.map(({ symbol }) => symbol);
  return listedBriefly(symbols, 3);
}

export function summariseHarvest(session: HarvestSession, createdAt: string): SessionSummary {
  const { id, status, asOf, book, dossiers, terms, rounds, challenge, outcome } = session;
  const spoke = [
    ...rounds.flatMap(({ statements, review }) => [...statements, review]),
    ...(challenge?.objections ?? []),
  ].flatMap((speaker) => speaker?.model ?? []);
  return {
    id,
    status,
    createdAt,
    ...OF_ANY_HARVEST,
    symbol: terms.only ?? WHOLE_PORTFOLIO,
    name: terms.only ? 'Holding review' : firstSymbols(dossiers),
    asOf,
    origin: 'portfolio',
    models: [...new Set([...spoke, ...modelNames(terms.seating)])],
    ...(outcome && { plan: planHeadline(outcome, book.currency) }),
  };
}

export function summariseAudit({ id, status, audit }: ImportedSession, createdAt: string): SessionSummary {
  return {
    id,
    status,
    createdAt,
    ...OF_ANY_HARVEST,
    symbol: WHOLE_PORTFOLIO,
    name: firstSymbols(audit.positions),
    asOf: audit.started_at,
    origin: 'imported',
    models: [],
    plan: `${auditHeadline(audit)} (imported, unchecked)`,
    ...(isWithheld(audit) && { withheld: true }),
  };
}
