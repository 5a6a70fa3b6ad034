import type { Instrument, MarketContext, Observation } from '../../../shared/market';
import { DAY_MS, startOfDay } from '../../../shared/time';
import { daysBefore } from '../../analysis/dated-series';
import type { SeriesAt } from '../series/imported-series';
import { PUBLICATIONS } from '../series/publication';
import { fetchCryptoIndex } from './alternative-me';
import { CNN_SINCE_MS, fetchCnnIndex } from './cnn';
import { observe } from './observations';
import type { Runtime } from './runtime';

export const MOOD_INDEXES = {
  stock: { name: 'cnn-fear-greed', service: 'CNN', fetch: fetchCnnIndex },
  crypto: { name: 'crypto-fear-greed', service: 'alternative.me', fetch: fetchCryptoIndex },
} as const;

const WEEK_DAYS = 7;
/** Yahoo gives every listing outside the US a suffix. */
const US_SYMBOL = /^([A-Z]+(-[A-Z]{1,3})?|\^(GSPC|SPX|DJI|IXIC|NDX|RUT|SOX))$/;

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
