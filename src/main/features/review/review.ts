import { isOnOneAsset, type StoredEvent } from '../../../shared/debate/any-session';
import type { Chart } from '../../../shared/debate/session-views';
import { badInput } from '../../../shared/errors';
import type { Candle } from '../../../shared/market';
import { analyse, type Analysis } from '../../../shared/review/analysis/analyse';
import type { Aftermath } from '../../../shared/review/api';
import type { SentCall } from '../../../shared/review/calls';
import { compare, type Comparison, type PriceScale } from '../../../shared/review/comparison/compare';
import type { Engine } from '../engine';
import { callsOf } from '../export/stored-document';
import { aftermathOf } from './aftermath';

/** Two sources' closes of one bar differ by less than this; the smallest usual split, 11 for 10, by more. */
const SAME_SCALE = 0.05;

/** Looks back on stored sessions. It needs no model, and only later prices may use the network. */
export class Review {
  constructor(private readonly parts: Engine) {}

  events(id: string): StoredEvent[] {
    const { log, running } = this.parts;
    running.failAbandoned();
    return log.events(log.summary(id).id);
  }

  /** A later run on the same bar would give this one's verdict away, so only earlier sessions are marked. */
  chart(id: string): Chart {
    const { sessions, log } = this.parts;
    return sessions.chart(id, log.summary(id).createdAt);
  }

  aftermath(id: string): Promise<Aftermath> {
    return aftermathOf(this.parts, id);
  }

  calls(id: string): SentCall[] {
    return callsOf(this.parts, id);
  }

  analyse(id: string): Analysis {
    return analyse(this.parts.sessions.readAny(id));
  }

  compare(a: string, b: string): Comparison {
    const { sessions, log } = this.parts;
    const pair = [sessions.readAny(a), sessions.readAny(b)] as const;
    if (a === b) throw badInput('That is the same session twice; choose two different ones.');
    const comparison = compare(pair, pair.every(isOnOneAsset) ? this.scaleOf(a, b) : 'same');
    const imported = [a, b].flatMap((id, at) =>
      log.isImported(id) ? `${'AB'[at]} is imported and unchecked.` : [],
    );
    return { ...comparison, notes: [...imported, ...comparison.notes] };
  }

  /** Whether two sessions' prices are on one scale, judged on the last bar that both saw. */
  private scaleOf(a: string, b: string): PriceScale {
    const closes = new Map(this.realCandles(a).map(({ closedAt, close }) => [closedAt, close]));
    const shared = this.realCandles(b).findLast(({ closedAt }) => closes.has(closedAt));
    const close = shared && closes.get(shared.closedAt);
    if (shared === undefined || close === undefined) return 'unknown';
    const isRescaled = Math.abs(shared.close / close - 1) > SAME_SCALE;
    return isRescaled || this.splitsAfter(a, b) || this.splitsAfter(b, a) ? 'different' : 'same';
  }

  /** A session may have been stored with unadjusted prices, which jump in the bars that only the later one saw. */
  private splitsAfter(earlier: string, later: string): boolean {
    const lastSeen = this.realCandles(earlier).at(-1)?.closedAt ?? Infinity;
    const { instrument, timeframe, origin } = this.parts.log.read(later).dossier;
    const candles = this.realCandles(later);
    const { splits, doubts } = this.parts.markets.gate({ instrument, timeframe, origin, candles, notes: [] });
    return splits.some(({ at }) => at > lastSeen) || doubts.some(({ closedAt }) => closedAt > lastSeen);
  }

  private realCandles(id: string): Candle[] {
    const { log } = this.parts;
    const supposedAt = log.read(id).dossier.supposed?.barTime;
    return log.candles(id).filter(({ time }) => time !== supposedAt);
  }
}
