import type { Session } from '../../../shared/debate/session';
import type { Candle, Origin } from '../../../shared/market';
import { DAY_MS } from '../../../shared/time';
import { timeframeMs, type Timeframe } from '../../../shared/timeframe';
import type { SessionLog } from '../../debate/sessions/session-log';
import { anchorOf, type Anchor } from './scoring/price-scale';

/** All that is needed to find a session's later prices, even once the session is deleted. */
export interface PriceSource extends Pick<Origin, 'kind' | 'exchange'> {
  symbol: string;
  timeframe: Timeframe;
  asOfMs: number;
  anchor: Anchor;
}

/** Hardly a horizon holds a whole week or month, so those debates are scored on days where there are any. */
export function isScoredOnDays(timeframe: Timeframe): boolean {
  return timeframeMs(timeframe) >= DAY_MS;
}

export function priceSourceOf(
  { log }: { log: SessionLog },
  session: Session,
  daily: readonly Candle[],
): PriceSource {
  const { symbol, origin, timeframe } = session.dossier;
  const onDays = isScoredOnDays(timeframe) && daily.length > 0;
  return {
    symbol,
    kind: origin.kind,
    exchange: origin.exchange,
    timeframe: onDays ? '1d' : timeframe,
    asOfMs: Date.parse(session.asOf),
    anchor: anchorOf(onDays ? daily : log.candles(session.id)),
  };
}
