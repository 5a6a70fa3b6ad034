import type { Dossier } from '../../../../shared/dossier/dossier';
import { isTextbook, type Rules } from '../../../../shared/settings/rules';
import { rememberLast } from '../../../analysis/remember';
import { withBaseRates } from '../../base-rates/attach';
import { FactReader } from '../../fact-reader';
import { discountsOf } from '../../lean/bearing';
import { nearResistance, nearSupport, rangeEdge } from './levels';
import { macdCross, monthMove, rsiLean, weekMove } from './momentum';
import { extremeMood, newsTone } from './mood';
import { crowdedFunding, newPositions, volumeBehindMove } from './participation';
import { divergence, outsideBands, rsiExtreme } from './reversion';
import { heavyTail, turbulence } from './risk';
import type { Signal, SignalReader } from './signal';
import { longMean, openGap, strength } from './swing';
import { againstFastAverage, againstSlowAverage, stackedAverages } from './trend';

const READERS: Record<string, SignalReader> = {
  stackedAverages,
  againstFastAverage,
  againstSlowAverage,
  longMean,
  strength,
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
  openGap,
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

function discount(signals: Signal[], dossier: Dossier): void {
  const discounts = discountsOf(
    signals,
    (signal) => signal.strength * (signal.side === 'bull' ? 1 : -1),
    dossier,
  );
  for (const [index, signal] of signals.entries()) {
    const { share = 1, note = '' } = discounts[index] ?? {};
    if (share === 1) continue;
    signal.strength *= share;
    signal.why += note;
  }
}

const RULES = Object.entries(READERS).map(([name, read]) => ({ rule: `signal.${name}`, read }));

/** The dossier's directional signals, for both sides. */
export function readSignals(facts: FactReader, rules: Rules): Signal[] {
  const signals: Signal[] = [];
  for (const { rule, read } of RULES) {
    const signal = read(facts, rules);
    if (!signal || !(signal.strength >= FAINTEST)) continue;
    // Each signal is new, and a backtest makes too many of them to copy.
    signal.rule = rule;
    signals.push(signal);
  }
  if (!isTextbook(rules)) discount(signals, facts.dossier);
  return withBaseRates(signals, facts.dossier);
}

/** The dossier's signals, read once for all the turns of a debate. */
export const signalsIn = rememberLast((dossier: Dossier, rules: Rules): readonly Signal[] =>
  readSignals(new FactReader(dossier), rules),
);
