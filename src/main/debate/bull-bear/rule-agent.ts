import { opponentOf, type Brief, type Side } from '../../../shared/debate/bull-bear';
import type { Terms } from '../../../shared/debate/events';
import type { Spoken } from '../../../shared/debate/statement';
import type { Dossier } from '../../../shared/dossier/dossier';
import type { Rules } from '../../../shared/settings/rules';
import { roundTo, sum } from '../../analysis/statistics';
import type { Cited, StatementDraft } from '../draft';
import { FactReader } from '../fact-reader';
import { leadingNames } from '../transcript';
import { calibrationOf } from './briefs';
import { answerOpponent, signalBehind } from './rule-answers';
import { signalsIn } from './signals';
import { inAtrs, leanOf, type Signal } from './signals/signal';

const NUMBER_WORDS = 'none one two three four five six seven eight nine ten eleven twelve'.split(' ');
const inWords = (count: number): string => NUMBER_WORDS[count] ?? 'more than twelve';

interface Standing {
  side: Side;
  round: number;
  brief: Brief;
  /** The side's share of the weighted signals, 0 to 1. */
  share: number;
  /** Strongest first, here and below. */
  own: readonly Signal[];
  opposing: readonly Signal[];
  /** Its own signals that the facts have rebutted. */
  weakened: readonly Signal[];
  /** Those that it brings up for the first time. */
  fresh: readonly Signal[];
}

function openingThesis({ side, brief, share, own }: Standing): string {
  const { pick } = leanOf(side === 'bull' ? 1 : -1);
  if (brief.reasoning === 'subjective') {
    return `This market is heading ${pick('higher', 'lower')}, and I would ${pick('press the long side', 'be out of it')} on ${leadingNames(own)}.`;
  }
  if (brief.reasoning === 'factual') {
    return `The tape is against me, so I keep to what is measured: ${leadingNames(own)} ${own.length > 1 ? 'warn' : 'warns'} against ${pick('selling', 'buying')} here.`;
  }
  return share >= 0.5
    ? `No regime rules this market, but the weight of evidence leans ${pick('up', 'down')}, led by ${leadingNames(own)}.`
    : `My case for a move ${pick('up', 'down')} is a modest one, and it rests on ${leadingNames(own)}.`;
}

function writeThesis(standing: Standing): string {
  const { side, round, share, own, weakened, fresh } = standing;
  if (own.length === 0) {
    return round === 1
      ? `I have no case: nothing in the dossier points ${side === 'bull' ? 'up' : 'down'}.`
      : 'I still have no case of my own.';
  }
  if (round === 1) return openingThesis(standing);
  const intact = own.filter((signal) => !weakened.includes(signal) && !fresh.includes(signal));
  if (fresh.length > 0) {
    return intact.length > 0
      ? `The facts give no answer to ${leadingNames(intact)}, and I add ${leadingNames(fresh)}.`
      : `My opening points all have an answer, so I turn to ${leadingNames(fresh)}.`;
  }
  if (intact.length === 0)
    return `Each of my points has an answer, so ${leadingNames(own)} can only argue for caution.`;
  return share >= 0.5
    ? `With everything answered that can be, I still have the better case in ${leadingNames(intact)}.`
    : `What is left of my case is ${leadingNames(intact)}, and it is not enough to bet much on.`;
}

function explainConfidence({ own, opposing, weakened }: Standing): string {
  const total = own.length + opposing.length;
  if (total === 0) return 'The dossier has no directional signal.';
  const tally = `I hold ${inWords(own.length)} of the dossier's ${inWords(total)} signal${total === 1 ? '' : 's'}`;
  return weakened.length > 0
    ? `${tally}, and the facts weaken ${inWords(weakened.length)} of mine.`
    : `${tally}.`;
}

const LEVEL_NAMES: Record<Side, Record<string, string>> = {
  bull: {
    'ema.20': 'the EMA-20',
    'ema.50': 'the EMA-50',
    'support.1': 'the support',
    'range.low': 'the 30-bar low',
  },
  bear: {
    'ema.20': 'the EMA-20',
    'ema.50': 'the EMA-50',
    'resistance.1': 'the resistance',
    'range.high': 'the 30-bar high',
  },
};

/** The nearest support (for the bull) or resistance (for the bear) that is far enough from the price not to be noise. */
function writeWrongIf(side: Side, facts: FactReader): Cited {
  const { sign, pick } = leanOf(side === 'bull' ? 1 : -1);
  const behind = Object.entries(LEVEL_NAMES[side])
    .map(([id, name]) => ({ id, name, atrs: sign * inAtrs(facts, facts.get('price.close') - facts.get(id)) }))
    .filter(({ atrs }) => atrs > 0)
    .sort((a, b) => a.atrs - b.atrs);
  const level = behind.find(({ atrs }) => atrs >= 0.5) ?? behind.at(-1);
  const { id, name } = level ?? { id: 'price.close', name: 'the last close' };
  return facts.say((q) => `A close ${pick('below', 'above')} ${name} at ${q.value(id)}.`);
}

const SIZING: Record<Brief['sizing'], number> = { aggressive: 1, moderate: 0.75, conservative: 0.5 };
const BRIEF_WEIGHT = 1.25;
const REBUTTED_WEIGHT = 0.5;

/** Shares are taken of at least this much, so that one faint signal, unopposed, is not a strong case. */
const FULL_EVIDENCE = 4;

const POINTS = { opening: 4, most: 5, fewest: 3 };

interface Seat {
  side: Side;
  round: number;
  brief: Brief;
  dossier: Dossier;
  rules: Rules;
  heard: readonly Spoken[];
  off?: Terms['off'];
}

/** A side's statement from the dossier's signals and what has been said. */
export function argueByRules({ side, round, brief, dossier, rules, heard, off }: Seat): StatementDraft {
  const facts = new FactReader(dossier);
  const { families } = calibrationOf(side, dossier, off);
  const briefed = (signal: Signal): number =>
    signal.strength * (signal.side === side && families.includes(signal.family) ? BRIEF_WEIGHT : 1);
  const signals = signalsIn(dossier, rules).toSorted((a, b) => briefed(b) - briefed(a));
  const caseOf = (speaker: Side): { signals: Signal[]; statements: Spoken[] } => ({
    signals: signals.filter((signal) => signal.side === speaker),
    statements: heard.filter(({ agent }) => agent === speaker),
  });
  const [own, opposing] = [caseOf(side), caseOf(opponentOf(side))];

  const argued = new Set<Signal | undefined>();
  for (const { statements, signals: theirs } of [own, opposing])
    for (const { points } of statements) for (const point of points) argued.add(signalBehind(point, theirs));
  const isRebutted = (signal: Signal): boolean => argued.has(signal) && signal.counter !== null;
  const weigh = (list: Signal[]): number =>
    sum(list.map((signal) => briefed(signal) * (isRebutted(signal) ? REBUTTED_WEIGHT : 1)));
  const share = weigh(own.signals) / Math.max(weigh(signals), FULL_EVIDENCE);

  const fresh = own.signals
    .filter((signal) => !argued.has(signal))
    .slice(0, round === 1 ? POINTS.opening : POINTS.most);
  const restated = own.signals
    .filter((signal) => argued.has(signal))
    .sort((a, b) => Number(isRebutted(a)) - Number(isRebutted(b)))
    .slice(0, Math.max(0, POINTS.fewest - fresh.length));
  const standing: Standing = {
    side,
    round,
    brief,
    share,
    own: own.signals,
    opposing: opposing.signals,
    weakened: own.signals.filter(isRebutted),
    fresh,
  };

  return {
    thesis: writeThesis(standing),
    points: [...fresh, ...restated].map(({ claim, why }) => ({ ...claim, why })),
    ...answerOpponent({ own, opposing }),
    wrongIf: writeWrongIf(side, facts),
    confidence: roundTo(0.4 + 0.5 * share, 2),
    confidenceReason: explainConfidence(standing),
    position: roundTo((side === 'bull' ? 1 : -1) * (20 + 80 * share) * SIZING[brief.sizing], 0),
  };
}
