import { Decimal } from 'decimal.js';
import type { ModelLimits, Price } from '../../../shared/models';
import type { Server } from '../providers/server';
import { BUILT_IN_PRICES } from './built-in-prices';

/** US dollars per million tokens. */
export type Rates = Pick<Price, 'input' | 'output'>;

export interface Tokens {
  promptTokens: number;
  completionTokens: number;
}

const FREE: Rates = { input: '0', output: '0' };
const SNAPSHOT_DATE = /-\d{4}-?\d\d-?\d\d$/;
/** Ollama passes these on to its paid service. */
const CLOUD_MODEL = /[:-]cloud$/;

/** Null when unknown. `published` is what the provider's own model list gave. */
export function ratesOf(
  server: Server,
  model: string,
  limits: ModelLimits,
  published: Rates | null,
): Rates | null {
  const among = (prices: readonly Price[]): Price | undefined => {
    const named = (name: string): Price | undefined =>
      prices.findLast((price) => price.provider === server.preset.id && price.model === name);
    return named(model) ?? named(model.replace(SNAPSHOT_DATE, ''));
  };
  const free = server.free && !CLOUD_MODEL.test(model);
  return among(limits.prices) ?? published ?? among(BUILT_IN_PRICES) ?? (free ? FREE : null);
}

export function costOf(rates: Rates, { promptTokens, completionTokens }: Tokens): Decimal {
  return new Decimal(rates.input)
    .times(promptTokens)
    .plus(new Decimal(rates.output).times(completionTokens))
    .div(1e6);
}

/** Costs are stored in whole billionths of a dollar, rounded up, so that SQLite sums them exactly. */
export function nanoUsdOf(usd: Decimal.Value): number {
  return Decimal.min(new Decimal(usd).times(1e9).ceil(), Number.MAX_SAFE_INTEGER).toNumber();
}

export function usdOf(nanoUsd: number): Decimal {
  return new Decimal(nanoUsd).div(1e9);
}
