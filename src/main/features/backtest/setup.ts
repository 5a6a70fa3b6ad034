import {
  DEFAULT_CAPITAL,
  type BacktestOptions,
  type BacktestRequest,
} from '../../../shared/backtest/request';
import type { DebateRequest } from '../../../shared/debate/request';
import { Decimal } from '../../../shared/decimal';
import { badInput } from '../../../shared/errors';
import { listed } from '../../../shared/figures';
import type { DataRequest, UserFile } from '../../../shared/requests';
import { storedRulesSchema } from '../../../shared/settings/rules';
import { settingsSchema, withPreset, type Settings } from '../../../shared/settings/settings';
import { symbolFromFileName } from '../../sources/files/price-file';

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
  const { language, rules, sources, record } = withPreset(settings, options.rules);
  const account = { ...settings.account, allowShorts: options.shorts ?? false };
  return {
    options,
    settings: { account, language, rules, sources, record },
    untilMs,
    sleeve: sleeveOf(options, assets),
  };
}

export function settingsOf({ settings }: Setup): Settings {
  return settingsSchema.parse({ ...settings, rules: storedRulesSchema.parse(settings.rules) });
}

export function debateRequestOf({ options, sleeve }: Setup, inputs: Inputs): DebateRequest {
  const { format, rounds, horizonDays, timeframe, panel, quick, fresh } = options;
  return { ...inputs, format, rounds, horizonDays, timeframe, panel, quick, fresh, capital: sleeve };
}

/** `BTC` for `BTC/USDT`, `btc-usd` and `BTC.csv`; `BRK.B` is not `BRK`. */
function stemOf(symbol: string): string {
  return symbolFromFileName(symbol.replace('/', '-')).replace(/\/.*/, '');
}

function newsFor(assets: readonly Inputs[], files: readonly UserFile[]): (UserFile | undefined)[] {
  if (assets.length === 1 && files.length === 1) return [...files];
  const stems = assets.map(({ symbol }) => stemOf(symbol));
  const stray = files.find(({ name }) => !stems.includes(stemOf(name)));
  if (stray) {
    throw badInput(
      `${stray.name} is not named for any of the assets; name each headline file for its asset, such as ${stems[0]}.csv.`,
    );
  }
  return stems.map((stem) => {
    const own = files.filter(({ name }) => stemOf(name) === stem);
    if (own.length <= 1) return own[0];
    throw badInput(
      `${listed(own.map(({ name }) => name))} are all headlines of ${stem}; join them in one file.`,
    );
  });
}

/** Gives each asset its symbol and its headlines. */
export function inputsOf({ assets, news = [], exchange }: BacktestRequest): Inputs[] {
  const named = assets.map((asset): Inputs =>
    'file' in asset ? { symbol: symbolFromFileName(asset.file.name), ...asset } : { ...asset, exchange },
  );
  const headlines = newsFor(named, news);
  return named.map((inputs, index) => ({ ...inputs, news: headlines[index] }));
}
