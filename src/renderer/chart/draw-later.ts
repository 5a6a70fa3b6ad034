import {
  CandlestickSeries,
  HistogramSeries,
  createSeriesMarkers,
  type SeriesMarker,
  type Time,
} from 'lightweight-charts';
import type { Aftermath } from '../../shared/review/api';
import { chartTime, showLatest, type Drawing } from './draw-chart';

export type Later = Pick<Aftermath, 'candles' | 'horizonBar'>;

/** Bars that the debate never saw: on a shaded band, in a colour of their own, and with no indicator over them. */
export function drawLater({ api, candles: known, colours }: Drawing, { candles, horizonBar }: Later): void {
  const [first] = candles;
  if (!first) return;
  const { violet, surface, text } = colours;
  const unlabelled = { priceLineVisible: false, lastValueVisible: false };

  const band = api.addSeries(HistogramSeries, {
    ...unlabelled,
    priceScaleId: 'later',
    autoscaleInfoProvider: () => ({ priceRange: { minValue: 0, maxValue: 1 } }),
  });
  band.priceScale().applyOptions({ scaleMargins: { top: 0, bottom: 0 } });
  band.setData(
    candles.map(({ time }) => ({
      time: chartTime(time),
      value: 1,
      color: `${violet}${time === horizonBar ? '66' : '1c'}`,
    })),
  );

  const later = api.addSeries(CandlestickSeries, {
    ...unlabelled,
    priceFormat: known.options().priceFormat,
    upColor: surface,
    downColor: violet,
    borderColor: violet,
    wickColor: violet,
  });
  later.setData(
    candles.map(({ time, open, high, low, close }) => ({ time: chartTime(time), open, high, low, close })),
  );
  const markers: SeriesMarker<Time>[] =
    horizonBar === null
      ? []
      : [
          {
            time: chartTime(horizonBar),
            text: 'horizon',
            position: 'aboveBar',
            shape: 'arrowDown',
            color: text,
          },
        ];
  createSeriesMarkers(later, markers);
  showLatest(api, candles.length * 2);
}
