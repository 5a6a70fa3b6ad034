import { badInput, unavailable } from '../../../../shared/errors';
import type { PriceHistory } from '../../../../shared/market';
import { advised } from '../../../../shared/message';
import { isoDate, isoTime } from '../../../../shared/time';
import { timeframeMs, type Timeframe } from '../../../../shared/timeframe';
import { settled, type GatedPrices } from '../../../analysis/price-gate/gate';
import { throughGate } from '../../jump-answers';
import { codeOf, Delisted, listOf, reasonOf } from '../../web/failure';
import type { Runtime } from '../runtime';
import type { Pair } from '../spelling';
import { cachedBars, liveBars, sourceTimeframe, type Bars, type BarsRequest } from './bars';
import { exchangeName } from './directory';
import { cachedMarket, findMarket } from './listings';
import { exchangesFor } from './venues';

/** Enough for a 200-bar average to settle. */
const AMPLE_BARS = 300;

interface PairRequest extends BarsRequest {
  /** Tried first, and passed over only if it fails. */
  exchange?: string | undefined;
  /** No further exchange is asked after this time. */
  giveUpAt?: number;
}

interface Miss {
  exchange: string;
  kind: 'unlisted' | 'lacking' | 'failed';
  /** A clause that starts with the exchange's name. */
  why: string;
  isDelisted?: boolean;
}

async function ask(
  runtime: Runtime,
  exchange: string,
  pair: Pair,
  request: PairRequest,
): Promise<Bars | Miss> {
  const { timeframe, asOfMs } = request;
  const miss = (kind: Miss['kind'], why: string): Miss => ({
    exchange,
    kind,
    why: `${exchangeName(runtime, exchange)} ${why}`,
  });
  try {
    const market = await findMarket(runtime, exchange, pair);
    if (!market) return miss('unlisted', `does not list ${pair.symbol}`);
    const source = sourceTimeframe(market, timeframe);
    if (!source) return miss('lacking', `offers no ${timeframe} bars`);
    const bars = await liveBars(runtime, market, source, request);
    if (bars.candles.length > 0) return bars;
    const limit = bars.cutShort ? 'keeps only its newest bars and ' : '';
    return miss('lacking', `${limit}has no ${timeframe} bars of ${pair.symbol} up to ${isoDate(asOfMs)}`);
  } catch (error) {
    return { ...miss('failed', reasonOf(error)), isDelisted: codeOf(error) === 'delisted' };
  }
}

const endOf = (bars: Bars): number => bars.candles.at(-1)?.closedAt ?? 0;

/** Why the next exchange might do better, if it might. */
function weakness(bars: Bars): string | null {
  if (bars.stopped) return `has no bars after ${isoDate(endOf(bars))}`;
  return bars.cutShort && bars.candles.length < AMPLE_BARS ? 'keeps too few old bars' : null;
}

/** The most recent; then the longest; then the earliest in the order. */
function best(candidates: Bars[]): Bars | undefined {
  return candidates.toSorted((a, b) => endOf(b) - endOf(a) || b.candles.length - a.candles.length)[0];
}

function fromCache(runtime: Runtime, exchanges: string[], pair: Pair, request: PairRequest): Bars[] {
  return exchanges.flatMap((exchange) => {
    const market = cachedMarket(runtime, exchange, pair);
    return (market && cachedBars(runtime, market, request)) ?? [];
  });
}

function offlineHistory(runtime: Runtime, order: string[], pair: Pair, request: PairRequest): PriceHistory {
  const { exchange, timeframe, asOfMs } = request;
  const cached = fromCache(runtime, order, pair, request);
  const named = cached.find((bars) => bars.market.exchange === exchange);
  const newestMs = Math.max(...cached.map(endOf));
  const bars = named ?? cached.find((candidate) => endOf(candidate) === newestMs);
  if (!bars) {
    throw unavailable(
      `Rostrum is offline and has no cached ${timeframe} bars of ${pair.symbol} up to ${isoDate(asOfMs)}; load them once online, or use a price file.`,
    );
  }
  const passedOver = exchange && !named ? [`Nothing from ${exchangeName(runtime, exchange)} is cached`] : [];
  return toHistory(bars, pair, timeframe, passedOver);
}

function refusal(runtime: Runtime, pair: Pair, misses: Miss[]): Error {
  const reasons = listOf(misses.map((miss) => miss.why));
  if (misses.some((miss) => miss.kind === 'failed')) {
    const advice = 'try again later, choose another exchange or use a price file';
    const message = advised(`No prices for ${pair.symbol}: ${reasons}`, advice);
    return misses.some((miss) => miss.isDelisted) ? new Delisted(message) : unavailable(message);
  }
  if (misses.some((miss) => miss.kind === 'lacking')) {
    return badInput(advised(reasons, 'choose another date, timeframe or exchange'));
  }
  const names = listOf(misses.map((miss) => exchangeName(runtime, miss.exchange)));
  return badInput(
    advised(
      `${pair.symbol} is not listed on ${names}`,
      'check the spelling, or choose an exchange that lists it',
    ),
  );
}

/** The pair's bars from one exchange: the first in order that serves them well, else the best there is. */
async function fromBestExchange(runtime: Runtime, pair: Pair, request: PairRequest): Promise<PriceHistory> {
  const { exchange: named, timeframe, giveUpAt = Infinity } = request;
  const order = [...new Set([...(named ? [named] : []), ...exchangesFor(pair.quote, pair.perpetual)])];
  if (runtime.offline) return offlineHistory(runtime, order, pair, request);

  const misses: Miss[] = [];
  const weak: Bars[] = [];
  const answer = (bars: Bars): PriceHistory => {
    const rank = order.indexOf(bars.market.exchange) + (bars.cachedAt === null ? 0 : 1);
    const passedOver = misses.filter(
      (miss) => miss.kind !== 'unlisted' && order.indexOf(miss.exchange) < rank,
    );
    const whys = passedOver.map((miss) => miss.why);
    const isDelisted = passedOver.some((miss) => miss.isDelisted);
    return { ...toHistory(bars, pair, timeframe, whys), ...(isDelisted && { isDelisted }) };
  };

  for (const exchange of order) {
    const result = await ask(runtime, exchange, pair, request);
    if ('why' in result) {
      if (exchange === named && result.kind !== 'failed') throw refusal(runtime, pair, [result]);
      misses.push(result);
    } else {
      const why = exchange === named ? null : weakness(result);
      if (!why) return answer(result);
      weak.push(result);
      misses.push({ exchange, kind: 'lacking', why: `${result.market.venue} ${why}` });
    }
    if (runtime.clock.now() >= giveUpAt) break;
  }

  const failed = misses.filter((miss) => miss.kind === 'failed').map((miss) => miss.exchange);
  const bars = best([...weak, ...fromCache(runtime, failed, pair, request)]);
  if (bars) return answer(bars);
  throw refusal(runtime, pair, misses);
}

export async function pairBars(runtime: Runtime, pair: Pair, request: PairRequest): Promise<GatedPrices> {
  return throughGate(runtime.database, await fromBestExchange(runtime, pair, request));
}

export async function pairHistory(runtime: Runtime, pair: Pair, request: PairRequest): Promise<PriceHistory> {
  return settled(await pairBars(runtime, pair, request));
}

function absentBars({ candles }: Bars, timeframe: Timeframe): number {
  const barMs = timeframeMs(timeframe);
  return candles.reduce(
    (count, { time }, index) =>
      count + Math.max(0, Math.round((time - (candles[index - 1]?.time ?? time)) / barMs) - 1),
    0,
  );
}

/** `passedOver` holds a clause for each exchange that was preferred but could not serve. */
function toHistory(bars: Bars, pair: Pair, timeframe: Timeframe, passedOver: string[]): PriceHistory {
  const { market, candles, source, cutShort, stopped, cachedAt } = bars;
  const { venue, name, exchange } = market;
  const absent = absentBars(bars, timeframe);
  const supplier = cachedAt === null ? venue : `the cache of ${venue}`;
  const notes = [
    pair.quoteAssumed && `${pair.base} was read as the coin ${name ?? pair.base}, priced in ${pair.quote}.`,
    passedOver.length > 0 && `${listOf(passedOver)}, so these prices are from ${supplier}.`,
    source !== timeframe && `The ${timeframe} bars are built from ${venue}'s ${source} bars.`,
    cutShort &&
      cachedAt === null &&
      `${venue} keeps only its newest bars, which limits this history to ${candles.length}.`,
    cutShort && cachedAt !== null && `The cache holds only ${candles.length} bars of this history.`,
    stopped && `${venue} has no bars after ${isoDate(candles.at(-1)?.closedAt ?? 0)}.`,
    absent > 0 &&
      `${venue} has no prices for ${absent} ${absent === 1 ? 'bar' : 'bars'} within this history.`,
  ];
  return {
    instrument: { symbol: pair.symbol, name, assetClass: 'crypto', currency: pair.quote },
    timeframe,
    candles,
    origin: {
      kind: 'exchange',
      label: venue,
      exchange,
      cachedAt: cachedAt === null ? null : isoTime(cachedAt),
    },
    notes: notes.filter((note) => note !== false),
  };
}
