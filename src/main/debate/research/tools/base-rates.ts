import type { BaseRate } from '../../../../shared/dossier/base-rate';
import { plural } from '../../../../shared/figures';
import type { Candle } from '../../../../shared/market';
import { DAY_MS } from '../../../../shared/time';
import { rsi } from '../../../analysis/indicators';
import { LONGEST_STEP_DAYS } from '../../../analysis/returns';
import { countLeading } from '../../../analysis/search';
import { percentChange, percentile } from '../../../analysis/statistics';
import { reading } from '../../../dossier/fact-sheet';
import { findingOf } from '../../base-rates/base-rates';
import { separate, type Trial } from '../../base-rates/cases';
import { NO_DAILY_BARS, closedCandles, factsFrom, onPricesTo, type Tool, type ToolContext } from './tool';

const YEAR_MS = 365 * DAY_MS;

interface Condition {
  id: string;
  /** It follows "after". */
  name: string;
  /** Null where the history is too short to tell. */
  holdsAt(index: number): boolean | null;
}

function conditionOf(input: string, candles: readonly Candle[]): Condition | null {
  const text = input.toLowerCase().replaceAll('−', '-');
  const closes = Float64Array.from(candles, ({ close }) => close);
  const against = (value: number, side: number, bound: number): boolean | null =>
    Number.isNaN(value) ? null : (value - bound) * side >= 0;
  const change = (from: number | undefined, at: number): number =>
    percentChange(from ?? Number.NaN, closes[at] ?? Number.NaN);
  const slug = (...words: string[]): string => words.join('_').replace('.', '_');

  const [, way, level] = /^rsi ?(below|above|<|>) ?(\d\d?)$/.exec(text) ?? [];
  if (way && level) {
    const [series, side] = [rsi(closes), way === 'below' || way === '<' ? -1 : 1];
    const word = side < 0 ? 'below' : 'above';
    return {
      id: slug('rsi', word, level),
      name: `an RSI of ${level} or ${word}`,
      holdsAt: (at) => against(series[at] ?? Number.NaN, side, Number(level)),
    };
  }

  const [, depth] = /^drawdown -?(\d\d?(?:\.\d\d?)?) ?%?$/.exec(text) ?? [];
  if (depth) {
    return {
      id: slug('drawdown', depth),
      name: `a close ${depth}% or more below the year's highest`,
      holdsAt(at) {
        const yearAgo = (candles[at]?.time ?? 0) - YEAR_MS;
        const from = countLeading(candles, ({ time }) => time < yearAgo);
        const highest = closes.subarray(from, at + 1).reduce((one, other) => Math.max(one, other));
        return from === 0 ? null : against(change(highest, at), -1, -Number(depth));
      },
    };
  }

  const [, sign, size, bars = '1'] =
    /^move ([-+]?)(\d{1,3}(?:\.\d\d?)?) ?%?(?: in ([1-9]\d{0,2}) (?:trading )?days?)?$/.exec(text) ?? [];
  if (!size) return null;
  const [side, word] = sign === '-' ? [-1, 'fall'] : [1, 'rise'];
  return {
    id: slug(word, size, `${bars}d`),
    name: `a ${word} of ${size}% or more in ${plural(Number(bars), 'trading day')}`,
    holdsAt: (at) => against(change(closes[at - Number(bars)], at), side, side * Number(size)),
  };
}

interface Outcome extends Trial {
  holds: boolean;
  change: number;
}

/** Every day on which the condition can be told, and whose horizon has run out. */
function outcomesOf(
  condition: Condition,
  candles: readonly Candle[],
  { terms, dossier }: ToolContext,
): Outcome[] {
  const lastMs = candles.at(-1)?.time ?? 0;
  const slackMs = LONGEST_STEP_DAYS[dossier.instrument.assetClass] * DAY_MS;
  return candles.flatMap((start, at) => {
    const endMs = start.time + terms.horizonDays * DAY_MS;
    const end = candles[countLeading(candles, ({ time }) => time <= endMs) - 1];
    if (endMs > lastMs || !end || end === start || endMs - end.time >= slackMs) return [];
    const holds = condition.holdsAt(at);
    const change = percentChange(start.close, end.close);
    const trial = { start: start.time, end: end.time, asOfMs: start.closedAt, isHigher: change > 0 };
    return holds === null ? [] : [{ ...trial, holds, change }];
  });
}

const MEANINGS: Record<BaseRate['finding'], string> = {
  'borne-out': 'The price rose more often than usual, beyond chance.',
  reversed: 'The price rose less often than usual, beyond chance.',
  nothing: 'The difference from the usual rate is within chance.',
  'too-few': 'These are too few cases to tell anything from chance.',
  untested: 'The history holds no such case whose horizon has run out.',
};

export const baseRates: Tool = {
  usage:
    'what this asset did over one horizon after something like this, with the count of cases. Input: "move -8%", "move +15% in 10 days", "rsi below 30", "rsi above 70" or "drawdown 20%".',
  run(input, context) {
    const candles = closedCandles(context);
    const newest = candles.at(-1);
    if (!newest) return NO_DAILY_BARS;
    const condition = conditionOf(input, candles);
    if (!condition) return { note: `That can't be counted. This tool gives ${this.usage}` };

    const outcomes = outcomesOf(condition, candles, context);
    const cases = separate(outcomes.filter(({ holds }) => holds));
    if (cases.length === 0) return { note: MEANINGS.untested };
    const countHigher = (some: Outcome[]): number => some.filter(({ isHigher }) => isHigher).length;
    const { horizonDays } = context.terms;
    const [higher, usual] = [countHigher(cases), countHigher(outcomes) / outcomes.length];
    const [id, later] = [`after.${condition.id}`, `${plural(horizonDays, 'day')} after ${condition.name}`];
    const changes = cases.map(({ change }) => change);
    const facts = factsFrom(context, onPricesTo(newest), [
      reading(`${id}.cases`, `Separate past cases of ${condition.name}`, cases.length, 'count'),
      reading(`${id}.higher`, `Cases with a higher price ${later}`, higher, 'count'),
      reading(
        `${id}.usual`,
        `Share of all days with a higher price ${plural(horizonDays, 'day')} later`,
        usual * 100,
        'percent',
      ),
      reading(`${id}.median`, `Median change ${later}`, percentile(changes, 0.5), 'percent'),
      reading(`${id}.worst`, `Worst change ${later}`, Math.min(...changes), 'percent'),
      reading(`${id}.best`, `Best change ${later}`, Math.max(...changes), 'percent'),
    ]);
    return { facts, note: MEANINGS[findingOf({ horizonDays, cases: cases.length, higher, usual }, 1)] };
  },
};
