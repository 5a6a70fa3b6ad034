import type { Profile } from '../../../shared/dossier/desk';

/** What is usual for a group that the asset belongs to. Nothing here is measured on the asset itself. */
export interface Exposure {
  /** To follow "usually helps": `airlines`. */
  group: string;
  /** 1 if a rise helps, -1 if it hurts. */
  sign: 1 | -1;
}

interface DollarExposure extends Exposure {
  signal: 'exporterSignal' | 'multinationalSignal' | 'dollarPricedSignal';
}

const UNITED_STATES = 'United States';
// prettier-ignore
const EMERGING_MARKETS = [
  'Argentina', 'Brazil', 'Chile', 'China', 'Colombia', 'Egypt', 'Hungary', 'India', 'Indonesia', 'Malaysia', 'Mexico', 'Peru',
  'Philippines', 'Poland', 'South Africa', 'South Korea', 'Taiwan', 'Thailand', 'Turkey', 'Vietnam',
];

/** These match Yahoo's names for industries and for categories of funds. */
const TRANSPORT = /trucking|railroads|marine shipping|freight/i;
const ENERGY_WITHOUT_OIL = /uranium|coal|solar/i;
const EXPORTERS = /semiconductor|aerospace|machinery|farm products/i;
const MULTINATIONALS =
  /software|consumer electronics|computer hardware|internet content|non-alcoholic|household|footwear|drug manufacturers\W+general|medical devices/i;
const COMMODITY_PRODUCERS =
  /gold|silver|precious metals|copper|aluminum|metals & mining|oil & gas (e&p|integrated)/i;
const EMERGING_FUNDS = /emerging|china|india|latin america/i;

/** Whether it holds commodities, and not shares in their producers. */
export const isCommodity = ({ kind, industry }: Profile): boolean =>
  kind === 'commodity' || (kind === 'fund' && /commodit/i.test(industry ?? ''));

/** Exchange rates, yields, volatility and financial futures, in Yahoo's spelling. */
const OTHER_SYMBOLS =
  /=X$|^\^(VIX|VVIX|VXN|IRX|FVX|TNX|TYX)$|^(M?(ES|NQ|YM)|RTY|Z[TFNBQ]|UB|6[A-Z]|DX|BTC|ETH)=F$/;
const OTHER_FUNDS =
  /bond|government|muni|treasury|bank loan|money market|inverse|currency|volatility|miscellaneous/i;

export const isOtherSymbol = (symbol: string): boolean => OTHER_SYMBOLS.test(symbol);

/** A currency, or a fund of something other than shares and commodities. */
export const isOtherMarket = ({ kind, industry }: Profile): boolean =>
  kind === 'currency' || (kind === 'fund' && OTHER_FUNDS.test(industry ?? ''));

export const isAbroad = ({ kind, country }: Profile): boolean =>
  kind === 'company' && country !== null && country !== UNITED_STATES;

export function oilExposure({ sector, industry }: Profile): Exposure | null {
  const trade = industry ?? '';
  if (sector === 'energy') return ENERGY_WITHOUT_OIL.test(trade) ? null : { group: 'energy stocks', sign: 1 };
  if (/airlines/i.test(trade)) return { group: 'airlines', sign: -1 };
  if (TRANSPORT.test(trade)) return { group: 'transport stocks', sign: -1 };
  return sector?.startsWith('consumer') ? { group: 'consumer stocks', sign: -1 } : null;
}

export function dollarExposure(profile: Profile): DollarExposure | null {
  const { kind, country } = profile;
  const trade = profile.industry ?? '';
  const hurts = (group: string, signal: DollarExposure['signal'] = 'dollarPricedSignal'): DollarExposure => ({
    group,
    sign: -1,
    signal,
  });
  if (kind === 'crypto') return hurts('crypto');
  if (isCommodity(profile)) return hurts('gold and other commodities');
  if (COMMODITY_PRODUCERS.test(trade)) return hurts('commodity producers');
  const isEmerging = kind === 'fund' ? EMERGING_FUNDS.test(trade) : EMERGING_MARKETS.includes(country ?? '');
  if (isEmerging) return hurts('emerging markets');
  if (kind !== 'company' || country !== UNITED_STATES) return null;
  if (EXPORTERS.test(trade)) return hurts('US industries that export', 'exporterSignal');
  return MULTINATIONALS.test(trade)
    ? hurts('US industries that earn much abroad', 'multinationalSignal')
    : null;
}
