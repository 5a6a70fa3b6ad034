import {
  CandlestickSeries,
  HistogramSeries,
  LineSeries,
  LineStyle,
  createChart,
  type CandlestickData,
  type IChartApi,
  type ISeriesApi,
  type PriceFormatCustom,
  type UTCTimestamp,
} from 'lightweight-charts';
import type { Chart, ChartLine } from '../../shared/debate/session-views';
import { formatPrice, priceDecimals } from '../../shared/figures';
import { isIntraday, type Timeframe } from '../../shared/timeframe';
import type { Aftermath } from '../../shared/review/api';

const COLOUR_NAMES = ['up', 'down', 'text', 'muted', 'line', 'accent', 'warn', 'violet', 'surface'] as const;
type Colours = Record<(typeof COLOUR_NAMES)[number], string>;

/** The canvas can't use CSS variables, so it reads their values. They are all six-digit hex, which takes an alpha. */
export function readColours(): Colours {
  const style = getComputedStyle(document.documentElement);
  const read = (name: string): string =>
    style
      .getPropertyValue(`--${name}`)
      .trim()
      .replace(/^#(\w)(\w)(\w)$/, '#$1$1$2$2$3$3');
  return Object.fromEntries(COLOUR_NAMES.map((name) => [name, read(name)])) as Colours;
}

export const BAR_PX = 5;
/** Kept free beside the last bar, where the names of levels are drawn. */
export const LABELS_PX = 76;
const PANES = { price: 0, rsi: 1, macd: 2 };
const UNLABELLED = { priceLineVisible: false, lastValueVisible: false };

export interface Drawing {
  api: IChartApi;
  candles: ISeriesApi<'Candlestick'>;
  rsi: ISeriesApi<'Line'>;
  macd: ISeriesApi<'Line'>;
  colours: Colours;
}

export const chartTime = (timeMs: number): UTCTimestamp => (timeMs / 1000) as UTCTimestamp;

const candleData = (candles: Chart['candles']): CandlestickData[] =>
  candles.map(({ time, open, high, low, close }) => ({ time: chartTime(time), open, high, low, close }));

/** Scrolls to the last bar and what lies after it, and zooms out if that is needed to show `barsBack` bars before it. */
export function showLatest(api: IChartApi, barsBack: number, barsAhead: number): void {
  const scale = api.timeScale();
  const barSpacing = Math.min(
    scale.options().barSpacing,
    (scale.width() - LABELS_PX) / (barsBack + barsAhead),
  );
  scale.applyOptions({ barSpacing, rightOffset: barsAhead + LABELS_PX / barSpacing });
}

/** Three empty panes: prices, over RSI and MACD. */
export function createPanes(
  element: HTMLElement,
  timeframe: Timeframe,
  { muted, line, surface }: Colours,
): IChartApi {
  const api = createChart(element, {
    autoSize: true,
    layout: {
      background: { color: surface },
      textColor: muted,
      fontSize: 11,
      fontFamily: getComputedStyle(element).fontFamily,
      panes: { separatorColor: line },
    },
    localization: { locale: 'en-US', dateFormat: 'yyyy-MM-dd' },
    grid: { vertLines: { visible: false }, horzLines: { color: `${line}66` } },
    rightPriceScale: { borderColor: line, entireTextOnly: true },
    timeScale: {
      borderColor: line,
      timeVisible: isIntraday(timeframe),
      barSpacing: BAR_PX,
      minBarSpacing: 0.1,
      rightOffset: LABELS_PX / BAR_PX,
    },
  });
  api.panes()[PANES.price]?.setStretchFactor(4.2);
  api.addPane(true).setStretchFactor(1);
  api.addPane(true).setStretchFactor(1);
  return api;
}

/** Fills the panes: candles with volume, averages and bands, then the two indicators. */
export function drawSeries(api: IChartApi, chart: Chart, colours: Colours): Drawing {
  const { up, down, muted, accent, warn, violet } = colours;
  const decimals = priceDecimals(chart.candles.at(-1)?.close ?? 1);
  const priceFormat: PriceFormatCustom = {
    type: 'custom',
    formatter: formatPrice,
    minMove: 10 ** -decimals,
    base: 10 ** decimals,
  };
  const points = (name: ChartLine): { time: UTCTimestamp; value: number }[] =>
    chart.candles.flatMap(({ time }, index) => {
      const value = chart.lines[name][index];
      return typeof value === 'number' ? [{ time: chartTime(time), value }] : [];
    });
  const line = (
    name: ChartLine,
    color: string,
    pane: number,
    lineStyle = LineStyle.Solid,
  ): ISeriesApi<'Line'> => {
    const options = { ...UNLABELLED, color, lineStyle, lineWidth: 1, crosshairMarkerVisible: false } as const;
    const series = api.addSeries(
      LineSeries,
      { ...options, ...(pane !== PANES.rsi && { priceFormat }) },
      pane,
    );
    series.setData(points(name));
    return series;
  };

  const volume = api.addSeries(HistogramSeries, {
    ...UNLABELLED,
    priceScaleId: 'volume',
    priceFormat: { type: 'volume' },
  });
  volume.priceScale().applyOptions({ scaleMargins: { top: 0.86, bottom: 0 } });
  volume.setData(
    chart.candles.flatMap(({ time, open, close, volume: value }) =>
      value === null ? [] : [{ time: chartTime(time), value, color: `${close >= open ? up : down}44` }],
    ),
  );
  const candles = api.addSeries(CandlestickSeries, {
    priceFormat,
    ...UNLABELLED,
    // Rising bars are hollow, so that colour is not the only signal.
    upColor: colours.surface,
    borderUpColor: up,
    wickUpColor: up,
    downColor: down,
    borderDownColor: down,
    wickDownColor: down,
  });
  candles.priceScale().applyOptions({ scaleMargins: { top: 0.13, bottom: 0.17 } });
  candles.setData(candleData(chart.candles));
  line('bb.upper', `${muted}88`, PANES.price, LineStyle.Dotted);
  line('bb.lower', `${muted}88`, PANES.price, LineStyle.Dotted);
  line('ema.20', accent, PANES.price);
  line('ema.50', warn, PANES.price);

  const rsi = line('rsi.14', violet, PANES.rsi);
  rsi.applyOptions({
    title: 'RSI',
    lastValueVisible: true,
    priceFormat: { type: 'price', precision: 1, minMove: 0.1 },
  });
  for (const price of [30, 70]) rsi.createPriceLine({ price, color: `${muted}66`, axisLabelVisible: false });

  const histogram = api.addSeries(HistogramSeries, { ...UNLABELLED, priceFormat }, PANES.macd);
  histogram.setData(
    points('macd.histogram').map((point) => ({ ...point, color: `${point.value >= 0 ? up : down}77` })),
  );
  line('macd.signal', warn, PANES.macd);
  const macd = line('macd.line', accent, PANES.macd);
  macd.applyOptions({ title: 'MACD', lastValueVisible: true });

  return { api, candles, rsi, macd, colours };
}

export type Later = Pick<Aftermath, 'candles' | 'horizonBar'>;

/** Bars that the debate never saw, in a colour of their own, on a shaded band that is darker where the horizon ends. */
export function drawLater({ api, candles: known, colours }: Drawing, { candles, horizonBar }: Later): void {
  const [first] = candles;
  if (!first) return;
  const { violet, surface } = colours;

  const band = api.addSeries(HistogramSeries, {
    ...UNLABELLED,
    priceScaleId: 'later',
    autoscaleInfoProvider: () => ({ priceRange: { minValue: 0, maxValue: 1 } }),
  });
  band.priceScale().applyOptions({ scaleMargins: { top: 0, bottom: 0 } });
  band.setData(
    candles.map(({ time }) => ({
      time: chartTime(time),
      value: 1,
      color: `${violet}${time === horizonBar ? '55' : '12'}`,
    })),
  );

  const later = api.addSeries(CandlestickSeries, {
    ...UNLABELLED,
    priceFormat: known.options().priceFormat,
    upColor: surface,
    downColor: violet,
    borderColor: violet,
    wickColor: violet,
  });
  later.setData(candleData(candles));
}
