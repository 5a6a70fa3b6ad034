import { describe, expect, it } from 'vitest';
import { portfolioUnder, table } from './support';

const file = table(
  'trades.csv',
  'date,type,symbol,quantity,price,currency',
  '2025-06-02,buy,HOME,10,1000,INR',
  '2025-06-02,buy,AWAY,10,100,USD',
  '2026-08-03,sell,AWAY,5,200,USD',
);

describe('foreign shares under Indian rules', () => {
  it('stay out of the plan and of the year’s gains, with the reason', async () => {
    const { portfolio, profile } = portfolioUnder('in');
    for (const date of ['2025-06-02', '2026-08-03'])
      portfolio.note({ kind: 'rate', from: 'USD', to: 'INR', date, rate: '90' });
    for (const symbol of ['HOME', 'AWAY'])
      portfolio.note({ kind: 'price', symbol, price: '500', currency: 'INR', date: '2026-12-10' });
    const { book } = await portfolio.harvestBook({ profile, file });
    expect(book.positions.map(({ symbol }) => symbol)).toEqual(['HOME']);
    expect(book.notDebated).toEqual([{ symbol: 'AWAY', why: expect.stringContaining('outside India') }]);
    expect(book.realised.long).toBe('0.00');
    expect(book.warnings.join(' ')).toContain('foreign shares (AWAY) are not counted');
  });
});
