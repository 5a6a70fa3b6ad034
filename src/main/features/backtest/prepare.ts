import type { BacktestOptions, BacktestRequest } from '../../../shared/backtest/request';
import type { AssetPlan, BacktestPlan } from '../../../shared/backtest/views';
import { RULES_PANEL, modelNames } from '../../../shared/debate/seats';
import type { Session } from '../../../shared/debate/session';
import { RostrumError, badInput } from '../../../shared/errors';
import { joined } from '../../../shared/message';
import type { Estimate } from '../../../shared/models';
import { FORMATS } from '../../debate/formats';
import { requirePlainAddresses } from '../../debate/seating';
import { estimateTokens } from '../../models';
import type { Models, PlannedCall } from '../../models/models';
import { overridesOf } from '../debates/debate-run';
import type { Foundation } from '../foundation';
import { parseAsOf } from '../prices/load-prices';
import type { StoredInputs } from './backtest-store';
import { PLAIN_CALL_TOKENS, plainCall, plainVoice } from './plain-call';
import type { Pool } from './pool';
import { inputsOf, setupOf, type Inputs, type Setup } from './setup';
import { survey, type Survey, type Surveyed } from './survey';

/** A run that is ready to start: nothing is stored or spent yet. */
export interface PreparedBacktest {
  plan: BacktestPlan;
  setup: Setup;
  inputs: StoredInputs[];
}

function untilOf({ from, to }: BacktestOptions, nowMs: number): number {
  if (from !== undefined && to !== undefined && from > to) {
    throw badInput(`The start date ${from} is after the end date ${to}; swap them.`);
  }
  return to === undefined || Date.parse(to) > nowMs ? nowMs : parseAsOf(to, nowMs);
}

/** Workers read the files. This thread loads the symbols, one at a time, since only it may make requests. */
async function surveyAll(all: Inputs[], setup: Setup, foundation: Foundation, pool: Pool): Promise<Survey[]> {
  const files = all.filter(({ file }) => file);
  const read = await pool.map(
    'survey',
    files.map((inputs) => ({ inputs, setup })),
  );
  const surveys: Survey[] = [];
  for (const inputs of all) {
    surveys.push(read[files.indexOf(inputs)] ?? (await survey(inputs, setup, foundation.services())));
  }
  return surveys;
}

function withOwnNames(plans: AssetPlan[]): AssetPlan[] {
  return plans.map((plan) => {
    const twins = plans.filter((other) => other !== plan && other.symbol === plan.symbol);
    if (twins.some(({ timeframe }) => timeframe === plan.timeframe)) {
      const sources = [plan, ...twins].map(({ source }) => source).join(', ');
      throw badInput(
        `${plan.symbol} is given more than once (${sources}); leave one out, or name each file for its own symbol.`,
      );
    }
    return twins.length > 0 ? { ...plan, name: `${plan.symbol}.${plan.timeframe}` } : plan;
  });
}

function plainSteps(sample: Session, options: BacktestOptions): PlannedCall[][] {
  const choice = plainVoice(sample, options);
  if (!choice) return [];
  const [{ system, user }] = plainCall(sample).prompts;
  return [[{ choice, promptTokens: estimateTokens(system + user), completionTokens: PLAIN_CALL_TOKENS }]];
}

/** Each asset's last debate, which has the fullest dossier, times its number of decisions. */
function estimateRun(
  assets: readonly Surveyed[],
  options: BacktestOptions,
  models: Models,
): Promise<Estimate> {
  const debates = assets.map(({ sample, plan }) => ({
    steps: [...FORMATS[sample.format].plan(sample), ...plainSteps(sample, options)],
    times: plan.planned,
  }));
  return models.estimateRun(debates, overridesOf(options));
}

export async function prepare(
  request: BacktestRequest,
  foundation: Foundation,
  pool: Pool,
): Promise<PreparedBacktest> {
  const { assets: _assets, news: _news, ...given } = request;
  const settings = foundation.settings.get();
  const options = {
    ...given,
    // A backtest must never start spending because a model was chosen for debates.
    panel: given.panel ?? RULES_PANEL,
    rules: given.rules ?? settings.rules.preset,
    off: [...new Set(given.off)],
  };
  requirePlainAddresses(options.panel);
  const untilMs = untilOf(options, foundation.clock.now());
  const all = inputsOf(request);
  const surveys = await surveyAll(all, setupOf(options, settings, untilMs, all.length), foundation, pool);

  const usable = surveys.filter((one): one is Surveyed => 'plan' in one);
  const skipped = surveys.filter((one) => 'why' in one);
  if (usable.length === 0) {
    const kind = skipped.every((one) => one.kind === 'bad-input') ? 'bad-input' : 'unavailable';
    throw new RostrumError(kind, joined(skipped.map(({ why, parts }) => parts ?? why)));
  }
  const models = [...new Set(usable.flatMap(({ sample }) => modelNames(sample.terms.seating)))];
  if (options.plainCall && models.length === 0) {
    throw badInput('The plain-call baseline asks a model; choose one, or leave that baseline out.');
  }
  const estimate = models.length > 0 ? await estimateRun(usable, options, foundation.models) : null;
  const assets = withOwnNames(usable.map(({ plan }) => plan));
  return {
    setup: setupOf(options, settings, untilMs, assets.length),
    inputs: usable.map(({ stored }) => stored),
    plan: {
      kind: models.length > 0 ? 'model-replay' : 'rules-replay',
      models,
      options,
      assets,
      skipped: skipped.map(({ kind: _, ...asset }) => asset),
      planned: assets.reduce((sum, { planned }) => sum + planned, 0),
      estimate,
    },
  };
}
