import type { Exchange } from 'ccxt';
import type { MarketContext, Observation } from '../../../../shared/market';
import { DAY_MS, HOUR_MS } from '../../../../shared/time';
import { SourceFailure } from '../../web/failure';
import { observe } from '../observations';
import type { Runtime } from '../runtime';
import { pairOf, type Pair } from '../spelling';
import { exchangeName } from './directory';
import { askAbout, cachedMarket, findMarket } from './listings';
import { venueOf } from './venues';

/** Holds two days of hourly rows, and every exchange allows it. */
const PAGE_ROWS = 100;

async function askPerpetual<T>(
  runtime: Runtime,
  exchange: string,
  { base, quote }: Pair,
  ask: (client: Exchange, symbol: string) => Promise<T>,
): Promise<T> {
  const market = await findMarket(runtime, exchange, pairOf(base, quote, true));
  if (!market) throw new SourceFailure(`lists no ${base}/${quote} perpetual`);
  return askAbout(runtime, market, (client) => ask(client, market.symbol));
}

function observation(value: number | undefined, timeMs: number | undefined, delayMs = 0): Observation[] {
  return value === undefined || timeMs === undefined ? [] : [{ value, knownAt: timeMs + delayMs }];
}

/** The last settled rate of the pair's perpetual. The rate that is still accruing is never used. */
export async function funding(
  runtime: Runtime,
  pair: Pair,
  exchange: string,
  asOfMs: number,
): Promise<MarketContext['funding']> {
  const service = exchangeName(runtime, exchange);
  const known = venueOf(exchange)?.funding;
  if (known === null || cachedMarket(runtime, exchange, pair)?.offersFunding === false) {
    return { missing: `${service} publishes no funding rates.` };
  }
  const name = `${pair.base}/${pair.quote}`;
  const result = await observe(
    runtime,
    {
      series: `${exchange}:${name}:funding`,
      service,
      lookbackMs: 2 * DAY_MS,
      maxAgeMs: DAY_MS,
      async fetch({ fromMs, toMs }) {
        // Many exchanges send their newest rates unless they are given an end.
        const isPast = runtime.clock.now() - toMs > DAY_MS;
        const params = known?.params(toMs) ?? (isPast ? { until: toMs } : {});
        const rows = await askPerpetual(runtime, exchange, pair, (client, symbol) =>
          client.fetchFundingRateHistory(symbol, fromMs, PAGE_ROWS, params),
        );
        return rows.flatMap((row) => observation(row.fundingRate, row.timestamp));
      },
    },
    asOfMs,
  );
  if ('missing' in result) return result;
  const { latest, earlier } = result;
  const previous = earlier.at(-1);
  const intervalHours = (previous && Math.round((latest.knownAt - previous.knownAt) / HOUR_MS)) || null;
  return { value: { ...latest, intervalHours }, source: `${service} ${name} perpetual` };
}

export async function openInterest(
  runtime: Runtime,
  pair: Pair,
  exchange: string,
  asOfMs: number,
): Promise<MarketContext['openInterest']> {
  const service = exchangeName(runtime, exchange);
  const known = venueOf(exchange)?.openInterest;
  if (!known) return { missing: `Rostrum has no source of open interest on ${service}.` };
  const name = `${pair.base}/${pair.quote}`;
  const result = await observe(
    runtime,
    {
      series: `${exchange}:${name}:open-interest`,
      service,
      lookbackMs: DAY_MS + 3 * HOUR_MS,
      maxAgeMs: 3 * HOUR_MS,
      async fetch({ fromMs }) {
        if (!runtime.offline && runtime.clock.now() - fromMs > (known.keptMs ?? Infinity)) {
          throw new SourceFailure('keeps open interest for only about a month');
        }
        const rows = await askPerpetual(runtime, exchange, pair, (client, symbol) =>
          client.fetchOpenInterestHistory(symbol, '1h', fromMs - HOUR_MS, 30),
        );
        // A row's stamp may be the start of its hour, so it counts as known an hour later.
        return rows.flatMap((row) => observation(row[known.field], row.timestamp, HOUR_MS));
      },
    },
    asOfMs,
  );
  if ('missing' in result) return result;
  const { latest, earlier } = result;
  const dayBefore = earlier.find(({ knownAt }) => knownAt === latest.knownAt - DAY_MS)?.value ?? null;
  const remark = known.remark ? `, ${known.remark}` : '';
  return { value: { ...latest, dayBefore }, source: `${service} ${name} perpetual${remark}` };
}
