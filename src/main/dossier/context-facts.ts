import type { Candle, Instrument, MarketContext, Observation, Sourced } from '../../shared/market';
import { barDaysBefore, dailyReturns, returnCorrelation } from '../analysis/returns';
import { countLeading } from '../analysis/search';
import { percentChange } from '../analysis/statistics';
import type { StudyAt } from '../analysis/study';
import { SLACK_DAYS } from './daily-facts';
import { reading, type FactDraft, type FactSheet } from './fact-sheet';

interface ContextInputs {
  context: MarketContext;
  instrument: Instrument;
  daily: StudyAt | null;
  asOfMs: number;
}

function addCorrelation(
  sheet: FactSheet,
  { context: { benchmark }, instrument, daily }: ContextInputs,
): void {
  const what = `30-day correlation with ${instrument.assetClass === 'crypto' ? 'BTC' : 'the index'}`;
  if ('missing' in benchmark) return sheet.lack(what, benchmark.missing);
  if (!daily) return sheet.lack(what, 'It needs daily bars.');
  const { candles, name } = benchmark.value;
  const index = candles.findLastIndex(({ time }) => time <= daily.last.time);
  const value = returnCorrelation(
    dailyReturns(daily.candles, daily.index, 30, instrument.assetClass),
    dailyReturns(candles, index, 30, instrument.assetClass),
  );
  const knownAtMs = Math.max(daily.last.closedAt, candles[index]?.closedAt ?? 0);
  sheet.add({ source: benchmark.source, knownAtMs }, [
    {
      id: 'correlation.30d',
      label: `30-day correlation with ${name}`,
      value,
      scale: 'number',
      unit: 'ratio',
      needs: 'The two series share fewer than 20 of the last 30 days.',
    },
  ]);
}

function barOn(candles: readonly Candle[], { time }: Candle): Candle | null {
  const bar = candles[countLeading(candles, (candle) => candle.time < time)];
  return bar?.time === time ? bar : null;
}

/** The asset's return less its benchmark's, between the same two dates. */
function addStrength(sheet: FactSheet, { context: { benchmark }, instrument, daily }: ContextInputs): void {
  const what = `Strength against ${instrument.assetClass === 'crypto' ? 'BTC' : 'the index'}`;
  if ('missing' in benchmark) return sheet.lack(what, benchmark.missing);
  if (!daily) return sheet.lack(what, 'It needs daily bars.');
  const { candles, name, inOtherCurrency } = benchmark.value;
  if (inOtherCurrency) return sheet.lack(what, `${name} is priced in another currency.`);
  const end = barOn(candles, daily.last);
  if (!end) return sheet.lack(what, `${name} has no close on the day of the last bar.`);
  const drafts = [30, 90].map((days): FactDraft => {
    const own = barDaysBefore(daily.candles, daily.index, days, SLACK_DAYS[instrument.assetClass]);
    const start = own && barOn(candles, own);
    return {
      id: `strength.${days}d`,
      label: `${days}-day strength against ${name}`,
      value: start && percentChange(own.close, daily.last.close) - percentChange(start.close, end.close),
      scale: 'percent',
      barTime: own?.time,
      needs: `The two series share no close from ${days} days before the last.`,
    };
  });
  sheet.add({ source: benchmark.source, knownAtMs: Math.max(daily.last.closedAt, end.closedAt) }, drafts);
}

/** Facts from beyond the asset's own candles. */
export function addContextFacts(sheet: FactSheet, inputs: ContextInputs): void {
  const { context, instrument, asOfMs } = inputs;
  const add = <Value extends Observation>(
    what: string,
    sourced: Sourced<Value>,
    drafts: (value: Value) => FactDraft[],
  ): void => {
    if ('missing' in sourced) return sheet.lack(what, sourced.missing);
    if (sourced.value.knownAt > asOfMs) return sheet.lack(what, 'It was not yet known at the as-of time.');
    sheet.add({ source: sourced.source, knownAtMs: sourced.value.knownAt }, drafts(sourced.value));
  };

  addCorrelation(sheet, inputs);
  addStrength(sheet, inputs);
  add('Fear & Greed', context.fearGreed, ({ value }) => [
    { id: 'fear_greed', label: 'Fear & Greed', value, scale: 'count', unit: 'index' },
  ]);
  if ('value' in context.fearGreed) {
    const { value, source } = context.fearGreed;
    const label = 'Fear & Greed a week earlier';
    const earlier = value.weekBefore
      ? { value: value.weekBefore, source }
      : { missing: 'That day has no reading.' };
    add(label, earlier, (week) => [
      { id: 'fear_greed.week', label, value: week.value, scale: 'count', unit: 'index' },
    ]);
  }
  if (instrument.assetClass !== 'crypto') return;

  add('Funding rate', context.funding, ({ value, intervalHours }) => [
    {
      id: 'funding.rate',
      label: `Funding rate per ${intervalHours === null ? 'interval' : `${intervalHours}h`}`,
      value: value * 100,
      scale: 'percent',
    },
  ]);
  add('Open interest', context.openInterest, ({ value, dayBefore }) => [
    reading('open_interest', 'Open interest', value, 'amount', {
      unit: instrument.symbol.split('/')[0] ?? 'coins',
    }),
    {
      id: 'open_interest.change',
      label: 'Open interest, 24-hour change',
      value: dayBefore === null ? null : percentChange(dayBefore, value),
      scale: 'percent',
    },
  ]);
}
