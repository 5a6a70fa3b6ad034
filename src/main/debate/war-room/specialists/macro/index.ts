import type { Specialist } from '../specialist';
import { cycle, manufacturing, yieldCurve } from './growth';
import { dollar, oil, shocks } from './prices';

export const macro: Specialist = {
  mandate:
    'You judge the economy behind the asset: the yield curve, rates, inflation, jobs, factories, oil and the dollar. ' +
    'Claim only the exposures that a fact states, as what is usual. A Fed survey is neutral at 0 and a PMI at 50; the broad dollar is not DXY.',
  rules: [yieldCurve, manufacturing, cycle, oil, dollar, shocks],
};
