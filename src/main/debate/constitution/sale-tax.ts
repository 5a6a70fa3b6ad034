import type { AccountHeld, CostBasis } from '../../../shared/debate/holding';
import type { Sale } from '../../../shared/debate/step';
import { countOf } from '../../../shared/debate/verdict-wording';
import { Decimal, sum, sumKnown } from '../../../shared/decimal';
import type { HarvestLot } from '../../../shared/portfolio/harvest-book';
import { NO_TAX } from '../../../shared/portfolio/tax-profile';
import { addDays } from '../../platform/days';
import { rulesFor } from '../../portfolio/tax/countries';
import { cents, least, portion } from '../../portfolio/tax/money';
import { mapGains } from '../../portfolio/tax/realised';
import { taxYearOf } from '../../portfolio/tax/tax-year';
import { washNotes } from '../harvest/plan/caveats';
import type { Sellable, Slice } from '../harvest/plan/sale-figures';
import { YearSoFar, type TrialSale } from '../harvest/plan/year-so-far';

export interface AccountSale {
  account: AccountHeld;
  units: Decimal;
}

/** A longer wait risks more on the price than it could save in tax. */
const SOON_DAYS = 60;

const NO_2018_PRICE =
  'The tax is unknown without the price of 31 January 2018. Add it to the oldest lots in your portfolio.';

const UNTAXED: Record<NonNullable<AccountHeld['untaxed']>, string> = {
  sheltered: 'is sheltered, so no tax is due on what it sells',
  spouse: "is your spouse's, and the tax on their return is not counted",
};

/** The lots that are sold, in their order, and those that are kept. A lot that is sold in part is in both. */
function splitLots(
  lots: CostBasis['lots'],
  sales: AccountSale[],
  price: Decimal,
): [HarvestLot[], HarvestLot[]] {
  const left = new Map(sales.map(({ account, units }) => [account.name, units]));
  const [sold, kept]: [HarvestLot[], HarvestLot[]] = [[], []];
  for (const lot of lots) {
    const [whole, wanted] = [new Decimal(lot.quantity), left.get(lot.account) ?? new Decimal(0)];
    const piece = (quantity: Decimal): HarvestLot => {
      const shareOf = (amount: string): Decimal => portion(new Decimal(amount), quantity, whole);
      const cost = shareOf(lot.cost);
      return {
        ...lot,
        quantity: quantity.toFixed(),
        cost: cost.toFixed(),
        gain: cents(quantity.times(price).minus(cost)),
        ...(lot.value2018 && { value2018: shareOf(lot.value2018).toFixed() }),
      };
    };
    const taken = least(whole, wanted);
    if (taken.gt(0)) sold.push(piece(taken));
    if (taken.lt(whole)) kept.push(piece(whole.minus(taken)));
    left.set(lot.account, wanted.minus(taken));
  }
  return [sold, kept];
}

const turnsSoon = ({ daysToLongTerm }: HarvestLot): boolean => (daysToLongTerm ?? Infinity) <= SOON_DAYS;
const isLoss = ({ gain, disallowed }: Slice): boolean => gain.lt(disallowed);

/** How many units these lots are, and the day by which all of them are long-term. */
function turning(lots: HarvestLot[], saleDate: string): { units: string; date: string } {
  return {
    units: sum(lots.map(({ quantity }) => new Decimal(quantity))).toFixed(),
    date: addDays(saleDate, Math.max(...lots.map(({ daysToLongTerm }) => daysToLongTerm ?? 0))),
  };
}

/** What the same sale would save once its gains that are nearly long-term have become so. */
function waiting(
  position: Sellable,
  trial: TrialSale,
  year: YearSoFar,
  saleDate: string,
): NonNullable<Sale['tax']>['longTerm'] {
  const soon = new Set(
    trial.slices.flatMap((slice) => (turnsSoon(slice.lot) && !isLoss(slice) ? slice.lot : [])),
  );
  if (soon.size === 0) return null;
  const lots = position.lots.map((lot): HarvestLot => (soon.has(lot) ? { ...lot, term: 'long' } : lot));
  const later = year.trySelling({ ...position, lots }, trial.quantity);
  return {
    ...turning([...soon], saleDate),
    saving: cents(Decimal.max(0, later.taxSaved.minus(trial.taxSaved))),
  };
}

function lossNotes({ washSale, saleDate, lossNotes: more }: CostBasis, trial: TrialSale): string[] {
  if (!trial.slices.some(isLoss)) return [];
  const lots = trial.slices.map(({ lot }) => lot);
  const { applies, buyBackFrom } = washSale;
  return [
    ...washNotes(washSale, trial.disallowed, lots),
    ...(applies
      ? [`If it is sold on ${saleDate}, buying it again before ${buyBackFrom} would undo the loss for tax.`]
      : []),
    ...more,
  ];
}

/** India: the gain on such a lot is counted from its value of that day. */
function lacks2018Price({ profile, asset, saleDate }: CostBasis, sold: HarvestLot[]): boolean {
  const rule = profile && asset === 'share' && rulesFor(profile).grandfathering;
  if (!rule || saleDate < rule.soldFrom) return false;
  return sold.some(
    ({ acquired, value2018, gain }) =>
      acquired !== null && acquired <= rule.heldOn && !value2018 && Number(gain) > 0,
  );
}

interface SaleTerms {
  basis: CostBasis;
  /** In the asset's own currency. */
  price: number;
  unit: string;
  /** On the tax: what it assumes, or why there is none. */
  notes: string[];
}

/** The gain of these sales, and what they do to the year's tax, by the harvest's own arithmetic. */
export function taxOnSale(
  sales: AccountSale[],
  { basis, price: quoted, unit, notes }: SaleTerms,
): Pick<Sale, 'gain' | 'tax' | 'notes'> {
  const { asset, currency, washSale, saleDate, realised } = basis;
  const price = new Decimal(quoted).times(basis.unitWorth);
  const [sold, kept] = splitLots(basis.lots, sales, price);
  const profile = basis.profile ?? NO_TAX;
  const year = new YearSoFar(
    profile,
    taxYearOf(rulesFor(profile), saleDate),
    mapGains(realised, (amount) => new Decimal(amount)),
  );
  const quote = { price: price.toFixed(), date: null, source: 'the debate' };
  const position = { asset, quote, lots: [...sold, ...kept], washSale };
  const trial = year.trySelling(position, sum(sold.map(({ quantity }) => new Decimal(quantity))));

  const untaxed = sales.filter(({ account }) => account.untaxed);
  const untaxedGain = sumKnown(
    untaxed.map(({ account: { cost, units: held }, units }) =>
      cost === null ? null : units.times(price).minus(portion(new Decimal(cost), units, new Decimal(held))),
    ),
  );
  const taxedGain = sum(trial.slices.map(({ gain, disallowed }) => gain.minus(disallowed)));
  const gain =
    untaxedGain || sold.length > 0 ? { amount: cents(taxedGain.plus(untaxedGain ?? 0)), currency } : null;
  const onAccounts = [
    ...untaxed.flatMap(({ account }) =>
      account.untaxed ? `${account.name} ${UNTAXED[account.untaxed]}.` : [],
    ),
    ...(untaxedGain ? [] : ['The cost of what is not taxed is unknown, so its gain is left out.']),
  ];
  if (sold.length === 0) return { gain, tax: null, notes: onAccounts };

  const soonNote = (lots: HarvestLot[], which: string): string[] => {
    if (lots.length === 0) return [];
    const { units, date } = turning(lots, saleDate);
    return [`Of those ${which}, ${countOf(units, unit)} will be long-term by ${date}.`];
  };
  const lotsOf = (slices: Slice[]): HarvestLot[] => slices.map(({ lot }) => lot).filter(turnsSoon);
  const onLots = [
    ...soonNote(lotsOf(trial.slices.filter(isLoss)), 'sold at a loss'),
    ...soonNote(kept.filter(turnsSoon), 'kept'),
    ...onAccounts,
    ...lossNotes(basis, trial),
  ];
  const whyNoTax = !basis.profile ? notes : lacks2018Price(basis, sold) ? [NO_2018_PRICE] : null;
  if (whyNoTax) {
    const gaining = lotsOf(trial.slices.filter((slice) => !isLoss(slice)));
    return { gain, tax: null, notes: [...whyNoTax, ...soonNote(gaining, 'sold'), ...onLots] };
  }
  const tax = {
    amount: cents(trial.taxSaved.neg()),
    carriedForward: cents(trial.carriedForward),
    longTerm: waiting(position, trial, year, saleDate),
  };
  return { gain, tax, notes: [...onLots, ...notes] };
}
