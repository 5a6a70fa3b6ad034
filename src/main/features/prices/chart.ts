import type { Chart, SessionSummary } from '../../../shared/debate/session-views';
import type { Dossier } from '../../../shared/dossier/dossier';
import { valueAt, type Series } from '../../analysis/indicators';
import type { Study } from '../../analysis/study';

export const CHART_BARS = 1000;

/** The last verdict on each bar, of debates on the same kind of prices. The sample's never mix with real ones. */
function verdictMarks(
  candles: Chart['candles'],
  dossier: Dossier,
  sessions: readonly SessionSummary[],
): Chart['verdicts'] {
  const marks = sessions.toReversed().flatMap(({ id, verdict, asOf, origin }) => {
    const isComparable = (origin === 'sample') === (dossier.origin.kind === 'sample');
    const asOfMs = Date.parse(asOf);
    const bar = candles.findLast(({ closedAt }) => closedAt <= asOfMs);
    return verdict && bar && isComparable && asOf <= dossier.asOf
      ? [{ id, barTime: bar.time, action: verdict.action }]
      : [];
  });
  return [...new Map(marks.map((mark) => [mark.barTime, mark])).values()].sort(
    (a, b) => a.barTime - b.barTime,
  );
}

/** The lines come from the same series as the facts, so the chart and the debate can't disagree. */
export function chartOf(bars: Study, dossier: Dossier, sessions: readonly SessionSummary[]): Chart {
  const from = Math.max(0, bars.candles.length - CHART_BARS);
  const candles = bars.candles.slice(from);
  const line = (series: Series): (number | null)[] =>
    candles.map((_, index) => valueAt(series, from + index));
  return {
    candles,
    lines: {
      'ema.20': line(bars.ema20),
      'ema.50': line(bars.ema50),
      'bb.upper': line(bars.bands.upper),
      'bb.lower': line(bars.bands.lower),
      'rsi.14': line(bars.rsi14),
      'macd.line': line(bars.macd.line),
      'macd.signal': line(bars.macd.signal),
      'macd.histogram': line(bars.macd.histogram),
    },
    verdicts: verdictMarks(candles, dossier, sessions),
  };
}
