import { PriceScaleMode, type ISeriesPrimitive } from 'lightweight-charts';
import { hasPlan, needsLogScale, pricesToShow, type ChartLevel, type Cone } from '../../shared/debate/cone';
import type { Chart } from '../../shared/debate/session-views';
import { BAR_PX, LABELS_PX, type Drawing, type Later } from './draw-chart';
import { conePrimitive } from './draw-cone';

/** What the chart shows to the right of the last bar that the debate saw. */
export interface Ahead {
  cone: Cone | null;
  levels: ChartLevel[];
  later: Later | undefined;
}

/** The price axis has no width until it has been painted once. */
const AXIS_PX = 60;
const NARROWEST_BAR_PX = 2;
const WIDEST_BAR_PX = 10;
const NARROWEST_CONE_PX = 44;
/** The most of the room for bars that the cone may take. */
const CONE_SHARE = 0.38;

const within = (least: number, value: number, most: number): number => Math.max(least, Math.min(most, value));

/** A bar's width in pixels; then in bars, the cone's length and all the room that is needed after the last known bar. */
function spacingOf(
  roomPx: number,
  { cone, later }: Ahead,
): { barPx: number; coneBars: number; aheadBars: number } {
  const bars = cone?.bars ?? 0;
  if (later && later.candles.length > 0) {
    // Later bars are judged against the cone, so here it keeps to their scale, even if its end is out of sight.
    const { candles, horizonBar } = later;
    const coneBars = candles.findIndex(({ time }) => time === horizonBar) + 1 || bars;
    const reach = Math.max(candles.length * 2, (roomPx * CONE_SHARE) / NARROWEST_BAR_PX);
    const aheadBars = Math.max(candles.length, Math.min(coneBars, reach));
    return { barPx: Math.min(WIDEST_BAR_PX, (roomPx * 0.6) / aheadBars), coneBars, aheadBars };
  }
  if (!cone) return { barPx: BAR_PX, coneBars: 0, aheadBars: 0 };
  const [leastPx, mostPx] = [roomPx * CONE_SHARE * 0.5, Math.max(NARROWEST_CONE_PX, roomPx * CONE_SHARE)];
  const wantedPx = within(leastPx, bars * BAR_PX, mostPx);
  const barPx = within(NARROWEST_BAR_PX, wantedPx / bars, WIDEST_BAR_PX);
  const conePx = within(NARROWEST_CONE_PX, bars * barPx, mostPx);
  return { barPx, coneBars: conePx / barPx, aheadBars: conePx / barPx };
}

export interface Framed {
  /** False when the horizon is too long or too short to be drawn on the bars' own scale. */
  isToScale: boolean;
  isLog: boolean;
  /** The room kept after the last bar that is drawn. */
  emptyBars: number;
  remove(): void;
}

/** Draws the cone, and makes room on both axes for it, the verdict's levels and the later bars. */
export function frameAhead(drawing: Drawing, chart: Chart, ahead: Ahead, fitsVerdict: boolean): Framed {
  const { api, candles } = drawing;
  const { cone, levels, later } = ahead;
  const last = chart.candles.length - 1;
  const laterBars = later?.candles.length ?? 0;
  const roomPx = Math.max(100, api.chartElement().clientWidth - AXIS_PX - LABELS_PX);
  const { barPx, coneBars, aheadBars } = spacingOf(roomPx, ahead);
  const emptyBars = aheadBars - laterBars;
  api.timeScale().applyOptions({ barSpacing: barPx, rightOffset: emptyBars + LABELS_PX / barPx });

  const prices = fitsVerdict ? pricesToShow(cone, levels) : [];
  const [minValue, maxValue] = [Math.min(...prices), Math.max(...prices)];
  const isLog = needsLogScale(prices);
  candles
    .priceScale()
    .applyOptions({ mode: isLog ? PriceScaleMode.Logarithmic : PriceScaleMode.Normal, autoScale: true });
  const primitive: ISeriesPrimitive = {
    ...(cone &&
      conePrimitive(drawing, cone, {
        from: last,
        to: last + coneBars,
        isNamed: laterBars === 0,
        isPriced: !hasPlan(levels),
      })),
    // Someone who has scrolled back is reading the candles, which then get the whole height.
    autoscaleInfo: (_, end) =>
      prices.length > 0 && end >= last ? { priceRange: { minValue, maxValue } } : null,
  };
  candles.attachPrimitive(primitive);
  return {
    isToScale: !cone || laterBars > 0 || Math.abs(coneBars / cone.bars - 1) < 0.05,
    isLog,
    emptyBars,
    remove: () => candles.detachPrimitive(primitive),
  };
}
