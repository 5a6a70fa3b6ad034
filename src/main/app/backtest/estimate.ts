import type { BacktestOptions } from '../../../shared/backtest/request';
import type { Estimate } from '../../../shared/models';
import type { Session } from '../../../shared/debate/session';
import { FORMATS } from '../../debate/formats';
import { estimateTokens } from '../../models';
import type { Models, PlannedCall } from '../../models/models';
import { PLAIN_CALL_TOKENS, plainCall, plainVoice } from '../../record/backtest/plain-call';
import { overridesOf } from '../debate/debate-run';
import type { Surveyed } from './survey';

function plainSteps(sample: Session, options: BacktestOptions): PlannedCall[][] {
  const choice = plainVoice(sample, options);
  if (!choice) return [];
  const [{ system, user }] = plainCall(sample).prompts;
  return [[{ choice, promptTokens: estimateTokens(system + user), completionTokens: PLAIN_CALL_TOKENS }]];
}

/** Each asset's last debate, which has the fullest dossier, times its number of decisions. */
export function estimateOf(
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
