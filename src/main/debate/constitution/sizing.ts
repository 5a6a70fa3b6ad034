import { HUNDREDTHS } from '../../../shared/currency';
import type { Terms } from '../../../shared/debate/events';
import type { Held } from '../../../shared/debate/step';
import type { Plan, Sizing } from '../../../shared/debate/verdict';
import { capitalName } from '../../../shared/debate/verdict-wording';
import { Decimal } from '../../../shared/decimal';
import { formatDecimal, formatNumber } from '../../../shared/figures';
import type { Instrument } from '../../../shared/market';
import { isTextbook, type Rules } from '../../../shared/settings/rules';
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
/** A holding that is this near the size that is aimed at is not worth topping up. */
const NEAR_ENOUGH = 0.9;

/**
 * The percentage of capital that a debate of that strength, 0 to 100, asks for. It risks that share of the loss limit
 * at the stop. The textbook's rules hold that share of the cap.
 */
export function shareWanted(strength: number, stopMove: number, rules: Rules): number {
  return isTextbook(rules) ? (strength * rules.assetCap) / 100 : (strength * rules.lossPerTrade) / stopMove;
}

/** Articles 3 and 5: the share of capital that may be held, which is never less than is held already. */
export function limitSize(
  { wantedShare, heldShare, stopMove, varMove }: Exposure,
  { rules, onSleeve }: Pick<Terms, 'rules' | 'onSleeve'>,
): { share: number; concentration: Finding; lossPerTrade: Finding } {
  const worstMove = Math.max(stopMove, varMove ?? 0);
  const affordable = (rules.lossPerTrade / worstMove) * 100;
  const capped = Math.min(wantedShare, rules.assetCap);
  const allowed = Math.min(capped, affordable);
  const share = heldShare >= allowed * (isTextbook(rules) ? 1 : NEAR_ENOUGH) ? heldShare : allowed;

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
    return {
      worth: null,
      note: "Units are not given: the currency of the prices is unknown. Give the file's currency to get them.",
    };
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

/** The same at the rate that the debate froze, where one is needed. */
export function priceWorth(
  instrument: Instrument,
  { account: { currency }, exchangeRate }: Pick<Terms, 'account' | 'exchangeRate'>,
): ReturnType<typeof unitWorth> {
  if (!exchangeRate) return unitWorth(instrument.currency, currency);
  const { worth, date } = exchangeRate;
  const rate = formatDecimal(new Decimal(worth).toSD(5).toFixed());
  return { worth, note: `1 ${instrument.currency} is taken as ${rate} ${currency}, the rate of ${date}.` };
}

export const unitDecimals = ({ assetClass }: Instrument): number => (assetClass === 'crypto' ? 8 : 4);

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
  { entry, stop, target }: Plan,
  held: Held | null,
  terms: Terms,
  instrument: Instrument,
): Sizing | null {
  const { capital, currency } = terms.account;
  if (capital === null) return null;
  const decimals = moneyDecimals(currency);
  const isShort = shareOfCapital < 0;
  const holding = new Decimal(held?.value ?? 0);
  const aimed = new Decimal(capital)
    .times(Math.abs(shareOfCapital))
    .div(100)
    .toDP(decimals, Decimal.ROUND_DOWN);
  const isEnough = (held?.share ?? 0) >= shareOfCapital;
  const amount = isShort ? aimed : isEnough ? holding : Decimal.max(aimed, holding);
  const trade = isShort ? amount.plus(holding) : amount.minus(holding);
  const { worth, note } = priceWorth(instrument, terms);
  const moneyAt = (price: number): Decimal => amount.times(new Decimal(entry).minus(price).abs()).div(entry);
  return {
    currency,
    amount: amount.toFixed(decimals),
    trade: trade.toFixed(decimals),
    units:
      worth &&
      trade.div(new Decimal(entry).times(worth)).toDP(unitDecimals(instrument), Decimal.ROUND_DOWN).toFixed(),
    lossAtStop: moneyAt(stop).toFixed(decimals, Decimal.ROUND_UP),
    gainAtTarget: moneyAt(target).toFixed(decimals, Decimal.ROUND_DOWN),
    note,
    ...(terms.onSleeve && { sleeve: capital }),
  };
}
