import { currencyCode } from '../currencies';
import { RowProblem } from '../record/source';
import type { Line } from '../table/line';

/** From the currency column, or else from the signs on the amounts, which must agree. */
export function currencyOfRow<Field extends string>(
  line: Line<Field | 'currency'>,
  money: readonly Field[],
  usual: string | null = null,
): string | null {
  const stated = currencyCode(line.text('currency')) || (usual ?? '');
  const signs = money.flatMap((field) => line.currencyOf(field) ?? []);
  // A dollar sign fits any dollar.
  const codes = new Set([stated, ...signs.filter((sign) => sign !== 'USD' || !/D[TC]?$/.test(stated))]);
  codes.delete('');
  if (codes.size > 1)
    throw new RowProblem(`It mixes ${[...codes].join(' and ')}: give its amounts in one currency.`);
  return [...codes][0] ?? null;
}
