import type { Terms } from '../../../shared/debate/events';
import type { AccountHeld } from '../../../shared/debate/holding';
import type { Held, Sale } from '../../../shared/debate/step';
import { countOf } from '../../../shared/debate/verdict-wording';
import { Decimal, ZERO } from '../../../shared/decimal';
import { startingPrice, type Dossier } from '../../../shared/dossier/dossier';
import { listed } from '../../../shared/figures';
import { factsIn } from '../../dossier/fact-index';
import { least } from '../../portfolio/tax/money';
import { taxOnSale, type AccountSale } from './sale-tax';
import { moneyDecimals, priceWorth, SMALLEST_REMAINDER, unitDecimals } from './sizing';
import { unitOf } from './step';

const NO_LOTS =
  'The gain and the tax are unknown, because only an amount was given. Import your portfolio, and leave the amount out, to get them.';

/** The same part of every account, so that the verdict does not choose among them. */
function amongAccounts(
  accounts: AccountHeld[],
  part: (units: Decimal) => Decimal,
  decimals: number,
): AccountSale[] {
  const step = accounts.every(({ units }) => new Decimal(units).isInteger()) ? 0 : decimals;
  let [held, sold] = [ZERO, ZERO];
  return accounts.flatMap((account, index) => {
    held = held.plus(account.units);
    const soFar = index === accounts.length - 1 ? part(held) : part(held).toDP(step);
    const units = least(new Decimal(account.units), soFar.minus(sold));
    sold = sold.plus(units);
    return units.gt(0) ? { account, units } : [];
  });
}

/** Whole shares are sold from whole shares, and at least one. */
function unitsToSell(units: Decimal, share: number, isDivisible: boolean, decimals: number): Decimal {
  const sold = units.times(share).toDP(isDivisible ? decimals : 0);
  return sold.isZero() ? least(units, new Decimal(1)) : least(units, sold);
}

/** The sale of that share of the holding, and the part of the holding that it really is, after rounding. */
export function planSale(
  sellShare: number,
  held: Held,
  dossier: Dossier,
  terms: Terms,
): { sale: Sale; part: number } {
  const { instrument } = dossier;
  const { accounts = null, basis = null, notes = [] } = terms.holding ?? {};
  const [unit, decimals] = [unitOf(instrument), unitDecimals(instrument)];
  const whole = Number(held.units) > 0 ? new Decimal(held.units ?? 0) : null;
  const isDivisible = instrument.assetClass === 'crypto' || !whole?.isInteger();
  const isDust = (kept: number): boolean => held.share !== null && held.share * kept < SMALLEST_REMAINDER;

  const wanted = whole && unitsToSell(whole, sellShare, isDivisible, decimals);
  const wantedPart = whole && wanted && !isDivisible ? wanted.div(whole) : new Decimal(sellShare);
  const sellsAll = wantedPart.eq(1) || isDust(1 - wantedPart.toNumber()) || (whole && wanted?.eq(whole));
  const [units, part] = sellsAll ? [whole, new Decimal(1)] : [wanted, wantedPart];
  const sold = {
    units: units && units.toFixed(),
    amount: held.value && part.times(held.value).toFixed(moneyDecimals(held.currency)),
    gain: null,
    tax: null,
  };
  if (!accounts || !units || !whole) {
    const { note } = priceWorth(instrument, terms);
    return { sale: { ...sold, notes: [...(note ? [note] : []), NO_LOTS] }, part: part.toNumber() };
  }

  const sales = sellsAll
    ? accounts.map((account) => ({ account, units: new Decimal(account.units) }))
    : amongAccounts(accounts, (some) => some.times(units).div(whole), decimals);
  const sources = sales.map((one) => `${countOf(one.units.toFixed(), unit)} in ${one.account.name}`);
  const price = startingPrice(factsIn(dossier))?.value;
  const taxed = basis && price !== undefined ? taxOnSale(sales, { basis, price, unit, notes }) : { notes };
  return {
    sale: {
      ...sold,
      ...taxed,
      notes: [...(accounts.length > 1 ? [`Sell ${listed(sources)}.`] : []), ...taxed.notes],
    },
    part: part.toNumber(),
  };
}
