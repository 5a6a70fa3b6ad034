import { createRequire } from 'node:module';
import type * as GenaiPrices from '@pydantic/genai-prices';
import { Decimal, type DecimalValue } from '../../../shared/decimal';
import type { KnownPrice, ModelChoice, Price, PriceRow, ProviderId, Rates } from '../../../shared/models';
import type { ModelsHost } from '../models';
import { quirksOf } from '../providers/quirks';
import { isNearby, serverOf, type Server } from '../providers/server';

export interface Tokens {
  promptTokens: number;
  completionTokens: number;
}

const FREE: KnownPrice = { input: '0', output: '0', source: 'free' };
const SNAPSHOT_DATE = /-\d{4}-?\d\d-?\d\d$/;
/** Ollama passes these on to its paid service. */
const CLOUD_MODEL = /[:-]cloud$/;

const ownPrice = ({ input, output, asOf }: Price): KnownPrice => ({ input, output, source: 'yours', asOf });

/** The package's names for the providers that charge. */
const LISTED_AS: Partial<Record<ProviderId, string>> = {
  openai: 'openai',
  groq: 'groq',
  openrouter: 'openrouter',
  deepseek: 'deepseek',
  gemini: 'google',
  anthropic: 'anthropic',
};

const load = createRequire(import.meta.url);

/** Null when unknown. */
export function priceOf(host: ModelsHost, server: Server, model: string): KnownPrice | null {
  const { id } = server.preset;
  if (id === 'assistant') return FREE;
  const { prices } = host.limits();
  const named = (name: string): Price | undefined =>
    prices.findLast((price) => price.provider === id && price.model === name);
  const own = named(model) ?? named(model.replace(SNAPSHOT_DATE, ''));
  if (own) return ownPrice(own);
  const { publishedRates } = quirksOf(host, server, model);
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

/** The list price in the data that `@pydantic/genai-prices` bundles, at the day's dearest hours; null if it has none. */
function listedRates(provider: ProviderId, model: string, nowMs: number): Rates | null {
  const providerId = LISTED_AS[provider];
  if (providerId === undefined) return null;
  // The package is slow to load, so that waits for the first price.
  const { calcPrice } = load('@pydantic/genai-prices') as typeof GenaiPrices;
  // Gemini lists its models under this prefix, and answers to them with it or without.
  const name = model.replace(/^models\//, '');
  const found = calcPrice({}, name, { providerId, timestamp: new Date(nowMs) });
  if (!found) return null;
  const byHour = Array.isArray(found.model.prices)
    ? found.model.prices.filter(({ constraint }) => constraint?.type === 'time_of_date')
    : [];
  const dearest = (key: 'input_mtok' | 'output_mtok'): string | null => {
    const rates = [found.model_price, ...byHour.map(({ prices }) => prices)].flatMap((prices) => {
      const rate = prices[key];
      // The higher tiers are for prompts far longer than any of a debate's.
      return typeof rate === 'object' ? rate.base : (rate ?? []);
    });
    return rates.length > 0 ? Decimal.max(...rates).toFixed() : null;
  };
  const [input, output] = [dearest('input_mtok'), dearest('output_mtok')];
  return input === null || output === null ? null : { input, output };
}
