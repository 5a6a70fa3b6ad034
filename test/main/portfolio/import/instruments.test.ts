import { describe, expect, it } from 'vitest';
import { contractOf } from '../../../../src/main/portfolio/import/instruments';
import { contractName } from '../../../../src/shared/portfolio/ledger';

describe('an option’s contract', () => {
  it.each([
    ['OAK   260116P00017500', ''],
    ['OAK260116P00017500', ''],
    ['-OAK260116P17.5', ''],
    ['OAK 01/16/2026 17.50 P', ''],
    ['OAK 16JAN26 17.5 P', ''],
    ["OAK JAN 16 '26 $17.50 PUT", ''],
    ['OAK', 'PUT  OAK    01/16/26    17.500'],
    ['OAK', 'Option Expiration for OAK 1/16/2026 Put $17.50'],
    ['', 'PUT (OAK) OAK TREE CO JAN 16 26 $17.5 (100 SHS)'],
  ])('is read from %s %s', (symbol, name) => {
    expect(contractName(contractOf(symbol, name))).toBe('OAK 2026-01-16 17.5 put');
  });

  it('is not seen in a fund’s name, or with a date that is none', () => {
    expect(contractOf('QYLD', 'GLOBAL X NASDAQ 100 COVERED CALL ETF')).toBeNull();
    expect(contractOf('OAK 13/45/2026 17.50 P')).toBeNull();
  });
});
