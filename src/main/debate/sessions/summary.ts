import { isOnOneAsset, type StoredSession } from '../../../shared/debate/any-session';
import { modelNames } from '../../../shared/debate/seats';
import type { SessionSummary, Stability } from '../../../shared/debate/session-views';
import { actionSchema } from '../../../shared/debate/statement';
import { summariseHarvest } from '../harvest/summary';

export function summarise(session: StoredSession, createdAt: string): SessionSummary {
  if (!isOnOneAsset(session)) return summariseHarvest(session, createdAt);
  const { id, symbol, format, status, asOf, dossier, terms, verdict, rounds, jury, chair, challenge } =
    session;
  const spoke = [...rounds.flatMap(({ statements }) => statements), ...jury, challenge, chair].flatMap(
    (speaker) => speaker?.model ?? [],
  );
  return {
    id,
    symbol,
    name: dossier.instrument.name,
    format,
    status,
    createdAt,
    asOf,
    timeframe: dossier.timeframe,
    origin: dossier.origin.kind,
    models: [...new Set([...spoke, ...modelNames(terms.seating)])],
    verdict: verdict && {
      action: verdict.action,
      headline: verdict.headline,
      consensus: verdict.consensus,
      position: verdict.position,
      confidence: verdict.confidence,
    },
    sampleGroup: terms.sample?.group ?? null,
    ...(terms.startedBy && { startedBy: terms.startedBy }),
    ...(terms.hypothetical && { hypothetical: terms.hypothetical }),
    ...(terms.withheld && { withheld: true }),
  };
}

export function stabilityOf(group: readonly SessionSummary[]): Stability {
  const runs = group.map(({ id, status, verdict }) => ({ id, status, action: verdict?.action ?? null }));
  const [first, second] = actionSchema.options
    .map((action) => ({ action, agreeing: runs.filter((run) => run.action === action).length }))
    .sort((a, b) => b.agreeing - a.agreeing);
  const leads = first !== undefined && first.agreeing > (second?.agreeing ?? 0);
  return { count: runs.length, runs, action: leads ? first.action : null, agreeing: first?.agreeing ?? 0 };
}
