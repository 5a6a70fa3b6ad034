import type { Session } from '../../../../shared/debate/session';
import { standingAfter } from '../../../../shared/debate/standing';
import { hasSpoken, hasVoted, type Action } from '../../../../shared/debate/statement';
import type { Candle } from '../../../../shared/market';
import type { Call, Vote } from '../../../../shared/record/call';
import { countLeading } from '../../../analysis/search';
import { roundTo } from '../../../analysis/statistics';
import { weighSides } from '../../../debate/bull-bear/conclude';
import { sellThreshold } from '../../../debate/lean/drift';
import { seatedModels } from '../../../debate/odds/call-kind';
import { baseChance } from '../../../debate/odds/right';

const TREND_DAYS = 200;
const BALLOT_ACTIONS = { bull: 'BUY', bear: 'SELL', neither: 'HOLD' } as const;

function trendAt(daily: readonly Candle[], asOfMs: number): Call['trend'] {
  const end = countLeading(daily, ({ closedAt }) => closedAt <= asOfMs);
  const last = daily[end - 1];
  if (!last || end < TREND_DAYS) return null;
  const total = daily.slice(end - TREND_DAYS, end).reduce((sum, { close }) => sum + close, 0);
  return last.close > total / TREND_DAYS ? 'above' : 'below';
}

function openingOf({ format, rounds, dossier, terms: { rules } }: Session): Action | null {
  if (format === 'war-room') return rounds[0]?.tally?.action ?? null;
  const sellFrom = sellThreshold('bull-bear', dossier, rules);
  return rounds.length > 0 ? weighSides(rounds.slice(0, 1), rules, sellFrom).action : null;
}

/** The bull and the bear are given their sides, so each is taken to vote only when it ends more sure than not. */
function votesOf(session: Session): Vote[] {
  const spoken = standingAfter(session, session.rounds.length).flatMap((statement): Vote[] => {
    const { agent, model } = statement;
    if (hasVoted(statement)) return [{ agent, model, action: statement.vote }];
    if (!hasSpoken(statement)) return [];
    const side = agent === 'bull' ? 'BUY' : 'SELL';
    return [{ agent, model, action: statement.confidence > 0.5 ? side : 'HOLD' }];
  });
  const ballots = session.jury.flatMap((ballot): Vote[] =>
    ballot.status === 'voted'
      ? [{ agent: ballot.agent, model: ballot.model, action: BALLOT_ACTIONS[ballot.vote] }]
      : [],
  );
  return [...spoken, ...ballots];
}

/**
 * Null when the session has no verdict. `daily` are the asset's daily bars, of which those after the as-of time
 * are ignored. The call is dated at the as-of time, as a replay's is.
 */
export function callOf(session: Session, daily: readonly Candle[]): Call | null {
  const { verdict, dossier } = session;
  if (!verdict) return null;
  const [{ action }, { forecast }, asOfMs] = [verdict, dossier, Date.parse(session.asOf)];
  return {
    symbol: session.symbol,
    assetClass: dossier.instrument.assetClass,
    format: session.format,
    preset: session.terms.rules.preset,
    models: seatedModels(session.terms),
    asOfMs,
    madeAtMs: asOfMs,
    horizonDays: verdict.horizonDays,
    regime: dossier.regime?.name ?? null,
    action,
    proposed: verdict.proposed,
    confidence: verdict.confidence,
    position: verdict.position,
    // Only an imported session has a withheld ruling, and none is scored.
    ruling: verdict.ruling.result as Call['ruling'],
    opening: openingOf(session),
    trend: trendAt(daily, asOfMs),
    byRules: session.rulesVerdict?.action ?? null,
    votes: votesOf(session),
    plan: verdict.plan ?? undefined,
    odds: verdict.odds ?? undefined,
    price: forecast?.price,
    baseChance: forecast && action !== 'HOLD' ? roundTo(baseChance(action, forecast), 3) : undefined,
  };
}
