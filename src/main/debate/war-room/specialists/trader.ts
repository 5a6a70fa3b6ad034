import { formatPercent } from '../../../../shared/figures';
import type { RuleName, Rules } from '../../../../shared/settings/rules';
import { percentChange, sum } from '../../../analysis/statistics';
import { FIBONACCI_RATIOS, trendSign } from '../../../analysis/trend';
import type { FactReader } from '../../fact-reader';
import { findLongMean, findOpenGap, findStrength, type SwingFinder } from '../../lean/swing-findings';
import type { ReadingRule, Specialist } from './specialist';

const TIMEFRAMES = ['daily', 'weekly', 'monthly'];

function signOf(timeframe: string, facts: FactReader, rules: Rules): number {
  return trendSign(
    { change: facts.get(`trend.${timeframe}`), fit: facts.get(`trend.${timeframe}.fit`) },
    facts.get(`trend.${timeframe}.gap`),
    rules.trendFit,
  );
}

const direction = (sign: number): string => (sign > 0 ? 'up' : sign < 0 ? 'down' : 'sideways');

const dailyTrend: ReadingRule = (facts, rules) => {
  if (!facts.has('trend.daily')) return null;
  const sign = signOf('daily', facts, rules);
  if (sign === 0 && facts.get('trend.daily.fit') >= rules.trendFit) {
    const where = facts.get('trend.daily.gap') < 0 ? 'below' : 'above';
    const claim = facts.say(
      (q) =>
        `The daily trend is ${q.value('trend.daily')} over 100 bars, but the close is ${q.size('trend.daily.gap')} ${where} its 100-day mean.`,
    );
    return {
      name: 'the broken daily trend',
      contribution: 0,
      claim,
      why: 'The price has turned against that line, so I no longer follow it.',
    };
  }
  return {
    name: sign === 0 ? 'the lack of a daily trend' : `the daily ${direction(sign)}trend`,
    contribution: sign * rules.trendSignal,
    claim: facts.say(
      (q) =>
        `The daily trend is ${q.value('trend.daily')} over 100 bars, with a fit of ${q.value('trend.daily.fit')}.`,
    ),
    why:
      sign === 0
        ? 'The price strays too far from that line to call it a trend.'
        : `The ${sign > 0 ? 'buyers' : 'sellers'} have been in charge for months.`,
  };
};

const trendAlignment: ReadingRule = (facts, rules) => {
  const known = TIMEFRAMES.filter((timeframe) => facts.has(`trend.${timeframe}`));
  const signs = known.map((timeframe) => signOf(timeframe, facts, rules));
  const agreement = facts.get('trend.alignment');
  if (!(agreement > rules.alignedTrends || agreement < rules.conflictingTrends)) return null;
  const each = known.map((timeframe, index) => `${timeframe} ${direction(signs[index] ?? 0)}`).join(', ');
  const claim = facts.say(
    (q) => `Trend alignment is ${q.value('trend.alignment')}: ${each}.`,
    ...known.map((timeframe) => `trend.${timeframe}`),
  );
  return agreement > rules.alignedTrends
    ? {
        name: 'the agreement of the timeframes',
        contribution: Math.sign(sum(signs)) * rules.alignedSignal,
        claim,
        why: 'Short and long holders are pulling the same way.',
      }
    : {
        name: 'the timeframes',
        contribution: 0,
        doubt: rules.conflictPenalty,
        claim,
        why: 'They give no common direction, so I am less sure.',
      };
};

const nearSupport: ReadingRule = (facts, rules) => {
  const above = percentChange(facts.get('support.1'), facts.get('price.close'));
  if (!(above <= rules.nearSupport)) return null;
  return {
    name: 'the support close by',
    contribution: rules.nearSupportSignal,
    claim: facts.say(
      (q) => `The close is ${formatPercent(above)} above the support at ${q.value('support.1')}.`,
      'price.close',
    ),
    why: 'Buyers turned the price there before, and a stop under it risks little.',
  };
};

const breakout: ReadingRule = (facts, rules) =>
  facts.has('resistance.broken')
    ? {
        name: 'the breakout',
        contribution: rules.breakoutSignal,
        claim: facts.say(
          (q) => `The last bar closed through the resistance at ${q.value('resistance.broken')}.`,
          'price.close',
        ),
        why: 'The sellers who held that level have been bought out.',
      }
    : null;

const outsideBands: ReadingRule = (facts, rules) => {
  const position = facts.get('bb.position');
  if (!(position < 0 || position > 1)) return null;
  const [band, where] = position < 0 ? ['lower', 'under'] : ['upper', 'over'];
  return {
    name: `the close ${where} the ${band} band`,
    contribution: position < 0 ? rules.underBandSignal : -rules.overBandSignal,
    claim: facts.say(
      (q) =>
        `The close of ${q.value('price.close')} is ${where} the ${band} Bollinger band at ${q.value(`bb.${band}`)}.`,
      'bb.position',
    ),
    why: 'The price seldom stays outside the bands for long.',
  };
};

const squeeze: ReadingRule = (facts, rules) =>
  facts.get('bb.width') < rules.squeezeWidth
    ? {
        name: 'the squeeze',
        contribution: 0,
        cap: rules.squeezeCap,
        claim: facts.say((q) => `Bollinger bandwidth is ${q.value('bb.width')}, a squeeze.`),
        why: 'A large move often follows, in either direction, so my conviction is capped.',
      }
    : null;

const fibonacci: ReadingRule = (facts, rules) => {
  if (!facts.has('fib.618')) return null;
  const close = facts.get('price.close');
  const away = (ratio: number): number => Math.abs(close - facts.get(`fib.${ratio}`));
  const isDeep = (away(618) / facts.get('fib.618')) * 100 <= rules.nearFibonacci;
  const holdsShallow =
    close > facts.get('fib.382') && FIBONACCI_RATIOS.every((ratio) => away(ratio) >= away(382));
  if (!isDeep && !holdsShallow) return null;
  const [ratio, place] = isDeep ? [618, 'sits at'] : [382, 'holds above'];
  return {
    name: 'the Fibonacci level',
    grade: isDeep ? 'the deep level' : 'the shallow level',
    contribution: isDeep ? rules.deepFibonacciSignal : rules.shallowFibonacciSignal,
    claim: facts.say(
      (q) => `The price ${place} the ${ratio / 10}% Fibonacci level of ${q.value(`fib.${ratio}`)}.`,
      'price.close',
    ),
    why: 'Many traders buy a pullback from the yearly high there.',
  };
};

const adding =
  (find: SwingFinder, signal: RuleName): ReadingRule =>
  (facts, rules) => {
    const finding = find(facts, rules);
    if (!finding) return null;
    const { sign, name, claim, why } = finding;
    return { name, contribution: sign * rules[signal], claim, why };
  };

export const trader: Specialist = {
  mandate: 'You judge the chart: trends across timeframes, levels and bands.',
  rules: {
    dailyTrend,
    trendAlignment,
    longMean: adding(findLongMean, 'longMeanSignal'),
    strength: adding(findStrength, 'strengthSignal'),
    openGap: adding(findOpenGap, 'openGapSignal'),
    nearSupport,
    breakout,
    outsideBands,
    squeeze,
    fibonacci,
  },
};
