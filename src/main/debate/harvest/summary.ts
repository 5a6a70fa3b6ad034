import type { HarvestSession, ImportedSession } from '../../../shared/harvest/session';
import { listedBriefly, planHeadline } from '../../../shared/harvest/wording';
import { modelNames } from '../../../shared/debate/seats';
import type { SessionSummary } from '../../../shared/debate/session-views';
import { auditHeadline, isWithheld } from '../../../shared/harvest/audit';

export const WHOLE_PORTFOLIO = 'Portfolio';

export function summariseHarvest(
  session: HarvestSession | ImportedSession,
  createdAt: string,
): SessionSummary {
  const { id, status } = session;
  const common = {
    id,
    status,
    createdAt,
    format: 'harvest',
    timeframe: null,
    verdict: null,
    sampleGroup: null,
  } as const;
  if (session.format === 'imported') {
    const { positions, started_at: asOf } = session.audit;
    return {
      ...common,
      symbol: WHOLE_PORTFOLIO,
      name: listedBriefly(
        positions.map(({ symbol }) => symbol),
        3,
      ),
      asOf,
      origin: 'imported',
      models: [],
      plan: `${auditHeadline(session.audit)} (imported, unchecked)`,
      ...(isWithheld(session.audit) && { withheld: true }),
    };
  }
  const { asOf, book, dossiers, terms, rounds, challenge, outcome } = session;
  const spoke = [
    ...rounds.flatMap(({ statements, review }) => [...statements, review]),
    ...(challenge?.objections ?? []),
  ].flatMap((speaker) => speaker?.model ?? []);
  return {
    ...common,
    symbol: terms.only ?? WHOLE_PORTFOLIO,
    name: terms.only
      ? 'Holding review'
      : listedBriefly(
          dossiers.map(({ symbol }) => symbol),
          3,
        ),
    asOf,
    origin: 'portfolio',
    models: [...new Set([...spoke, ...modelNames(terms.seating)])],
    ...(outcome && { plan: planHeadline(outcome, book.currency) }),
  };
}
