import { ZERO, type Decimal } from '../../../../shared/decimal';
import type { HarvestLot } from '../../../../shared/portfolio/harvest-book';
import type { TaxProfile } from '../../../../shared/portfolio/tax-profile';
import { rulesFor } from '../../../portfolio/tax/countries';
import { addGains, totalCarried } from '../../../portfolio/tax/realised';
import type { Gains, Rules, YearRules, YearTax } from '../../../portfolio/tax/rules';
import { type SaleFigures, saleFiguresOf, type Sellable } from './sale-figures';

/** The difference that a sale makes to the year. */
interface TaxEffect {
  taxSaved: Decimal;
  carriedForward: Decimal;
}

export type TrialSale = SaleFigures & TaxEffect;

function effectOf(before: YearTax, after: YearTax): TaxEffect {
  return {
    taxSaved: before.tax.minus(after.tax),
    carriedForward: totalCarried(after).minus(totalCarried(before)),
  };
}

/** The quantity sold by the end of each lot. */
export function lotEnds(lots: HarvestLot[]): Decimal[] {
  let total = ZERO;
  return lots.map((lot) => (total = total.plus(lot.quantity)));
}

/** A tax year as it stands, against which sales are tried. */
export class YearSoFar {
  readonly rules: Rules;
  readonly year: YearRules;
  tax: YearTax;

  constructor(
    private readonly profile: TaxProfile,
    year: number,
    private gains: Gains,
  ) {
    this.rules = rulesFor(profile);
    this.year = this.rules.year(year);
    this.tax = this.year.taxOn(gains);
  }

  trySelling(position: Sellable, quantity: Decimal): TrialSale {
    const figures = saleFiguresOf(position, quantity, this.rules, this.profile);
    const after = this.year.taxOn(addGains(this.gains, figures.gains));
    return { ...figures, ...effectOf(this.tax, after) };
  }

  commit(gains: Gains): TaxEffect {
    const before = this.tax;
    this.gains = addGains(this.gains, gains);
    this.tax = this.year.taxOn(this.gains);
    return effectOf(before, this.tax);
  }
}
