import { expect, it } from 'vitest';
import { heldValue } from '../../../../src/main/features/portfolio/held-value';
import { asFile, testCore } from '../../../support/test-core';

it('does not round a holding away when the capital is kept in a coin', async () => {
  const { portfolio, markets } = testCore({ now: '2024-06-04T10:00Z' });
  const trades = 'date,type,symbol,quantity,price\n2024-01-02,buy,ETH/USD,0.08,2400\n';
  await portfolio.import([asFile('trades.csv', trades)]);
  const instrument = { symbol: 'ETH/BTC', name: null, assetClass: 'crypto', currency: 'BTC' } as const;
  const debated = {
    instrument,
    close: 0.05,
    asOfMs: Date.parse('2024-06-03'),
    capital: '0.1',
    currency: 'BTC',
  };
  expect(await heldValue(debated, portfolio, markets)).toMatchObject({ value: '0.00400000' });
});
