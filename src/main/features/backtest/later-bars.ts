import type { Session } from '../../../shared/debate/session';
import type { PricesAfter } from '../../../shared/record/views';
import type { Foundation } from '../foundation';
import { carriedOn } from '../record/later-prices';
import { anchorOf } from '../record/scoring/price-scale';
import { BacktestStore } from './backtest-store';
import { Walk } from './walk';

/** The bars after a decision, from the file that its backtest keeps. Null for any other session. */
export async function barsAfterDecision(
  foundation: Foundation,
  { id, symbol, asOf, dossier: { origin, timeframe } }: Session,
  untilMs: number,
): Promise<PricesAfter | null> {
  const store = new BacktestStore(foundation.database);
  const backtestId = origin.kind === 'file' ? store.backtestOf(id) : undefined;
  if (backtestId === undefined) return null;
  const { assets } = store.summary(backtestId);
  const seen = { anchor: anchorOf(foundation.log.candles(id)), asOfMs: Date.parse(asOf), timeframe };
  // Two files of one run may be of the same symbol.
  for (const [asset, plan] of assets.entries()) {
    if (plan.symbol !== symbol || plan.source !== origin.label) continue;
    const { candles, traded } = (await Walk.load({ id: backtestId, asset }, foundation)).replay;
    const prices = carriedOn(seen, { candles, adjusted: traded, source: plan.source }, untilMs);
    if (prices) return prices;
  }
  return null;
}
