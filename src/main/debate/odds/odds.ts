import type { Terms } from '../../../shared/debate/events';
import { RANGE_SHARES, type Odds } from '../../../shared/debate/odds';
import type { Verdict } from '../../../shared/debate/verdict';
import type { Dossier } from '../../../shared/dossier/dossier';
import { priceDecimals } from '../../../shared/figures';
import { chanceOfCloseUnder, chanceOfTouch, closeUnder } from '../../analysis/odds/chances';
import { roundTo } from '../../analysis/statistics';
import { rightBasis } from './right';

/** Null when the prices are too few for a forecast. */
export function oddsOf(
  { action, plan }: Pick<Verdict, 'action' | 'plan'>,
  dossier: Dossier,
  terms: Terms,
): Odds | null {
  const { forecast } = dossier;
  if (!forecast) return null;
  const priceAt = (share: number): number => {
    const price = closeUnder(forecast, share);
    // A quiet market needs more decimals than its price does.
    const fine = Math.ceil(-Math.log10(price * forecast.volatility)) + 2;
    return roundTo(price, Math.max(priceDecimals(price), fine));
  };
  const { p05, p10, p25, p50, p75, p90, p95 } = RANGE_SHARES;
  return {
    range: {
      p05: priceAt(p05),
      p10: priceAt(p10),
      p25: priceAt(p25),
      p50: priceAt(p50),
      p75: priceAt(p75),
      p90: priceAt(p90),
      p95: priceAt(p95),
    },
    up: roundTo(1 - chanceOfCloseUnder(forecast, forecast.price), 3),
    right: action === 'HOLD' ? null : roundTo(rightBasis(action, forecast, dossier, terms).chance, 3),
    stopTouched: plan && roundTo(chanceOfTouch(forecast, plan.stop), 3),
    targetTouched: plan && roundTo(chanceOfTouch(forecast, plan.target), 3),
  };
}
