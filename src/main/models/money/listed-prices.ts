import { createRequire } from 'node:module';
import type * as GenaiPrices from '@pydantic/genai-prices';
import { Decimal } from '../../../shared/decimal';
import type { ProviderId, Rates } from '../../../shared/models';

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

/** The list price in the data that `@pydantic/genai-prices` bundles, at the day's dearest hours; null if it has none. */
export function listedRates(provider: ProviderId, model: string, nowMs: number): Rates | null {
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
