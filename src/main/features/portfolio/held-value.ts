import { inWholeUnits } from '../../../shared/currency';
import type { Terms } from '../../../shared/debate/events';
import type { ExchangeRate, Holding } from '../../../shared/debate/holding';
import { Decimal, total } from '../../../shared/decimal';
import { formatDecimal, formatPrice } from '../../../shared/figures';
import type { Candle, Instrument } from '../../../shared/market';
import { formatMoney } from '../../../shared/money';
import type { TaxProfile } from '../../../shared/portfolio/tax-profile';
import { isoDate } from '../../../shared/time';
import { countLeading } from '../../analysis/search';
import { moneyDecimals, unitWorth } from '../../debate/constitution/sizing';
import type { Markets } from '../../sources/markets/markets';
import type { Costs } from './cost-basis';
import type { HeldElsewhere } from './held';
import type { Portfolio } from './portfolio';
import { ratesOn } from './rates';

/** What a debate's terms keep of the user's holding, and of the rate that turns a price into their money. */
export interface HeldValue extends Pick<Terms, 'holding' | 'exchangeRate'> {
  /** In the capital's currency. Null when the holding can't be weighed. */
  value: string | null;
  /** For the dossier, when the portfolio holds some. */
  note?: string;
  /** The rest of the portfolio, if it was asked for. */
  others?: HeldElsewhere[];
}

interface Debated {
  instrument: Instrument;
  /** The price that a plan starts from. */
  close: number;
  asOfMs: number;
  capital: string | null;
  currency: string;
  /** The value that the user gave, in place of the portfolio's. */
  held?: string | undefined;
  /** In place of the one in Settings. */
  profile?: TaxProfile | undefined;
  /** The daily bars of a price file, which may be adjusted for splits after the as-of time. */
  fileBars?: readonly Candle[] | undefined;
  withOthers?: boolean;
}

/** Undefined when no rate is needed, or none was known. */
export async function rateInto(
  currency: string,
  { instrument, asOfMs }: Pick<Debated, 'instrument' | 'asOfMs'>,
  markets: Markets,
): Promise<ExchangeRate | undefined> {
  const whole = inWholeUnits(instrument.currency);
  if (whole.currency === null || unitWorth(instrument.currency, currency).worth) return undefined;
  const day = isoDate(asOfMs);
  // The as-of time stands for now, so that no later rate is seen.
  const found = (await ratesOn(whole.currency, currency, [day], { markets, nowMs: asOfMs })).get(day);
  return found && { worth: found.rate.times(whole.worth).toFixed(), date: found.date };
}

const whyNoRate = ({ instrument }: Debated, currency: string | null): string =>
  instrument.currency === null
    ? "the currency of the prices is unknown. Give the file's currency with it."
    : `there is no rate from ${instrument.currency} to ${currency}.`;

async function frozen(
  { accounts, basis, notes }: Costs,
  debated: Debated,
  markets: Markets,
): Promise<Holding> {
  const { close: price, instrument } = debated;
  if (!basis) return { price, accounts, basis, notes };
  // A portfolio that names no currency is taken to be in the asset's own.
  const currency = basis.currency ?? inWholeUnits(instrument.currency).currency;
  const worth =
    currency &&
    (unitWorth(instrument.currency, currency).worth ?? (await rateInto(currency, debated, markets))?.worth);
  return worth
    ? { price, accounts, basis: { ...basis, currency, unitWorth: worth }, notes }
    : {
        price,
        accounts,
        basis: null,
        notes: [`The gain and the tax are unknown: ${whyNoRate(debated, currency)}`],
      };
}

/** Nobody pays this many times a day's price, so the bars are then counted in other shares than the portfolio is. */
const SPLIT_APART = 1.9;

/** Compares what the newest lot cost with the file's close on that day. Null when they agree, or can't be compared. */
function scaleGap(
  { basis }: Holding,
  { fileBars = [] }: Debated,
): { isCertain: boolean; why: string } | null {
  const lot = basis?.lots.toSorted((a, b) => (a.acquired ?? '').localeCompare(b.acquired ?? '')).at(-1);
  if (!basis || !lot?.acquired) return null;
  const boughtMs = Date.parse(lot.acquired);
  const bar = fileBars[countLeading(fileBars, ({ time }) => time < boughtMs)];
  if (bar?.time !== boughtMs) return null;
  const paid = new Decimal(lot.cost).div(lot.quantity).div(basis.unitWorth).toNumber();
  if (paid < bar.close * SPLIT_APART && paid > bar.close / SPLIT_APART) return null;
  return {
    // A gift or an option can cost far less than the day's price, so a reverse split is only suspected.
    isCertain: paid > bar.close,
    why: `you paid ${formatPrice(paid)} on ${lot.acquired}, when the price file has ${formatPrice(bar.close)}`,
  };
}

/**
 * What was held of a debated asset, at the debate's own price. Without a portfolio, as for the sample and in a
 * backtest, nothing is looked up.
 */
export async function heldValue(
  debated: Debated,
  portfolio: Portfolio | undefined,
  markets: Markets,
): Promise<HeldValue> {
  const { instrument, close, capital, currency, held } = debated;
  const exchangeRate = portfolio && capital !== null ? await rateInto(currency, debated, markets) : undefined;
  const rated = { value: null, ...(exchangeRate && { exchangeRate }) };
  if (held !== undefined) {
    return { ...rated, value: held, holding: { price: close, accounts: null, basis: null, notes: [] } };
  }
  const stored = await portfolio?.held(debated);
  if (!stored) return rated;
  const unknown = { ...rated, others: stored.others };

  const quantity = total(stored.accounts.map(({ units }) => units));
  const holds = `Your portfolio holds ${formatDecimal(quantity.toFixed())} of this asset`;
  const unweighed = (why: string): string => `${holds}, which is not counted: ${why}`;
  if (stored.doubt) return { ...unknown, note: unweighed(`it has something to mend. ${stored.doubt}`) };
  const holding = await frozen(stored, debated, markets);
  const gap = scaleGap(holding, debated);
  if (gap?.isCertain) {
    const why = `${gap.why}, so the file is adjusted for a split that your portfolio lacks on this date. Debate the symbol, or a file of the prices as they were quoted.`;
    const notes = [`The amount, the gain and the tax are unknown: ${why}`];
    return { ...unknown, holding: { ...holding, basis: null, notes }, note: unweighed(why) };
  }
  const doubts = gap ? [`Check the gain: ${gap.why}, which a reverse split would explain.`] : [];
  const known = { ...unknown, holding: { ...holding, notes: [...doubts, ...holding.notes] } };
  if (quantity.isZero()) return known;
  if (capital === null) return { ...known, note: unweighed('enter your capital to have it weighed.') };
  const worth = exchangeRate?.worth ?? unitWorth(instrument.currency, currency).worth;
  if (!worth) return { ...known, note: unweighed(whyNoRate(debated, currency)) };
  const value = new Decimal(worth)
    .times(close)
    .times(quantity)
    .toFixed(Math.max(2, moneyDecimals(currency)));
  return {
    ...known,
    value,
    note: `${holds}, worth ${formatMoney(value, currency, 'as-written')} at the last price, which counts as already held.`,
  };
}
