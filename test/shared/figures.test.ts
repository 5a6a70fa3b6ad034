import { expect, it } from 'vitest';
import { formatCost, formatDecimal, formatPercent, formatPrice, signed } from '../../src/shared/figures';

it("keeps a price's significant digits", () => {
  expect([87_952.01, 188.589, 1.08342, 0.000000166].map(formatPrice)).toEqual([
    '87,952',
    '188.59',
    '1.0834',
    '0.000000166',
  ]);
});

it('does not round a small percentage or cost away, nor show an unknown cost as nothing', () => {
  expect([26.84, -0.0123, 0].map((points) => signed(formatPercent(points)))).toEqual([
    '+26.8%',
    '-0.012%',
    '0.0%',
  ]);
  expect([0.00042, 1.5, null].map(formatCost)).toEqual(['$0.00042', '$1.50', 'cost unknown']);
});

it('groups a decimal without losing a digit', () => {
  expect(formatDecimal('123456789012345678.12345')).toBe('123,456,789,012,345,678.12345');
});
