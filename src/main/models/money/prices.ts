import { Decimal, type DecimalValue } from '../../../shared/decimal';
import type { KnownPrice, ModelChoice, Price, PriceRow, Rates } from '../../../shared/models';
import type { ModelsHost } from '../models';
import { isNearby } from '../providers/address';
import { habitsOf } from '../providers/habits';
import { serverOf, type Server } from '../providers/server';
import { listedRates } from './listed-prices';

export interface Tokens {
  promptTokens: number;
  completionTokens: number;
}

const FREE: KnownPrice = { input: '0', output: '0', source: 'free' };
const SNAPSHOT_DATE = /-\d{4}-?\d\d-?\d\d$/;
/** Ollama passes these on to its paid service. */
const CLOUD_MODEL = /[:-]cloud$/;

const ownPrice = ({ input, output, asOf }: Price): KnownPrice => ({ input, output, source: 'yours', asOf });

/** Null when unknown. */
export function priceOf(host: ModelsHost, server: Server, model: string): KnownPrice | null {
  const { id } = server.preset;
  const { prices } = host.limits();
  const named = (name: string): Price | undefined =>
    prices.findLast((price) => price.provider === id && price.model === name);
  const own = named(model) ?? named(model.replace(SNAPSHOT_DATE, ''));
  if (own) return ownPrice(own);
  const { publishedRates } = habitsOf(host, server, model);
  if (publishedRates) return { ...publishedRates, source: 'provider' };
  const listed = listedRates(id, model, host.clock.now());
  if (listed) return { ...listed, source: 'built-in' };
  // At a public address, a local provider's protocol may be spoken by a paid service.
  return server.free && isNearby(new URL(server.baseUrl)) && !CLOUD_MODEL.test(model) ? FREE : null;
}

/** One row for each of these models, for each that was ever charged for, and for each price of the user's. */
export function priceRows(host: ModelsHost, chosen: readonly ModelChoice[]): PriceRow[] {
  const called = host.database
    .prepare<[], ModelChoice>(
      'SELECT DISTINCT provider, address AS baseUrl, model FROM model_charges WHERE nano_usd IS NOT 0 ORDER BY model',
    )
    .all();
  const rows: PriceRow[] = [
    ...[...chosen, ...called]
      // In Settings, a custom provider may not have its address yet.
      .filter(({ provider, baseUrl }) => provider !== 'custom' || baseUrl !== null)
      .map(({ provider, baseUrl, model }) => ({
        provider,
        model,
        price: priceOf(host, serverOf({ provider, baseUrl }), model),
      })),
    ...host
      .limits()
      .prices.map((own) => ({ provider: own.provider, model: own.model, price: ownPrice(own) })),
  ];
  return [...new Map(rows.map((row) => [`${row.provider} ${row.model}`, row])).values()];
}

export function costOf(rates: Rates, { promptTokens, completionTokens }: Tokens): Decimal {
  return new Decimal(rates.input)
    .times(promptTokens)
    .plus(new Decimal(rates.output).times(completionTokens))
    .div(1e6);
}

/** Costs are stored in whole billionths of a dollar, rounded up, so that SQLite sums them exactly. */
export function nanoUsdOf(usd: DecimalValue): number {
  return Decimal.min(new Decimal(usd).times(1e9).ceil(), Number.MAX_SAFE_INTEGER).toNumber();
}

export function usdOf(nanoUsd: number): Decimal {
  return new Decimal(nanoUsd).div(1e9);
}
