import type { Brief, Briefs, Side } from '../../../shared/debate/bull-bear';
import type { Dossier, RegimeName } from '../../../shared/dossier/dossier';
import type { Terms } from '../../../shared/debate/events';
import type { RuleName, Rules } from '../../../shared/settings/rules';
import { isOff } from '../switches';
import type { Family } from './signals/signal';

interface Calibration extends Omit<Brief, 'convictionBar'> {
  bar: RuleName;
  /** `looksAt`, for a rule agent. */
  families: Family[];
}

/** Models are timid in rising markets and bold in falling ones, so the side that the regime favours bets more, and the other must prove more. */
const CALIBRATIONS: Record<Side, Record<RegimeName, Calibration>> = {
  bull: {
    bull: {
      reasoning: 'subjective',
      bar: 'bullInBull',
      sizing: 'aggressive',
      looksAt: 'growth, momentum that carries on, warm sentiment and large buyers',
      families: ['trend', 'momentum', 'sentiment'],
    },
    bear: {
      reasoning: 'factual',
      bar: 'bullInBear',
      sizing: 'conservative',
      looksAt: 'signs of a turn, oversold readings, improving fundamentals and a base being built',
      families: ['reversion', 'levels'],
    },
    sideways: {
      reasoning: 'balanced',
      bar: 'bullInSideways',
      sizing: 'moderate',
      looksAt: 'a breakout in the making, support that holds, growing volume and the top of the range',
      families: ['levels', 'volume'],
    },
  },
  bear: {
    bull: {
      reasoning: 'factual',
      bar: 'bearInBull',
      sizing: 'moderate',
      looksAt: 'an overheated market, rich valuation, overbought readings and liquidity drying up',
      families: ['reversion', 'volume', 'risk'],
    },
    bear: {
      reasoning: 'subjective',
      bar: 'bearInBear',
      sizing: 'aggressive',
      looksAt: 'downward momentum, support giving way, panic and sour sentiment',
      families: ['momentum', 'levels', 'sentiment'],
    },
    sideways: {
      reasoning: 'balanced',
      bar: 'bearInSideways',
      sizing: 'moderate',
      looksAt:
        'a breakdown in the making, resistance that holds, shrinking volume and the bottom of the range',
      families: ['levels', 'volume'],
    },
  },
};

/** With no regime to go by, neither side is favoured. */
export function calibrationOf(side: Side, { regime }: Dossier, off?: Terms['off']): Calibration {
  return CALIBRATIONS[side][regime && !isOff({ off }, 'regime') ? regime.name : 'sideways'];
}

export function briefSides(dossier: Dossier, rules: Rules, off?: Terms['off']): Briefs {
  const brief = (side: Side): Brief => {
    const { reasoning, bar, sizing, looksAt } = calibrationOf(side, dossier, off);
    return { reasoning, convictionBar: rules[bar], sizing, looksAt };
  };
  return { bull: brief('bull'), bear: brief('bear') };
}
