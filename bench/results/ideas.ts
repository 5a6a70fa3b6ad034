import { countLeading } from '../../src/main/analysis/search';
import { deviation } from '../../src/main/analysis/statistics';
import { scoredOf, type Decision } from '../../src/main/features/backtest/decision';
import { resultOf } from '../../src/main/features/record/scoring/outcome';
import { Calibrator } from '../../src/main/features/record/statistics/calibration';
import type { Candle } from '../../src/shared/market';
import type { Call } from '../../src/shared/record/call';
import { DEFAULT_COSTS } from '../../src/shared/record/costs';
import type { Action } from '../../src/shared/debate/statement';
import { DAY_MS } from '../../src/shared/time';
import type { Asset } from './runs';

/** Rewrites a run's decisions, each from what was known at its time. */
export type Rule = (assets: Asset[]) => Asset[];
/** The side that a signal takes; null with too little history. */
type Signal = (call: Call, known: Candle[]) => Action | null;
type Decided = Extract<Decision, { call: Call }>;

const HOLD = { action: 'HOLD', position: null } as const;
const VOLATILITY_BARS = { recent: 20, usual: 250 };
/** More than a year of daily bars. */
const KNOWN_BARS = 400;

function each(rewrite: (decision: Decided, known: Candle[]) => Decided): Rule {
  return (assets) =>
    assets.map(({ candles, decisions }) => ({
      candles,
      decisions: decisions.map((decision) => {
        if (!('call' in decision)) return decision;
        const end = countLeading(candles, ({ closedAt }) => closedAt <= decision.closedAt);
        return rewrite(decision, candles.slice(Math.max(0, end - KNOWN_BARS), end));
      }),
    }));
}

const amended = (decision: Decided, change: Partial<Call>): Decided => ({
  ...decision,
  call: { ...decision.call, ...change },
});

const meanSignal: Signal = ({ trend }) => trend && (trend === 'above' ? 'BUY' : 'SELL');

const momentumSignal: Signal = (_, known) => {
  const last = known.at(-1);
  const yearAgo = known.findLast(({ closedAt }) => closedAt <= last.closedAt - 365 * DAY_MS);
  return yearAgo ? (last.close > yearAgo.close ? 'BUY' : 'SELL') : null;
};

const agreeingWith = (signal: Signal): Rule =>
  each((decision, known) =>
    signal(decision.call, known) === decision.call.action ? decision : amended(decision, HOLD),
  );

/** No panel: the whole sleeve or nothing, with no stop or target. */
const alone = (signal: Signal): Rule =>
  each((decision, known) => {
    const action = signal(decision.call, known);
    const change = action ? { action, position: action === 'BUY' ? 100 : 0 } : HOLD;
    return { ...amended(decision, change), stop: null, target: null };
  });

const sizedByVolatility: Rule = each((decision, known) => {
  const { action, position } = decision.call;
  if (action !== 'BUY' || known.length <= VOLATILITY_BARS.usual) return decision;
  const returns = known.slice(1).map(({ close }, index) => close / known[index].close - 1);
  const over = (bars: number) => deviation(returns.slice(-bars));
  const scale = over(VOLATILITY_BARS.usual) / over(VOLATILITY_BARS.recent);
  return amended(decision, { position: Math.min(100, position * scale) });
});

/** The probability is the scorecard's: from the run's calls, on all assets, whose outcomes were known by then. */
function likelierThan(least: number): Rule {
  return (assets) => {
    const decided = assets.flatMap(({ decisions }) => decisions).filter((one) => 'call' in one);
    const outcomes = decided
      .flatMap(scoredOf)
      .filter(({ action }) => action !== 'HOLD')
      .sort((a, b) => a.outcome.knownAtMs - b.outcome.knownAtMs);
    const [calibrator, likely] = [new Calibrator(), new Set<Decision>()];
    let told = 0;
    for (const decision of decided.sort((a, b) => a.asOfMs - b.asOfMs)) {
      for (let past; (past = outcomes[told]) && past.outcome.knownAtMs <= decision.asOfMs; told++) {
        calibrator.add(past, resultOf(past.action, past.outcome.change, DEFAULT_COSTS) === 'right');
      }
      if ((calibrator.probability(decision.call) ?? 0) >= least) likely.add(decision);
    }
    return each((decision) => (likely.has(decision) ? decision : amended(decision, HOLD)))(assets);
  };
}

export const MEAN_ALONE = { name: '200-day mean alone', rule: alone(meanSignal) };
const MOMENTUM_ALONE = { name: '12-month momentum alone', rule: alone(momentumSignal) };

export interface Idea {
  name: string;
  rule: Rule;
  /** The same signal with no panel, which the idea must beat as well as the unchanged panel. */
  rival?: Idea;
}

/** Every variant that was tried. */
export const IDEAS: Idea[] = [
  { name: 'Sized by volatility', rule: sizedByVolatility },
  { name: 'With the 200-day mean', rule: agreeingWith(meanSignal), rival: MEAN_ALONE },
  { name: 'With 12-month momentum', rule: agreeingWith(momentumSignal), rival: MOMENTUM_ALONE },
  { name: 'Probability from 55%', rule: likelierThan(0.55) },
  { name: 'Probability from 60%', rule: likelierThan(0.6) },
];
