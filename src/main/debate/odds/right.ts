import type { Terms } from '../../../shared/debate/events';
import type { Forecast } from '../../../shared/dossier/forecast';
import { chanceOfCloseUnder } from '../../analysis/odds/chances';

/** How often any such call is right. A BUY must cover its costs, as in the Record. */
export function baseChance(action: 'BUY' | 'SELL', forecast: Forecast, { rules }: Terms): number {
  if (action === 'SELL') return chanceOfCloseUnder(forecast, forecast.price);
  return 1 - chanceOfCloseUnder(forecast, forecast.price * (1 + rules.roundTripCost / 100));
}
