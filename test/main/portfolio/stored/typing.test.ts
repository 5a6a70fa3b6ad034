import { describe, expect, it } from 'vitest';
import { formOf, itemOf } from '../../../../src/shared/portfolio/row-form';
import { profileFromFlag, withSavedFigures } from '../../../../src/shared/portfolio/tax-profile';
import { portfolioUnder, table } from './support';

const BUY = {
  type: 'buy',
  date: '2026-03-02',
  symbol: 'oak',
  account: 'Main',
  asset: 'share',
  quantity: '10',
  amount: '100',
} as const;

function typing() {
  const made = portfolioUnder('us');
  const save = (form: object, more = {}) =>
    made.portfolio.saveRow({ id: null, ...itemOf({ ...BUY, ...form }), ...more });
  return { ...made, save };
}

describe('a typed trade', () => {
  it("takes thousands marks, and the profile's currency", () => {
    const { save } = typing();
    expect(save({ quantity: '1,00,000', amount: '1,000.00', account: '1,5' }).item).toMatchObject({
      quantity: '100000',
      amount: '1000.00',
      account: '1,5',
      currency: 'USD',
    });
    expect(save({ currency: 'eur' }).item.currency).toBe('EUR');
  });

  it.each([
    [{ amount: '10,50' }, 'Total, with fees: "10,50" is unclear'],
    [{ amount: '1.000,00' }, 'is unclear'],
    [{ quantity: '0,500' }, 'is unclear'],
    [{ date: '0226-03-02' }, '0226-03-02 is too long ago'],
    [{ type: 'transfer-in', acquired: '0226-03-02' }, 'too long ago'],
    [{ type: 'sell', lotDate: '2026-03-03' }, 'after the trade of 2026-03-02'],
    [{ fee: '100.01' }, 'The fees of 100.01 are more than the total of 100'],
    [{ type: 'sell', fee: '200' }, 'more than the total'],
  ])('is refused with %j, and nothing is stored', (form, message) => {
    const { save, portfolio } = typing();
    expect(() => save(form, { describes: { kind: 'taxable', owner: 'self' } })).toThrow(message);
    expect([portfolio.rows({ symbol: '', page: 0 }).total, portfolio.notes()]).toEqual([0, []]);
  });

  it("leaves a broker's sale that netted less than its fee open to edits", async () => {
    const { portfolio } = typing();
    await portfolio.import([
      table('t.csv', 'date,type,symbol,quantity,price,fee', '2026-03-02,sell,OAK,100,0.06,4.95'),
    ]);
    const { id, item } = portfolio.row(1);
    const edited = portfolio.saveRow({ id, ...itemOf({ ...formOf(item), lotDate: '2025-01-06' }, item) });
    expect(edited.item).toMatchObject({ amount: '1.05', lotDate: '2025-01-06' });
  });

  it('goes into the account that is meant, and a new one has the kind that was confirmed', async () => {
    const { save, portfolio } = typing();
    save({});
    expect(save({ account: 'main' }).item.account).toBe('Main');
    save({ account: 'Nest egg' }, { describes: { kind: 'sheltered', owner: 'self' } });
    expect((await portfolio.view()).accounts).toMatchObject([
      { name: 'Main' },
      { name: 'Nest egg', kind: 'sheltered' },
    ]);
  });
});

describe('changing the tax country', () => {
  it("keeps each country's profile", () => {
    const { settings } = typing().core;
    const [us, uk] = ['us', 'uk'].map((tax, index) => ({
      ...profileFromFlag(tax),
      taxableIncome: `${index + 1}000`,
    }));
    for (const taxProfile of [us!, uk!, profileFromFlag('in')]) settings.update({ taxProfile });
    settings.update({ noticeSeen: true });
    expect(['us', 'uk'].map((tax) => withSavedFigures(profileFromFlag(tax), settings.get()))).toEqual([
      us,
      uk,
    ]);
    expect(settings.update({ taxProfile: us! }).otherTaxProfiles.map(({ country }) => country)).toEqual([
      'in',
      'uk',
    ]);
  });
});
