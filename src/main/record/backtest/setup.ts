import { DEFAULT_CAPITAL, type BacktestOptions } from '../../../shared/backtest/request';
import type { DebateRequest } from '../../../shared/debate/request';
import { Decimal } from '../../../shared/decimal';
import { badInput } from '../../../shared/errors';
import type { DataRequest } from '../../../shared/requests';
import { settingsSchema, type Settings } from '../../../shared/settings/settings';

/** Enough to debate an asset again: its symbol, and its files. */
export type Inputs = Pick<DataRequest, 'symbol' | 'file' | 'news' | 'exchange'>;

/** What a run is made under, kept so that it resumes and reopens the same whatever Settings say later. */
export interface Setup {
  options: BacktestOptions;
  settings: Pick<Settings, 'account' | 'language' | 'rules' | 'sources' | 'record'>;
  /** Nothing later than this is read. */
  untilMs: number;
  /** Each asset's share of the capital. */
  sleeve: string;
}

function sleeveOf({ capital = DEFAULT_CAPITAL }: BacktestOptions, assets: number): string {
  const sleeve = new Decimal(capital).div(assets);
  if (sleeve.lt(1))
    throw badInput(`A capital of ${capital} leaves less than 1 for each asset; use a larger one.`);
  return sleeve.toDP(2, Decimal.ROUND_DOWN).toFixed();
}

export function setupOf(
  options: BacktestOptions,
  settings: Settings,
  untilMs: number,
  assets: number,
): Setup {
  const { language, rules, sources, record } = settings;
  const account = { ...settings.account, allowShorts: options.shorts ?? false };
  return {
    options,
    settings: { account, language, rules, sources, record },
    untilMs,
    sleeve: sleeveOf(options, assets),
  };
}

export function settingsOf({ settings }: Setup): Settings {
  return settingsSchema.parse(settings);
}

export function debateRequestOf({ options, sleeve }: Setup, inputs: Inputs): DebateRequest {
  const { format, rounds, horizonDays, timeframe, panel, quick, fresh } = options;
  return { ...inputs, format, rounds, horizonDays, timeframe, panel, quick, fresh, capital: sleeve };
}
