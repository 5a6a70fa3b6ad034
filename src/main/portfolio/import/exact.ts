import { ZERO, type Decimal } from '../../../shared/decimal';

const MAX_PLACES = 30;

/** As the ledger stores it. */
export function plain(value: Decimal): string {
  return (value.decimalPlaces() > MAX_PLACES ? value.toDecimalPlaces(MAX_PLACES) : value).toFixed();
}

export function plainOrNull(value: Decimal | null | undefined): string | null {
  return value ? plain(value) : null;
}

/** The total size of the values that are there, whatever their signs. */
export function sumOfSizes(values: readonly (Decimal | null)[]): Decimal {
  return values.reduce<Decimal>((sum, value) => (value ? sum.plus(value.abs()) : sum), ZERO);
}
