import type { ModelLimits } from '../../../shared/models';
import { MINUTE_MS } from '../../../shared/time';
import type { Habits } from '../providers/habits';
import type { Server } from '../providers/server';

export interface Sent {
  atMs: number;
  /** The prompt and the whole output budget, which is how the strictest providers count. */
  tokens: number;
}

/** A second over, because the provider's minute starts when the request reaches it. */
const WINDOW_MS = MINUTE_MS + 1000;

export function allowanceOf(server: Server, habits: Habits, limits: ModelLimits): number | null {
  return (server.free ? null : limits.tokensPerMinute) ?? habits.tokensPerMinute;
}

/** A request larger than the whole allowance goes in an empty minute, and the server has the last word. */
export function earliestStartMs(
  sent: readonly Sent[],
  tokens: number,
  allowance: number | null,
  fromMs: number,
): number {
  if (allowance === null) return fromMs;
  let total = tokens;
  for (const earlier of sent.toSorted((a, b) => b.atMs - a.atMs)) {
    total += earlier.tokens;
    if (earlier.tokens > 0 && total > allowance) return Math.max(fromMs, earlier.atMs + WINDOW_MS);
  }
  return fromMs;
}

/** The last minute's requests to one model, shared by all of its calls in this process. */
export class Pacer {
  private sent: Sent[] = [];
  private hold = { untilMs: 0, why: '' };

  /** Null when the request may go now. */
  delay(tokens: number, allowance: number | null, nowMs: number): { untilMs: number; why: string } | null {
    if (this.hold.untilMs > nowMs) return this.hold;
    const untilMs = earliestStartMs(this.sent, tokens, allowance, nowMs);
    if (untilMs === nowMs) return null;
    return { untilMs, why: `Keeping within ${allowance?.toLocaleString('en-US')} tokens a minute` };
  }

  /** The caller corrects the entry once it knows what the server counted. */
  record(tokens: number, nowMs: number): Sent {
    const entry = { atMs: nowMs, tokens };
    this.sent = [...this.sent.filter(({ atMs }) => atMs + WINDOW_MS > nowMs), entry];
    return entry;
  }

  /** When one call is throttled, the others would be too. */
  holdAll(untilMs: number, why: string): void {
    if (untilMs > this.hold.untilMs) this.hold = { untilMs, why };
  }
}
