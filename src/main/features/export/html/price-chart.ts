import {
  BANDS,
  describeCone,
  edgeOf,
  hasPlan,
  needsLogScale,
  pricesToShow,
  type Cone,
} from '../../../../shared/debate/cone';
import { formatPrice } from '../../../../shared/figures';
import type { Candle } from '../../../../shared/market';
import { isoTime } from '../../../../shared/time';
import { clamp } from '../../../analysis/statistics';
import type { PriceChart } from '../report/blocks';
import { markup, type Markup } from './markup';

/** A phone gets a drawing of its own, since the wide one's letters would shrink past reading. */
const FRAMES = [
  { name: 'wide', width: 880, height: 340, bars: 130, dates: 6 },
  { name: 'narrow', width: 360, height: 280, bars: 50, dates: 3 },
];
const [TOP, BOTTOM, LETTER_WIDTH, LABEL_HEIGHT] = [12, 24, 7.4, 14];
const AVERAGES = [
  ['ema.20', 'fast', 'EMA-20'],
  ['ema.50', 'slow', 'EMA-50'],
] as const;
/** The least and the most of the plot's width that the cone may take. */
const CONE_SHARES = [0.12, 0.36] as const;

const round = (value: number): number => Math.round(value * 10) / 10;

/** About five round prices in the range. */
function ticksOf(low: number, high: number): number[] {
  const unit = 10 ** Math.floor(Math.log10((high - low) / 6));
  const step = unit * ([1, 2, 5].find((times) => (high - low) / (unit * times) <= 7) ?? 10);
  const first = Math.ceil(low / step);
  return Array.from({ length: 8 }, (_, index) => (first + index) * step).filter((tick) => tick <= high);
}

/** For a log scale: 1, 2 and 5 times each power of ten, or only the powers where those would crowd. */
function logTicksOf(low: number, high: number): number[] {
  const [first, last] = [Math.floor(Math.log10(low)), Math.ceil(Math.log10(high))];
  const steps = high / low > 1000 ? [1] : [1, 2, 5];
  return Array.from({ length: last - first + 1 }, (_, index) => 10 ** (first + index))
    .flatMap((power) => steps.map((step) => step * power))
    .filter((tick) => tick >= low && tick <= high);
}

/** The cone lies from `left` to `right`. Its ends are not priced beside a stop and a target, which lie close to them. */
function coneShape(
  cone: Cone,
  left: number,
  right: number,
  y: (price: number) => number,
  isPriced: boolean,
): Markup {
  const { p10, p75, p90 } = cone.range;
  const bands = BANDS.map(({ low, high }, index) => {
    const points = [...edgeOf(cone, high), ...edgeOf(cone, low).toReversed()].map(
      ([share, price]) => `${round(left + share * (right - left))},${y(price)}`,
    );
    return markup`<polygon class="cone ${index === 0 ? 'outer' : 'inner'}" points="${points.join(' ')}"/>`;
  });
  const text = (at: number, words: string): Markup =>
    markup`<text class="cone" x="${round(right - 3)}" y="${round(at)}">${words}</text>`;
  const hasRoom = y(p75) - y(p90) >= LABEL_HEIGHT;
  return markup`${[
    bands,
    isPriced && [text(y(p90) - 4, formatPrice(p90)), text(y(p10) + 12, formatPrice(p10))],
    hasRoom && [text((y(p90) + y(p75)) / 2 + 6, BANDS[0].name), text(y(p75) + LABEL_HEIGHT, BANDS[1].name)],
  ]}`;
}

function candleOf(
  { open, high, low, close }: Candle,
  x: number,
  width: number,
  y: (price: number) => number,
): Markup {
  const [top, bottom] = [y(Math.max(open, close)), y(Math.min(open, close))];
  const wicks = `M${x} ${y(high)}V${top}M${x} ${bottom}V${y(low)}`;
  const body = `M${round(x - width / 2)} ${top}h${width}V${bottom}h${-width}Z`;
  return markup`<path class="${close >= open ? 'rise' : 'fall'}" d="${wicks}${body}"/>`;
}

function drawing({ chart, cone, levels: own, intraday }: PriceChart, frame: (typeof FRAMES)[number]): Markup {
  const candles = chart.candles.slice(-frame.bars);
  const close = candles.at(-1)?.close ?? 0;
  const isCloseNamed = own.some(({ price }) => formatPrice(price) === formatPrice(close));
  const levels = [...own, ...(isCloseNamed ? [] : [{ name: 'Close', price: close, kind: 'close' }])]
    .map(({ name, price, kind }) => ({ kind, price, label: `${name} ${formatPrice(price)}` }))
    .sort((a, b) => b.price - a.price);
  const lines = AVERAGES.map(([id, name]) => ({ name, values: chart.lines[id].slice(-frame.bars) }));
  const prices = [
    ...candles.flatMap(({ high, low }) => [high, low]),
    ...pricesToShow(cone, own),
    ...lines.flatMap(({ values }) => values.filter((value) => value !== null)),
  ];
  const [least, most] = [Math.min(...prices), Math.max(...prices)];
  const isLog = needsLogScale(pricesToShow(cone, own));
  const [toScale, fromScale] = isLog ? [Math.log, Math.exp] : [Number, Number];
  const margin = (toScale(most) - toScale(least) || Math.abs(most) || 1) * 0.06;
  const [low, high] = [toScale(least) - margin, toScale(most) + margin];
  const right = round(
    frame.width -
      8 -
      LETTER_WIDTH * Math.max(cone?.endsOn.length ?? 0, ...levels.map(({ label }) => label.length)),
  );
  const trueShare = cone ? cone.bars / (cone.bars + candles.length) : 0;
  const coneShare = cone ? clamp(trueShare, ...CONE_SHARES) : 0;
  const pitch = (right * (1 - coneShare)) / (candles.length + (cone ? 0 : 1));
  const x = (index: number): number => round((index + 0.5) * pitch);
  const y = (price: number): number =>
    round(TOP + ((high - toScale(price)) / (high - low)) * (frame.height - TOP - BOTTOM));

  // Labels are pushed down to clear one another, and then back up if that took them off the plot.
  let [above, below] = [-Infinity, frame.height - BOTTOM + LABEL_HEIGHT];
  const placed = levels
    .map((level) => ({ ...level, at: (above = Math.max(y(level.price), above + LABEL_HEIGHT)) }))
    .toReversed()
    .map((level) => ({ ...level, at: (below = Math.min(level.at, below - LABEL_HEIGHT)) }));
  const rule = (name: string, price: number): Markup =>
    markup`<path class="${name}" d="M0 ${y(price)}H${right}"/>`;
  const label = (name: string, at: number, text: string): Markup =>
    markup`<text class="${name}" x="${right + 6}" y="${round(at + 4)}">${text}</text>`;
  const every = Math.ceil(candles.length / Math.floor(frame.dates * (1 - coneShare)));
  const dateOf = ({ time }: Candle): string =>
    intraday ? isoTime(time).slice(5, 16).replace('T', ' ') : isoTime(time).slice(0, 10);
  const about = `The last ${candles.length} bars. ${levels.map((level) => level.label).join(', ')}.`;

  return markup`<svg class="${frame.name}" viewBox="0 0 ${frame.width} ${frame.height}" role="img" aria-label="${about}">${[
    (isLog ? logTicksOf : ticksOf)(fromScale(low), fromScale(high)).map((tick) => [
      rule('grid', tick),
      placed.every(({ at }) => Math.abs(at - y(tick)) >= LABEL_HEIGHT) &&
        label('tick', y(tick), formatPrice(tick)),
    ]),
    candles.map((candle, index) => [
      index % every === 0 &&
        markup`<path class="grid" d="M${x(index)} 0V${frame.height - 6}"/><text class="tick" x="${round(x(index) + 4)}" y="${frame.height - 7}">${dateOf(candle)}</text>`,
      candleOf(candle, x(index), round(Math.min(9, pitch * 0.6)), y),
    ]),
    lines.map(({ name, values }) => {
      const points = values.flatMap((value, index) => (value === null ? [] : `${x(index)},${y(value)}`));
      return markup`<polyline class="${name}" points="${points.join(' ')}"/>`;
    }),
    placed.map(({ kind, price, at, label: text }) => [rule(`level ${kind}`, price), label(kind, at, text)]),
    cone !== null && [
      coneShape(cone, x(candles.length - 1), right, y, !hasPlan(own)),
      markup`<path class="grid" d="M${right} 0V${frame.height - 6}"/>`,
      label('cone-end', frame.height - 11, cone.endsOn),
    ],
  ]}</svg>`;
}

export function priceChart(block: PriceChart): Markup {
  const keys = AVERAGES.map(([, name, title]) => markup`<span class="key ${name}">${title}</span> `);
  const cone = block.cone && `${describeCone(block.cone)} Its length may not be to scale.`;
  return markup`<figure>${FRAMES.map((frame) => drawing(block, frame))}<figcaption>${keys}A hollow candle rose, a filled one fell. Only the latest bars are drawn${needsLogScale(pricesToShow(block.cone, block.levels)) ? ', on a log scale' : ''}.${cone !== null && markup`<br>${cone}`}<br>Prices: ${block.caption}</figcaption></figure>`;
}
