import { describe, expect, it } from 'vitest';
import { portfolioUnder, table, trades } from './support';

const file = trades('trades.csv', '2026-06-01,buy,XYZ,10,100', '2026-07-01,sell,GONE,1,5');
const TAXABLE = /read as your taxable account "Main".*--account/;

describe('a file that names no account', () => {
  it('is said to be read as taxable, until it is named', async () => {
    const { portfolio } = portfolioUnder('us');
    const named = table(
      'named.csv',
      'date,type,symbol,quantity,price,account',
      '2026-06-01,buy,XYZ,1,1,Mine',
    );
    const reads = await portfolio.preview([file, { ...file, account: 'Roth IRA' }, named]);
    expect(reads.map(({ warnings }) => TAXABLE.test(warnings.join(' ')))).toEqual([true, false, false]);
  });

  it('brings that, and its own warnings, to a harvest that skips the preview', async () => {
    const { portfolio, profile } = portfolioUnder('us');
    const { book } = await portfolio.harvestBook({ profile, file });
    expect(book.assumptions.join(' ')).toMatch(TAXABLE);
    expect(book.warnings.join(' ')).toContain('takes out more GONE');
  });
});
