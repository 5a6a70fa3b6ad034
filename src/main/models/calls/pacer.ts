import type { ModelLimits } from '../../../shared/models';
import { MINUTE_MS } from '../../../shared/time';
import { SlidingWindow } from '../../platform/sliding-window';
import type { Quirks } from '../providers/quirks';
import type { Server } from '../providers/server';

/** A second over, because the provider's minute starts when the request reaches it. */
export const TOKEN_WINDOW_MS = MINUTE_MS + 1000;

export function allowanceOf(server: Server, quirks: Quirks, limits: ModelLimits): number | null {
  return (server.free ? null : limits.tokensPerMinute) ?? quirks.tokensPerMinute;
}

/** The last minute's requests to one model, shared by all of its calls in this process. */
export class Pacer {
  /** A request weighs its prompt and its whole output budget, which is how the strictest providers count. */
  readonly sent = new SlidingWindow(TOKEN_WINDOW_MS);
  private hold = { untilMs: 0, why: '' };

  /** Null when the request may go now. */
  delay(tokens: number, allowance: number | null, nowMs: number): { untilMs: number; why: string } | null {
    if (this.hold.untilMs > nowMs) return this.hold;
    const untilMs = this.sent.earliestMs(allowance ?? Infinity, nowMs, tokens);
    if (untilMs === nowMs) return null;
    return { untilMs, why: `Keeping within ${allowance?.toLocaleString('en-US')} tokens a minute` };
  }

  /** When one call is throttled, the others would be too. */
  holdAll(untilMs: number, why: string): void {
    if (untilMs > this.hold.untilMs) this.hold = { untilMs, why };
  }
}
