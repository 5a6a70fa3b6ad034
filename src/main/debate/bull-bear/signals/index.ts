import type { Dossier } from '../../../../shared/dossier/dossier';
import type { Rules } from '../../../../shared/settings/rules';
import { rememberLast } from '../../../analysis/remember';
import { FactReader } from '../../fact-reader';
import { nearResistance, nearSupport, rangeEdge } from './levels';
import { macdCross, monthMove, rsiLean, weekMove } from './momentum';
import { extremeMood, newsTone } from './mood';
import { crowdedFunding, newPositions, volumeBehindMove } from './participation';
import { divergence, outsideBands, rsiExtreme } from './reversion';
import { heavyTail, turbulence } from './risk';
import type { Signal, SignalReader } from './signal';
import { againstFastAverage, againstSlowAverage, stackedAverages } from './trend';

const READERS: SignalReader[] = [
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
];

/** Anything fainter is not worth saying. */
const FAINTEST = 0.12;

/** The dossier's directional signals, for both sides. */
export function readSignals(facts: FactReader, rules: Rules): Signal[] {
  return READERS.map((read) => read(facts, rules)).filter(
    (signal): signal is Signal => signal !== null && signal.strength >= FAINTEST,
  );
}

/** The dossier's signals, read once for all the turns of a debate. */
export const signalsIn = rememberLast((dossier: Dossier, rules: Rules): readonly Signal[] =>
  readSignals(new FactReader(dossier), rules),
);
