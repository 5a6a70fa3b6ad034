import { outcomeOf } from '../../../../src/main/features/record/scoring/outcome';
import type { Call, ScoredCall } from '../../../../src/shared/record/call';
import { DAY_MS } from '../../../../src/shared/time';

export const START = Date.UTC(2020, 0, 1);
export const endOfDay = (day: number) => START + (day + 1) * DAY_MS - 1;

export function callOn(day: number, fields: Partial<Call> = {}): Call {
  const action = fields.action ?? 'BUY';
  return {
    symbol: 'BTC/USD',
    assetClass: 'crypto',
    format: 'war-room',
    asOfMs: endOfDay(day),
    madeAtMs: endOfDay(day),
    horizonDays: 7,
    regime: 'bull',
    action,
    proposed: action,
    confidence: 0.6,
    position: 50,
    ruling: 'approved',
    opening: action,
    trend: 'above',
    byRules: null,
    votes: [],
    ...fields,
  };
}

export function scoredOn(day: number, change: number, fields: Partial<Call> = {}): ScoredCall {
  const call = callOn(day, fields);
  const knownAtMs = endOfDay(day + call.horizonDays);
  return {
    ...call,
    outcome: {
      entryAtMs: call.asOfMs + 1,
      entry: 1,
      exitAtMs: knownAtMs,
      exit: 1 + change,
      change,
      knownAtMs,
    },
  };
}

/** A call on every bar that the candles can score. */
export function scoredDaily(candles, fieldsAt: (day: number) => Partial<Call>): ScoredCall[] {
  return candles.flatMap((_, day) => {
    const call = callOn(day, fieldsAt(day));
    const outcome = outcomeOf(call, candles, Infinity);
    return outcome ? [{ ...call, outcome }] : [];
  });
}
