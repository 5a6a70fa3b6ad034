import type { DecisionRow } from '../../../shared/backtest/views';
import type { Call, Outcome, ScoredCall } from '../../../shared/record/call';
import type { Costs } from '../../../shared/record/costs';
import { isoTime } from '../../../shared/time';
import type { LedgerVerdict } from '../ledger/ledger';
import { resultOf } from '../record/scoring/outcome';

interface Dated {
  /** Of the last bar that the debate saw. */
  closedAt: number;
  asOfMs: number;
}

export interface Decided extends Dated {
  /** As the debate saw it, or would have without a blindfold. The call's prices are on its scale. Absent in older runs. */
  close?: number;
  call: Call;
  /** Null when the run's prices can't score it. */
  outcome: Outcome | null;
  /** In the prices of the run's candles. */
  stop: number | null;
  target: number | null;
  /** Absent unless it is a SELL that trims. */
  sellShare?: number;
}

/** All that is kept of one debate. */
export type Decision = Decided | (Dated & { failure: string });

export function scoredOf(decision: Decision): ScoredCall[] {
  return 'call' in decision && decision.outcome ? [{ ...decision.call, outcome: decision.outcome }] : [];
}

/** A failed decision orders nothing. A fill's `ref` is its decision's as-of time in ms. */
export function ledgerVerdictsOf(decision: Decision): LedgerVerdict[] {
  if (!('call' in decision)) return [];
  const { closedAt, asOfMs, call, stop, target, sellShare } = decision;
  const { action, position, regime } = call;
  return [{ time: closedAt, action, position, sellShare, regime, stop, target, ref: String(asOfMs) }];
}

export function rowOf(decision: Decision, asset: string, costs: Costs): DecisionRow {
  const asOf = isoTime(decision.asOfMs);
  if ('failure' in decision) {
    const unknown = { confidence: null, position: null, plan: null, odds: null, regime: null, change: null };
    return { asset, asOf, verdict: null, failure: decision.failure, ...unknown, result: 'failed' };
  }
  const { call, outcome } = decision;
  return {
    asset,
    asOf,
    verdict: call.action,
    failure: null,
    confidence: call.confidence,
    position: call.position,
    plan: call.plan ?? null,
    odds: call.odds ?? null,
    regime: call.regime,
    change: outcome?.change ?? null,
    result: outcome ? resultOf(call.action, outcome.change, costs) : 'unscored',
  };
}
