import { z } from 'zod';
import type { Instrument, MarketContext, Observation } from '../../../shared/market';
import { DAY_MS, isoDate, startOfDay } from '../../../shared/time';
import { daysBefore } from '../../analysis/dated-series';
import type { SeriesAt } from '../series/imported-series';
import { PUBLICATIONS } from '../series/publication';
import { jsonOf, USER_AGENT } from '../web/web';
import { observe } from './observations';
import type { Runtime } from './runtime';

export const MOOD_INDEXES = {
  stock: { name: 'cnn-fear-greed', service: 'CNN', fetch: fetchCnnIndex },
  crypto: { name: 'crypto-fear-greed', service: 'alternative.me', fetch: fetchCryptoIndex },
} as const;

const WEEK_DAYS = 7;
/** Yahoo gives every listing outside the US a suffix. */
const US_SYMBOL = /^([A-Z]+(-[A-Z]{1,3})?|\^(GSPC|SPX|DJI|IXIC|NDX|RUT|SOX))$/;

const CNN_ADDRESS = 'https://production.dataviz.cnn.io/index/fearandgreed/graphdata';
/** CNN turns away any name that does not start like a browser's. */
const CNN_HEADERS = { 'user-agent': `Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 ${USER_AGENT}` };
/** With no date in the address, the reply covers a year. */
const CNN_USUAL_REACH_MS = 360 * DAY_MS;
/** What CNN serves for earlier dates is unreliable. */
const CNN_SINCE_MS = Date.UTC(2021, 1, 1);

async function fromService(
  runtime: Runtime,
  { assetClass }: Instrument,
  asOfMs: number,
): Promise<SeriesAt | { missing: string }> {
  if (assetClass === 'stock' && asOfMs < CNN_SINCE_MS) {
    return { missing: 'CNN has no reliable history before February 2021; import the series cnn-fear-greed.' };
  }
  const { name, service, fetch } = MOOD_INDEXES[assetClass];
  const { maxAgeMs } = PUBLICATIONS[name];
  const found = await observe(
    runtime,
    {
      series: `${service}:fear-greed`,
      service,
      lookbackMs: WEEK_DAYS * DAY_MS + 2 * maxAgeMs,
      maxAgeMs,
      fetch: ({ fromMs }) => fetch(runtime.send, fromMs, runtime.clock.now()),
    },
    asOfMs,
  );
  if ('missing' in found) return found;
  const dated = (reading: Observation): SeriesAt['latest'] => ({
    ...reading,
    day: startOfDay(reading.knownAt),
  });
  return { latest: dated(found.latest), points: found.earlier.map(dated), source: service };
}

/** The index of the asset's own market, from its service or else from an imported series. */
export async function fearGreed(
  runtime: Runtime,
  instrument: Instrument,
  asOfMs: number,
): Promise<MarketContext['fearGreed']> {
  const { assetClass, symbol, currency } = instrument;
  if (assetClass === 'stock' && !(US_SYMBOL.test(symbol) && (currency ?? 'USD') === 'USD')) {
    return { missing: 'The Fear & Greed indexes cover only US stocks and crypto.' };
  }
  const served = await fromService(runtime, instrument, asOfMs);
  const found =
    'missing' in served ? (runtime.series.at(MOOD_INDEXES[assetClass].name, asOfMs) ?? served) : served;
  if ('missing' in found) return found;
  const { latest, points, source } = found;
  const earlier = daysBefore(points, latest, WEEK_DAYS);
  const weekBefore = earlier && { value: earlier.value, knownAt: earlier.knownAt };
  return { value: { value: latest.value, knownAt: latest.knownAt, weekBefore }, source };
}

const cnnSchema = z.object({
  fear_and_greed_historical: z.object({
    data: z.array(z.object({ x: z.number(), y: z.number().nullable() })),
  }),
});

/** CNN's Fear & Greed index of the US stock market, from that time on. */
async function fetchCnnIndex(send: typeof fetch, fromMs: number, nowMs: number): Promise<Observation[]> {
  const since = Math.max(fromMs - DAY_MS, CNN_SINCE_MS);
  const address = nowMs - since < CNN_USUAL_REACH_MS ? CNN_ADDRESS : `${CNN_ADDRESS}/${isoDate(since)}`;
  const reply = await jsonOf(await send(address, { headers: CNN_HEADERS }), cnnSchema);
  return reply.fear_and_greed_historical.data.flatMap(({ x, y }) => {
    // A point stamped at midnight is that day's close. Only the newest carries the time when it was taken.
    const knownAt = x % DAY_MS === 0 ? PUBLICATIONS['cnn-fear-greed'].knownAt(x) : Math.ceil(x);
    return y !== null && y >= 0 && y <= 100 && x >= CNN_SINCE_MS ? [{ value: y, knownAt }] : [];
  });
}

const cryptoSchema = z.object({
  data: z.array(z.object({ value: z.string().nullish(), timestamp: z.string().regex(/^\d+$/) })),
  metadata: z.object({ error: z.null().optional() }).optional(),
});

/** The Crypto Fear & Greed Index, published daily at 00:00 UTC. The service can only count back from today. */
async function fetchCryptoIndex(send: typeof fetch, fromMs: number, nowMs: number): Promise<Observation[]> {
  const days = Math.ceil((nowMs - fromMs) / DAY_MS);
  const reply = await jsonOf(await send(`https://api.alternative.me/fng/?limit=${days}`), cryptoSchema);
  return reply.data
    .map((row) => ({ value: Number.parseFloat(row.value ?? ''), knownAt: Number(row.timestamp) * 1000 }))
    .filter(({ value }) => value >= 0 && value <= 100);
}
