import {
  LineStyle,
  createSeriesMarkers,
  type AutoscaleInfo,
  type CreatePriceLineOptions,
  type SeriesMarker,
  type Time,
} from 'lightweight-charts';
import type { Dossier, Fact } from '../../shared/dossier/dossier';
import type { Chart } from '../../shared/debate/session-views';
import { hasPlan, type ChartLevel } from '../../shared/debate/cone';
import { chartTime, type Drawing } from './draw-chart';

export interface Annotations {
  chart: Chart;
  dossier: Dossier;
  levels: ChartLevel[];
  /** The view is fitted to the verdict, and not to the candles alone. */
  fitsVerdict: boolean;
  picked: Fact | null;
}

type Level = CreatePriceLineOptions & { on: 'candles' | 'rsi' | 'macd' };

/** Written as prices, but no level of the asset's own. */
const OTHER_PRICES = /^(atr\.|company\.|eps|oil)/;

/** A label may be a whole headline. The line under the chart gives it in full. */
const shortened = (label: string): string => (label.length > 24 ? `${label.slice(0, 23)}…` : label);

export const isFibonacci = ({ id }: Fact): boolean => id.startsWith('fib.');

/** The pane whose axis the fact's value lies on, if any. */
function paneOf({ id, scale }: Fact): Level['on'] | null {
  if (id === 'rsi.14') return 'rsi';
  if (scale !== 'price' || OTHER_PRICES.test(id)) return null;
  return id.startsWith('macd.') ? 'macd' : 'candles';
}

function levelsOf(
  { chart, dossier, levels, fitsVerdict, picked }: Annotations,
  { colours }: Drawing,
): Level[] {
  const on = 'candles';
  // A verdict's levels get the axis to themselves, since each label pushes its neighbours off their lines.
  const isNamed = levels.length === 0 || !fitsVerdict;
  const pivots = dossier.facts
    .filter(({ id }) => /^(support|resistance)\./.test(id))
    .map(({ id, value }): Level => {
      const isNearest = id.endsWith('.1');
      const title = isNearest && isNamed ? id.slice(0, -2) : '';
      return {
        on,
        price: value,
        title,
        color: `${colours.muted}${isNearest && isNamed ? '' : '4c'}`,
        axisLabelVisible: isNearest && isNamed,
      };
    });
  const retracements = dossier.facts.filter(isFibonacci).map(({ id, value }): Level => ({
    on,
    price: value,
    title: isNamed ? `${Number(id.slice('fib.'.length)) / 10}%` : '',
    axisLabelVisible: isNamed,
    color: `${colours.violet}${isNamed ? '' : '4c'}`,
    lineStyle: LineStyle.SparseDotted,
    axisLabelColor: colours.surface,
    axisLabelTextColor: colours.violet,
  }));
  const tones = { entry: colours.text, stop: colours.down, target: colours.up, change: colours.warn };
  const planned = levels.map(({ name, price, kind }): Level => ({
    on,
    price,
    title: name,
    color: tones[kind],
    lineStyle: kind === 'change' ? LineStyle.Dotted : LineStyle.LargeDashed,
    axisLabelTextColor: colours.surface,
  }));
  // The series' own label would take the colour of the last bar, and a hollow bar has none. An entry takes its place.
  const close = chart.candles
    .slice(-1)
    .filter(() => !hasPlan(levels))
    .map((bar): Level => ({ on, price: bar.close, color: colours.text, lineVisible: false }));
  const pane = picked && paneOf(picked);
  const shown: Level[] =
    picked && pane
      ? [
          {
            on: pane,
            price: picked.value,
            title: shortened(picked.label),
            color: colours.accent,
            lineStyle: LineStyle.Solid,
            lineWidth: 2,
          },
        ]
      : [];
  return [...retracements, ...pivots, ...close, ...planned, ...shown];
}

function markersOf({ chart, dossier, picked }: Annotations, { colours }: Drawing): SeriesMarker<Time>[] {
  const looks = {
    BUY: { position: 'belowBar', shape: 'arrowUp', color: colours.up },
    SELL: { position: 'aboveBar', shape: 'arrowDown', color: colours.down },
    HOLD: { position: 'aboveBar', shape: 'square', color: colours.muted },
  } as const;
  const markers: SeriesMarker<Time>[] = chart.verdicts.map(({ barTime, action }) => ({
    time: chartTime(barTime),
    text: action,
    ...looks[action],
  }));
  const supposedAt = dossier.supposed?.barTime;
  if (supposedAt) {
    const looksSupposed = { position: 'belowBar', shape: 'circle', color: colours.warn } as const;
    markers.push({ time: chartTime(supposedAt), text: 'what-if', ...looksSupposed });
  }
  const barTime = picked && (picked.barTime ?? (paneOf(picked) ? null : chart.candles.at(-1)?.time));
  if (picked && barTime) {
    markers.push({
      time: chartTime(barTime),
      text: paneOf(picked) ? '' : shortened(picked.label),
      position: 'aboveBar',
      shape: 'circle',
      color: colours.accent,
    });
  }
  return markers.sort((a, b) => Number(a.time) - Number(b.time));
}

/** Draws levels, Fibonacci lines, the verdict's levels, past verdicts and the picked fact. Returns what removes them. */
export function annotate(drawing: Drawing, annotations: Annotations): () => void {
  const { picked } = annotations;
  const lines = levelsOf(annotations, drawing).map(({ on, ...level }) => ({
    on,
    line: drawing[on].createPriceLine({ lineStyle: LineStyle.Dashed, lineWidth: 1, ...level }),
  }));
  const markers = createSeriesMarkers(drawing.candles, markersOf(annotations, drawing));

  // Price lines don't widen the scale by themselves.
  const inView = picked && paneOf(picked) === 'candles' ? [picked.value] : [];
  drawing.candles.applyOptions({
    autoscaleInfoProvider: (usual: () => AutoscaleInfo | null) => {
      const range = usual()?.priceRange;
      if (!range) return null;
      return {
        priceRange: {
          minValue: Math.min(range.minValue, ...inView),
          maxValue: Math.max(range.maxValue, ...inView),
        },
      };
    },
  });

  return () => {
    for (const { on, line } of lines) drawing[on].removePriceLine(line);
    markers.detach();
  };
}
