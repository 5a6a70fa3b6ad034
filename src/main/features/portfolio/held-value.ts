import { inWholeUnits } from '../../../shared/currency';
import { Decimal } from '../../../shared/decimal';
import { formatDecimal } from '../../../shared/figures';
import type { Instrument } from '../../../shared/market';
import { formatMoney } from '../../../shared/money';
import { isoDate } from '../../../shared/time';
import { moneyDecimals, unitWorth } from '../../debate/constitution/sizing';
import type { Markets } from '../../sources/markets/markets';
import type { Portfolio } from './portfolio';
import { ratesOn } from './rates';

export interface HeldValue {
  /** In the capital's currency. Null when the holding can't be weighed. */
  value: string | null;
  /** For the dossier. */
  note: string;
}

interface Debated {
  instrument: Instrument;
  close: number;
  asOfMs: number;
  capital: string | null;
  currency: string;
}

async function worthOfUnit(
  { instrument, currency, asOfMs }: Debated,
  markets: Markets,
): Promise<Decimal | null> {
  const { worth } = unitWorth(instrument.currency, currency);
  if (worth) return new Decimal(worth);
  const whole = inWholeUnits(instrument.currency);
  if (whole.currency === null) return null;
  const day = isoDate(asOfMs);
  // The as-of time stands for now, so that no later rate is seen.
  const rates = await ratesOn(whole.currency, currency, [day], { markets, nowMs: asOfMs });
  return rates.get(day)?.rate.times(whole.worth) ?? null;
}

/** What the stored portfolio held of a debated asset, at the debate's own last close. Null when it held none. */
export async function heldValue(
  debated: Debated,
  portfolio: Portfolio,
  markets: Markets,
): Promise<HeldValue | null> {
  const { instrument, close, asOfMs, capital, currency } = debated;
  const held = await portfolio.held({ instrument, asOfMs });
  if (!held) return null;
  const holds = `Your portfolio holds ${formatDecimal(held.quantity)} of this asset`;
  const unweighed = (why: string): HeldValue => ({
    value: null,
    note: `${holds}, which is not counted: ${why}`,
  });
  if (held.doubt) return unweighed(`it has something to mend. ${held.doubt}`);
  if (capital === null) return unweighed('enter your capital to have it weighed.');
  const worth = await worthOfUnit(debated, markets);
  if (!worth) {
    return unweighed(
      instrument.currency === null
        ? 'the currency of the prices is unknown.'
        : `there is no rate from ${instrument.currency} to ${currency}.`,
    );
  }
  const value = worth
    .times(close)
    .times(held.quantity)
    .toFixed(Math.max(2, moneyDecimals(currency)));
  return {
    value,
    note: `${holds}, worth ${formatMoney(value, currency, 'as-written')} at the last close, which counts as already held.`,
  };
}
