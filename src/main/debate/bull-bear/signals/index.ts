import type { Rules } from '../../../../shared/rules';
import type { FactReader } from '../../fact-reader';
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
  return READERS.flatMap((read) => read(facts, rules) ?? []).filter(({ strength }) => strength >= FAINTEST);
}
