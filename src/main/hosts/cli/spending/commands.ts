import { badInput } from '../../../../shared/errors';
import { formatCost, formatNumber } from '../../../../shared/figures';
import { describePriceSource } from '../../../../shared/model-wording';
import {
  CAP_PERIODS,
  modelLimitsSchema,
  priceSchema,
  type ModelChoice,
  type ModelLimits,
  type PriceRow,
  type ProviderId,
  type Spending,
} from '../../../../shared/models';
import { panelModels } from '../../../../shared/roles/model-name';
import { isoDate } from '../../../../shared/time';
import type { Core } from '../../../app/core';
import { table } from '../../../features/export/report/blocks';
import { resolveChoice } from '../../../models';
import { answering, withCore, type Answer } from '../answer';
import type { ModelFlags } from '../flags';
import type { Invocation } from '../invocation';
import type { Output } from '../render';
import { panelOf, validated } from '../requests';

type CapName = `${(typeof CAP_PERIODS)[number]}${'Usd' | 'Tokens'}`;
type Caps = Pick<ModelLimits, CapName>;

type CapFlags = Record<CapName, string | number>;

interface PriceFlags {
  input: string;
  output: string;
  remove: boolean;
}

const CAP_NAMES = CAP_PERIODS.flatMap((period) => [`${period}Usd`, `${period}Tokens`] as const);

function capTable(limits: Caps, { todayUsd, monthUsd, todayTokens, monthTokens }: Spending): Output {
  const row = (period: (typeof CAP_PERIODS)[number], usd?: string, tokens?: number): string[] => [
    `a ${period}`,
    limits[`${period}Usd`] === null ? 'none' : `$${limits[`${period}Usd`]}`,
    usd === undefined ? '' : formatCost(Number(usd)),
    formatNumber(limits[`${period}Tokens`], 0),
    tokens === undefined ? '' : formatNumber(tokens, 0),
  ];
  const rows = [row('debate'), row('day', todayUsd, todayTokens), row('month', monthUsd, monthTokens)];
  return table(['', 'cap', 'spent', 'tokens of unknown price: cap', 'spent'], rows, [1, 2, 3, 4]);
}

function priceTable(prices: PriceRow[]): Output {
  const rows = prices.map(({ model, provider, price: known }) => [
    model,
    provider,
    known?.input ?? 'unknown',
    known?.output ?? 'unknown',
    describePriceSource(known),
  ]);
  return table(['model', 'provider', '$ a million in', 'out', ''], rows, [2, 3]);
}

function knownPrices({ models, settings }: Core, named: ModelChoice[] = []): PriceRow[] {
  const { panel, agents } = settings.get();
  return models.prices([...named, ...panelModels(panel, agents.roles)]);
}

function report(core: Core, named: ModelChoice[] = []): Answer {
  const { limits } = core.settings.get();
  const spending = core.models.spending();
  const prices = knownPrices(core, named);
  const current = Object.fromEntries(CAP_NAMES.map((name) => [name, limits[name]]));
  return {
    json: { caps: current, ...spending, prices },
    output: [capTable(limits, spending), prices.length > 0 && ['', priceTable(prices)]],
  };
}

/** Reads and writes under one lock, so that a change made meanwhile in the app is not undone. */
function changeLimits({ database, settings }: Core, change: (limits: ModelLimits) => object): void {
  database
    .transaction(() => {
      const { limits } = settings.get();
      settings.update({ limits: validated(modelLimitsSchema, { ...limits, ...change(limits) }) });
    })
    .immediate();
}

export const show = answering((core, { flags }) => {
  const panel = panelOf(flags, core);
  return report(core, panel && panelModels(panel, core.settings.get().agents.roles));
});

export const caps = answering<CapFlags>((core, { flags }) => {
  const given = CAP_NAMES.filter((name) => flags[name] !== undefined);
  if (given.length > 0) {
    changeLimits(core, () =>
      Object.fromEntries(given.map((name) => [name, flags[name] === 'none' ? null : flags[name]])),
    );
  }
  return report(core);
});

/** A price belongs to a provider: the one that is named, else the one at which this model is known. */
function providerOf(core: Core, model: string, { provider, baseUrl }: ModelFlags): ProviderId {
  if (provider === 'custom') return provider;
  if (provider === undefined && baseUrl === undefined) {
    const [known, ...others] = knownPrices(core).filter((row) => row.model === model);
    if (others.length > 0)
      throw badInput(`${model} is known at several providers; name one with --provider.`);
    if (known) return known.provider;
  }
  return resolveChoice({ model, provider, baseUrl }, core.host.env).provider;
}

export function price(invocation: Invocation<PriceFlags>): Promise<number> {
  const { argument, flags } = invocation;
  const { input, output, remove = false } = flags;
  if ([input, output].some((rate) => (rate === undefined) !== remove)) {
    throw badInput('Give both --input and --output, or else --remove.');
  }
  return withCore(invocation, (core) => {
    const choice = { provider: providerOf(core, argument, flags), model: argument };
    const asOf = isoDate(core.host.clock.now());
    changeLimits(core, ({ prices }) => {
      const others = prices.filter((one) => one.provider !== choice.provider || one.model !== choice.model);
      if (!remove) return { prices: [...others, validated(priceSchema, { ...choice, input, output, asOf })] };
      if (others.length < prices.length) return { prices: others };
      throw badInput(
        `You have entered no price for ${choice.model} at ${choice.provider}; "rostrum spending" lists them.`,
      );
    });
    return report(core);
  });
}
