import { Decimal } from '../../../shared/decimal';

/** Amounts and units keep eight decimals. Rounding down means that a purchase never costs more than was allowed. */
export function settled(amount: Decimal): Decimal {
  return amount.toDecimalPlaces(8, Decimal.ROUND_DOWN);
}
