import type { Terms } from '../../../shared/debate/events';
import type { Dossier } from '../../../shared/dossier/dossier';
import { FITTED_UNTIL, type Forecast } from '../../../shared/dossier/forecast';
import { DEFAULT_COSTS, breakEven } from '../../../shared/record/costs';
import type { RightBasis } from '../../../shared/record/views';
import { chanceOfCloseUnder } from '../../analysis/odds/chances';
import { clamp } from '../../analysis/statistics';
import { callKindOf, kindKey } from './call-kind';
import { FITTED_EDGES } from './fitted-edges';

/**
 * An edge is believed only as far as it outweighs this many independent calls with none. That expects true edges of
 * about two points either way, which is as much as models fitted to prices have shown.
 */
const PRIOR_CALLS = 600;

/** How often any such call is right. A BUY must cover the costs that the Record charges it. */
export function baseChance(action: 'BUY' | 'SELL', forecast: Forecast): number {
  if (action === 'SELL') return chanceOfCloseUnder(forecast, forecast.price);
  return 1 - chanceOfCloseUnder(forecast, forecast.price * breakEven(DEFAULT_COSTS));
}

/** The chance that the Record scores a call as right, and what it rests on. */
export function rightBasis(
  action: 'BUY' | 'SELL',
  forecast: Forecast,
  { asOf, timeframe }: Pick<Dossier, 'asOf' | 'timeframe'>,
  terms: Terms,
): RightBasis {
  const base = baseChance(action, forecast);
  const key = kindKey(callKindOf(terms, forecast.market));
  // On an earlier date the fit would be hindsight, and it says nothing of other bars or other seats.
  const isAsFitted = asOf >= FITTED_UNTIL && timeframe === '1d' && !terms.roster;
  const fitted = isAsFitted ? FITTED_EDGES[`${key} ${action}`] : undefined;
  const shipped = fitted ? (fitted.edge * fitted.worth) / (fitted.worth + PRIOR_CALLS) : 0;
  // A what-if keeps what was learned, although it may seat other voices.
  const own = terms.learned?.edges?.find((learned) => learned.kind === key && learned.action === action);
  const moved = own ? ((own.edge - shipped) * own.worth) / (own.worth + PRIOR_CALLS) : 0;
  return {
    action,
    base,
    shipped: fitted ? { calls: fitted.calls, shift: shipped } : null,
    own: own ? { calls: own.count, right: own.right, worth: own.worth, shift: moved } : null,
    chance: clamp(base + shipped + moved, 0, 1),
  };
}
