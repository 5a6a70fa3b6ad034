import type { Dossier } from '../../../../shared/dossier/dossier';
import type { Rules } from '../../../../shared/settings/rules';
import { rememberLast } from '../../../analysis/remember';
import { withBaseRates } from '../../base-rates/attach';
import { FactReader } from '../../fact-reader';
import { nearResistance, nearSupport, rangeEdge } from './levels';
import { macdCross, monthMove, rsiLean, weekMove } from './momentum';
import { extremeMood, newsTone } from './mood';
import { crowdedFunding, newPositions, volumeBehindMove } from './participation';
import { divergence, outsideBands, rsiExtreme } from './reversion';
import { heavyTail, turbulence } from './risk';
import type { Signal, SignalReader } from './signal';
import { againstFastAverage, againstSlowAverage, stackedAverages } from './trend';

const READERS: Record<string, SignalReader> = {
  stackedAverages,
  againstFastAverage,
  againstSlowAverage,
  monthMove,
  weekMove,
  macdCross,
  rsiLean,
  rsiExtreme,
  outsideBands,
  divergence,
  nearSupport,
  nearResistance,
  rangeEdge,
  volumeBehindMove,
  crowdedFunding,
  newPositions,
  extremeMood,
  newsTone,
  heavyTail,
  turbulence,
};

/** Anything fainter is not worth saying. */
const FAINTEST = 0.12;

/** The dossier's directional signals, for both sides. */
export function readSignals(facts: FactReader, rules: Rules): Signal[] {
  const signals: Signal[] = [];
  for (const [name, read] of Object.entries(READERS)) {
    const signal = read(facts, rules);
    if (signal && signal.strength >= FAINTEST) signals.push({ ...signal, rule: `signal.${name}` });
  }
  return withBaseRates(signals, facts.dossier);
}

/** The dossier's signals, read once for all the turns of a debate. */
export const signalsIn = rememberLast((dossier: Dossier, rules: Rules): readonly Signal[] =>
  readSignals(new FactReader(dossier), rules),
);
