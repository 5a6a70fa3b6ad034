import { seatName } from '../../../../shared/debate/seats';
import type { Desk } from '../../../../shared/dossier/desk';
import { idsOf, indexFacts, newestClose, type Dossier, type Fact } from '../../../../shared/dossier/dossier';
import { isPositionFact } from '../../../../shared/dossier/position';
import { formatPercent, formatPrice, listed } from '../../../../shared/figures';
import type { AssetClass, Candle } from '../../../../shared/market';
import type { Rules } from '../../../../shared/settings/rules';
import { barEnd, isIntraday, timeframeMs, type Timeframe } from '../../../../shared/timeframe';
import { isWeekend } from '../../../platform/days';
import type { SessionCandles } from '../../sessions/session-log';
import type { Altered } from './assume';
import { withDependants } from './dependants';
import { volumeLabel } from '../../../dossier/bar-facts';
import { withEarnings } from '../../../dossier/forecast';

/** Holidays are not known, and no figure depends on a day more or less. */
function nextOpen(last: Candle, timeframe: Timeframe, assetClass: AssetClass): number {
  let time = barEnd(last.time, timeframe) + 1;
  const rests = assetClass === 'stock' && (timeframe === '1d' || isIntraday(timeframe));
  while (rests && isWeekend(time)) time += timeframeMs(timeframe);
  return time;
}

/**
 * The candles with one more bar, which runs from the last close to `close` and has no volume.
 * `other` are the same asset's bars of another length: any that closed since the last bar are part of the new one.
 */
export function withSupposedBar(
  candles: readonly Candle[],
  close: number,
  {
    timeframe,
    assetClass,
    other,
  }: { timeframe: Timeframe; assetClass: AssetClass; other: readonly Candle[] },
): Candle[] {
  const last = candles.at(-1);
  if (!last) return [];
  const time = nextOpen(last, timeframe, assetClass);
  const inside = other.filter((bar) => bar.time > last.closedAt);
  const prices = [last.close, close, ...inside.flatMap(({ high, low }) => [high, low])];
  const closedAt = timeframe === '1mo' ? barEnd(time, timeframe) : last.closedAt + time - last.time;
  const [high, low] = [Math.max(...prices), Math.min(...prices)];
  return [...candles, { time, closedAt, open: last.close, high, low, close, volume: null }];
}

/** What the prices alone give, by the code that built the dossier: without the supposed bar, and with it. */
export interface Repriced {
  before: Dossier;
  after: Dossier;
  candles: SessionCandles;
}

const NO_VOLUME = 'The volume of a supposed bar is unknown.';
const TERMS = ['horizon', 'held'];
/** These go with the last real bar. The supposed one takes the place of the trading since. */
const DROPPED = ['daily.volume.ratio', 'price.live', 'price.live.move', 'held.gain'];

function repriced(dossier: Dossier, { before, after }: Repriced): Dossier {
  const stale = new Set([...idsOf(before.facts), ...DROPPED]);
  for (const id of TERMS) stale.delete(id);
  // The supposed bar closes after the as-of time, but nothing real is known of it.
  const fresh = after.facts
    .filter(({ id }) => !TERMS.includes(id))
    .map((fact): Fact => ({
      ...fact,
      source: `${fact.source}, and one supposed bar`,
      knownAt: dossier.asOf,
      ...(/^(price|daily)\.close$/.test(fact.id) && { assumed: true, source: 'you, in this what-if' }),
    }));
  const wasMissing = (what: string): boolean => before.missing.some((gap) => gap.what === what);
  const isMissing = (what: string): boolean => after.missing.some((gap) => gap.what === what);
  const missing = [
    ...dossier.missing.filter(({ what }) => !wasMissing(what) || isMissing(what)),
    ...after.missing
      .filter(({ what }) => !wasMissing(what))
      .map((gap) => (gap.what === volumeLabel(dossier.timeframe) ? { ...gap, why: NO_VOLUME } : gap)),
  ];
  const desks = Object.entries(dossier.desks).map(([name, desk]): [string, Desk] => {
    const redone = after.desks[name];
    if (!redone) return [name, desk];
    return [name, { ...redone, facts: [...redone.facts, ...desk.facts.filter((id) => !stale.has(id))] }];
  });
  const lastClosedAt = after.bars.lastClosedAt < dossier.asOf ? after.bars.lastClosedAt : dossier.asOf;
  return {
    ...dossier,
    // The count and the dates stay those of the real bars.
    bars: { ...dossier.bars, lastClosedAt },
    facts: [...fresh, ...dossier.facts.filter(({ id }) => !stale.has(id))],
    missing,
    forecast: after.forecast && withEarnings(after.forecast, dossier.forecast?.earningsMove),
    desks: Object.fromEntries(desks),
  };
}

/** The last daily close and the supposed one, with the daily bars. */
interface DailyMove {
  from: number;
  to: number;
  daily: readonly Candle[];
}

/** A P/E moves with the close, and so does the strength against an index that stands still. Undefined for other facts. */
function valueAfter({ id, value, barTime }: Fact, { from, to, daily }: DailyMove): number | undefined {
  if (id === 'company.pe') return value * (to / from);
  const start = id.startsWith('strength.') ? daily.findLast(({ time }) => time === barTime) : undefined;
  return start && value + ((to - from) / start.close) * 100;
}

function revalued(dossier: Dossier, move: DailyMove, rules: Rules): { dossier: Dossier; redone: Fact[] } {
  const moved: Fact[] = [];
  const facts = dossier.facts.map((fact) => {
    const value = valueAfter(fact, move);
    if (value === undefined) return fact;
    moved.push(fact);
    return { ...fact, value, source: `${fact.source}, at the supposed price`, assumed: true };
  });
  const followed = withDependants({ ...dossier, facts }, idsOf(moved), rules);
  return { dossier: followed.dossier, redone: [...moved, ...followed.redone] };
}

function describeKept({ desks, facts }: Dossier, { before }: Repriced, redone: readonly Fact[]): string[] {
  // A plain export keeps this note, so it must not name the holding, or what a researcher asked for.
  const moved = new Set([...DROPPED, ...TERMS, ...[...before.facts, ...redone].map(({ id }) => id)]);
  const kept = facts.filter((fact) => !moved.has(fact.id) && !isPositionFact(fact) && !fact.lookedUp);
  const others = Object.entries(desks).filter(
    ([name, desk]) => !before.desks[name] && kept.some(({ id }) => desk.facts.includes(id)),
  );
  const loose = kept.filter(({ id }) => !others.some(([, desk]) => desk.facts.includes(id)));
  const names = [
    ...loose.map(({ label }) => label),
    ...others.map(([name, desk]) => {
      const isPartly = redone.some(({ id }) => desk.facts.includes(id));
      return `the ${seatName(name)} desk's ${isPartly ? 'other ' : ''}facts`;
    }),
    ...(facts.some(({ lookedUp }) => lookedUp) ? ['what the researchers looked up'] : []),
  ];
  return names.length > 0
    ? [`Kept as they were, although such a move might change them: ${listed(names)}.`]
    : [];
}

/** The dossier after one more bar. */
export function movePrice(dossier: Dossier, prices: Repriced, rules: Rules): Altered {
  const [old, now] = [indexFacts(dossier.facts), indexFacts(prices.after.facts)];
  const [from, to] = [newestClose(old)?.value ?? Number.NaN, now.get('price.close')?.value ?? Number.NaN];
  const daily = prices.candles.daily ?? prices.candles.bars;
  const move = { from: old.get('daily.close')?.value ?? from, to, daily };
  const { dossier: moved, redone } = revalued(repriced(dossier, prices), move, rules);
  const size = formatPercent(Math.abs(to / from - 1) * 100);
  const ofPrices = Object.keys(prices.after.desks).map((name) => `the ${seatName(name)} desk`);
  return {
    dossier: moved,
    changes: [
      `The price ${to < from ? 'falls' : 'rises'} ${size} in one bar, from ${formatPrice(from)} to ${formatPrice(to)}`,
    ],
    notes: [
      `The last bar is supposed, and has no volume. Worked out again with it: ${listed(['every indicator and level', 'the regime', 'the odds', ...ofPrices, ...redone.map(({ label }) => label)])}.`,
      ...(old.has('price.live')
        ? ['The move counts from the last close, and the live price is left out.']
        : []),
      ...describeKept(dossier, prices, redone),
    ],
  };
}
