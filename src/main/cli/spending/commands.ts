import { badInput } from '../../../shared/errors';
import { formatCost, formatNumber } from '../../../shared/figures';
import { describePriceSource } from '../../../shared/model-wording';
import {
  CAP_PERIODS,
  modelLimitsSchema,
  priceSchema,
  type ModelChoice,
  type ModelLimits,
  type PriceRow,
  type ProviderId,
  type Spending,
} from '../../../shared/models';
import { panelModels } from '../../../shared/roles/model-name';
import { isoDate } from '../../../shared/time';
import type { Core } from '../../app/core';
import { resolveChoice } from '../../models';
import type { ModelFlags } from '../flags';
import type { Invocation } from '../invocation';
import { tableLines } from '../print/layout';
import { panelOf, validated } from '../requests';
import { withCore } from '../with-core';

type CapName = `${(typeof CAP_PERIODS)[number]}${'Usd' | 'Tokens'}`;
type Caps = Pick<ModelLimits, CapName>;

interface SpendingInvocation extends Invocation {
  flags: Invocation['flags'] &
    Partial<Record<CapName, string | number>> & { input?: string; output?: string; remove?: boolean };
}

const CAP_NAMES = CAP_PERIODS.flatMap((period) => [`${period}Usd`, `${period}Tokens`] as const);

function capRows(limits: Caps, { todayUsd, monthUsd, todayTokens, monthTokens }: Spending): string[][] {
  const row = (period: (typeof CAP_PERIODS)[number], usd?: string, tokens?: number): string[] => [
    `a ${period}`,
    limits[`${period}Usd`] === null ? 'none' : `$${limits[`${period}Usd`]}`,
    usd === undefined ? '' : formatCost(Number(usd)),
    formatNumber(limits[`${period}Tokens`], 0),
    tokens === undefined ? '' : formatNumber(tokens, 0),
  ];
  return [
    ['', 'cap', 'spent', 'tokens of unknown price: cap', 'spent'],
    row('debate'),
    row('day', todayUsd, todayTokens),
    row('month', monthUsd, monthTokens),
  ];
}

function priceRows(prices: PriceRow[]): string[][] {
  return [
    ['model', 'provider', '$ a million in', 'out', ''],
    ...prices.map(({ model, provider, price: known }) => [
      model,
      provider,
      known?.input ?? 'unknown',
      known?.output ?? 'unknown',
      describePriceSource(known),
    ]),
  ];
}

function knownPrices({ models, settings }: Core, named: ModelChoice[] = []): PriceRow[] {
  const { panel, agents } = settings.get();
  return models.prices([...named, ...panelModels(panel, agents.roles)]);
}

function report(core: Core, { flags, terminal }: Invocation, named: ModelChoice[] = []): number {
  const { limits } = core.settings.get();
  const spending = core.models.spending();
  const prices = knownPrices(core, named);
  if (flags.json) {
    const current = Object.fromEntries(CAP_NAMES.map((name) => [name, limits[name]]));
    terminal.json({ caps: current, ...spending, prices });
    return 0;
  }
  const tables = [
    tableLines(capRows(limits, spending), terminal, [1, 2, 3, 4]),
    ...(prices.length > 0 ? [tableLines(priceRows(prices), terminal, [2, 3])] : []),
  ];
  terminal.print(tables.map((lines) => lines.join('\n')).join('\n\n'));
  return 0;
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

export function show(invocation: Invocation): Promise<number> {
  return withCore(invocation.flags, (core) => {
    const panel = panelOf(invocation.flags, core);
    return report(core, invocation, panel && panelModels(panel, core.settings.get().agents.roles));
  });
}

export function caps(invocation: SpendingInvocation): Promise<number> {
  const { flags } = invocation;
  const given = CAP_NAMES.filter((name) => flags[name] !== undefined);
  return withCore(flags, (core) => {
    if (given.length > 0) {
      changeLimits(core, () =>
        Object.fromEntries(given.map((name) => [name, flags[name] === 'none' ? null : flags[name]])),
      );
    }
    return report(core, invocation);
  });
}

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

export function price(invocation: SpendingInvocation): Promise<number> {
  const { argument, flags } = invocation;
  const { input, output, remove = false } = flags;
  if ([input, output].some((rate) => (rate === undefined) !== remove)) {
    throw badInput('Give both --input and --output, or else --remove.');
  }
  return withCore(flags, (core) => {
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
    return report(core, invocation);
  });
}
