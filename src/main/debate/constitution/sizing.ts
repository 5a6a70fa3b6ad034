import { HUNDREDTHS } from '../../../shared/currency';
import type { Terms } from '../../../shared/debate/events';
import type { Plan, Sizing } from '../../../shared/debate/verdict';
import { capitalName } from '../../../shared/debate/verdict-wording';
import { Decimal } from '../../../shared/decimal';
import { formatNumber } from '../../../shared/figures';
import type { Instrument } from '../../../shared/market';
import { rememberUpTo } from '../../analysis/remember';
import { roundTo } from '../../analysis/statistics';
import type { Finding } from './vetoes';

/** All in percent: of capital for the shares, of the price for the moves. */
interface Exposure {
  wantedShare: number;
  heldShare: number;
  stopMove: number;
  varMove: number | null;
}

const percent = (points: number): string => `${formatNumber(points, 2)}%`;

/** Percent of capital. A trim that would leave less sells that too. */
export const SMALLEST_REMAINDER = 0.1;

/** Articles 3 and 5: the share of capital that may be held, which is never less than is held already. */
export function limitSize(
  { wantedShare, heldShare, stopMove, varMove }: Exposure,
  { rules, onSleeve }: Pick<Terms, 'rules' | 'onSleeve'>,
): { share: number; concentration: Finding; lossPerTrade: Finding } {
  const worstMove = Math.max(stopMove, varMove ?? 0);
  const affordable = (rules.lossPerTrade / worstMove) * 100;
  const capped = Math.min(wantedShare, rules.assetCap);
  const allowed = Math.min(capped, affordable);
  const share = Math.max(allowed, heldShare);

  const whole = capitalName(onSleeve);
  const full = heldShare >= rules.assetCap;
  const concentration: Finding = {
    result: full || capped < wantedShare ? 'reduced' : 'passed',
    detail: full
      ? `${percent(heldShare)} of ${whole} is held already and the cap is ${rules.assetCap}%, so nothing is added`
      : `${percent(share)} of ${whole}, against a cap of ${rules.assetCap}%`,
  };

  const atVar = varMove === null ? '' : ` and ${percent((share * varMove) / 100)} at VaR`;
  const losses = `${percent((share * stopMove) / 100)} of ${whole} is lost at the stop${atVar}; the limit is ${roundTo(rules.lossPerTrade, 2)}%`;
  const cut = roundTo(Math.max(capped, heldShare) - affordable, 9) > 0;
  const change =
    share === heldShare ? 'nothing is added' : `cut from ${percent(capped)} to ${percent(share)}`;
  return {
    share,
    concentration,
    lossPerTrade: cut
      ? { result: 'reduced', detail: `${change}: ${losses}` }
      : { result: 'passed', detail: losses },
  };
}

const DOLLAR_COINS = ['USDT', 'USDC'];

/** The worth of one price unit in the capital's currency, where no exchange rate is needed. */
export function unitWorth(
  priceCurrency: string | null,
  currency: string,
): { worth: string | null; note: string | null } {
  if (priceCurrency === null)
    return { worth: null, note: 'Units are not given: the currency of the prices is unknown.' };
  if (priceCurrency === currency) return { worth: '1', note: null };
  if (HUNDREDTHS[priceCurrency] === currency) return { worth: '0.01', note: null };
  if ([priceCurrency, currency].every((code) => code === 'USD' || DOLLAR_COINS.includes(code))) {
    return { worth: '1', note: `1 ${priceCurrency} is taken as 1 ${currency}.` };
  }
  return {
    worth: null,
    note: `Units are not given: the price is in ${priceCurrency} and your capital in ${currency}.`,
  };
}

export const moneyDecimals = rememberUpTo(20, (currency: string): number => {
  if (DOLLAR_COINS.includes(currency)) return 2;
  if (!Intl.supportedValuesOf('currency').includes(currency)) return 8;
  return (
    new Intl.NumberFormat('en', { style: 'currency', currency }).resolvedOptions().maximumFractionDigits ?? 2
  );
});

/** The position in money. Amounts round down and the loss rounds up. Null until the user enters their capital. */
export function sizePosition(
  shareOfCapital: number,
  { entry, stop }: Plan,
  { account: { capital, currency }, held, onSleeve }: Pick<Terms, 'account' | 'held' | 'onSleeve'>,
  instrument: Instrument,
): Sizing | null {
  if (capital === null) return null;
  const decimals = moneyDecimals(currency);
  const isShort = shareOfCapital < 0;
  const holding = new Decimal(held ?? 0);
  const aimed = new Decimal(capital)
    .times(Math.abs(shareOfCapital))
    .div(100)
    .toDP(decimals, Decimal.ROUND_DOWN);
  const amount = isShort ? aimed : Decimal.max(aimed, holding);
  const trade = isShort ? amount.plus(holding) : amount.minus(holding);
  const { worth, note } = unitWorth(instrument.currency, currency);
  const unitDecimals = instrument.assetClass === 'crypto' ? 8 : 4;
  return {
    currency,
    amount: amount.toFixed(decimals),
    trade: trade.toFixed(decimals),
    units:
      worth && trade.div(new Decimal(entry).times(worth)).toDP(unitDecimals, Decimal.ROUND_DOWN).toFixed(),
    lossAtStop: amount
      .times(new Decimal(entry).minus(stop).abs())
      .div(entry)
      .toFixed(decimals, Decimal.ROUND_UP),
    note,
    ...(onSleeve && { sleeve: capital }),
  };
}
