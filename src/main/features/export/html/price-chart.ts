import { formatPrice } from '../../../../shared/figures';
import type { Candle } from '../../../../shared/market';
import { isoTime } from '../../../../shared/time';
import type { PriceChart } from '../report/blocks';
import { markup, type Markup } from './markup';

/** A phone gets a drawing of its own, since the wide one's letters would shrink past reading. */
const FRAMES = [
  { name: 'wide', width: 880, height: 340, bars: 130, dates: 6 },
  { name: 'narrow', width: 360, height: 280, bars: 50, dates: 3 },
];
const [TOP, BOTTOM, LETTER_WIDTH, LABEL_HEIGHT] = [12, 24, 6.6, 14];
const AVERAGES = [
  ['ema.20', 'fast', 'EMA-20'],
  ['ema.50', 'slow', 'EMA-50'],
] as const;

const round = (value: number): number => Math.round(value * 10) / 10;

/** About five round prices in the range. */
function ticksOf(low: number, high: number): number[] {
  const unit = 10 ** Math.floor(Math.log10((high - low) / 6));
  const step = unit * ([1, 2, 5].find((times) => (high - low) / (unit * times) <= 7) ?? 10);
  const first = Math.ceil(low / step);
  return Array.from({ length: 8 }, (_, index) => (first + index) * step).filter((tick) => tick <= high);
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

function drawing({ chart, plan, intraday }: PriceChart, frame: (typeof FRAMES)[number]): Markup {
  const candles = chart.candles.slice(-frame.bars);
  const close = candles.at(-1)?.close ?? 0;
  const levels = Object.entries({ Close: close, ...(plan && { Stop: plan.stop, Target: plan.target }) })
    .map(([name, price]) => ({ name, price, label: `${name} ${formatPrice(price)}` }))
    .sort((a, b) => b.price - a.price);
  const lines = AVERAGES.map(([id, name]) => ({ name, values: chart.lines[id].slice(-frame.bars) }));
  const prices = [
    ...candles.flatMap(({ high, low }) => [high, low]),
    ...levels.map(({ price }) => price),
    ...lines.flatMap(({ values }) => values.filter((value) => value !== null)),
  ];
  const [least, most] = [Math.min(...prices), Math.max(...prices)];
  const margin = (most - least || Math.abs(most) || 1) * 0.04;
  const [low, high] = [least - margin, most + margin];
  const right = round(frame.width - 8 - LETTER_WIDTH * Math.max(...levels.map(({ label }) => label.length)));
  const pitch = right / (candles.length + 1);
  const x = (index: number): number => round((index + 0.5) * pitch);
  const y = (price: number): number =>
    round(TOP + ((high - price) / (high - low)) * (frame.height - TOP - BOTTOM));

  let above = -Infinity;
  const placed = levels.map((level) => ({
    ...level,
    at: (above = Math.max(y(level.price), above + LABEL_HEIGHT)),
  }));
  const rule = (name: string, price: number): Markup =>
    markup`<path class="${name}" d="M0 ${y(price)}H${right}"/>`;
  const label = (name: string, at: number, text: string): Markup =>
    markup`<text class="${name}" x="${right + 6}" y="${round(at + 4)}">${text}</text>`;
  const every = Math.ceil(candles.length / frame.dates);
  const dateOf = ({ time }: Candle): string =>
    intraday ? isoTime(time).slice(5, 16).replace('T', ' ') : isoTime(time).slice(0, 10);
  const about = `The last ${candles.length} bars. ${levels.map((level) => level.label).join(', ')}.`;

  return markup`<svg class="${frame.name}" viewBox="0 0 ${frame.width} ${frame.height}" role="img" aria-label="${about}">${[
    ticksOf(low, high).map((tick) => [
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
    placed.map(({ name, price, at, label: text }) => [
      rule(`level ${name.toLowerCase()}`, price),
      label(name.toLowerCase(), at, text),
    ]),
  ]}</svg>`;
}

export function priceChart(block: PriceChart): Markup {
  const keys = AVERAGES.map(([, name, title]) => markup`<span class="key ${name}">${title}</span> `);
  return markup`<figure>${FRAMES.map((frame) => drawing(block, frame))}<figcaption>${keys}A hollow candle rose, a filled one fell. Only the latest bars are drawn.<br>Prices: ${block.caption}</figcaption></figure>`;
}
