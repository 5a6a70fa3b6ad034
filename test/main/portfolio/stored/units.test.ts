import { describe, expect, it } from 'vitest';
import { holdings, onMarket, portfolioUnder, steady, table, trades } from './support';

const LONDON = { name: 'Oak', currency: 'GBp', zone: 'Europe/London', hours: [8, 16.5] };
const TOKYO = { name: 'Kashi', currency: 'JPY', zone: 'Asia/Tokyo', hours: [9, 15.5] };
const price = (symbol: string, value: string) =>
  ({ kind: 'price', symbol, price: value, currency: null, date: '2026-12-10' }) as const;

describe('a price whose unit is in doubt', () => {
  it.each([
    ['pence', trades('a.csv', '2026-02-02,buy,OAK.L,1000,64.5'), '0.70', '55.00'],
    [
      'pence',
      trades('a.csv', '2026-02-02,buy,OAK.L,1000,64.5', '2026-03-02,buy,OAK.L,1000,0.655'),
      '0.70',
      '100.00',
    ],
    ['pence', trades('a.csv', '2026-02-02,buy,OAK.L,1000,£64.5'), '0.70', '55.00'],
    ['pence', holdings('a.csv', 'OAK.L,1000,64500,2026-02-02,68'), '0.70', '55.00'],
    ['pounds', trades('a.csv', '2026-02-02,buy,OAK.L,10,64.5'), '60', '-45.00'],
  ])('is no loss to harvest until the answer "%s"', async (given, file, latest, gain) => {
    const { portfolio, open, answer, planned } = portfolioUnder('uk');
    await portfolio.import([file]);
    portfolio.note(price('OAK.L', latest));
    expect((await portfolio.view()).positions).toMatchObject([{ cost: null, gain: null }]);
    expect([(await open()).length, await planned()]).toEqual([1, []]);
    await answer('unit', given);
    expect((await portfolio.view()).positions).toMatchObject([{ gain, keptOut: false }]);
  });

  it('is asked about for a bare London ticker, and for yen', async () => {
    for (const [tax, symbol, paid, latest] of [
      ['uk', 'OAK', '64.5', '0.7'],
      ['us', '7777.T', '2500', '19'],
      ['us', '7777', '2500', '19'],
    ]) {
      const { portfolio, open, planned } = portfolioUnder(tax);
      await portfolio.import([trades('a.csv', `2026-02-02,buy,${symbol},100,${paid}`)]);
      portfolio.note(price(symbol, latest));
      expect([await open(), await planned()]).toMatchObject([[{ kind: 'unit', symbol }], []]);
    }
  });

  it("is not asked about when today's price bears out pounds, or the file says pence", async () => {
    const { portfolio, open } = portfolioUnder('uk');
    await portfolio.import([
      table(
        'a.csv',
        'date,type,symbol,quantity,price,currency',
        '2026-02-02,buy,OAK.L,1000,0.9,',
        '2026-02-02,buy,ELM.L,10,90,GBX',
      ),
    ]);
    for (const symbol of ['OAK.L', 'ELM.L']) portfolio.note(price(symbol, '0.7'));
    expect(await open()).toEqual([]);
  });

  it('is asked about for a typed purchase in yen', async () => {
    const { portfolio, type, open, planned } = portfolioUnder('us');
    await type('buy', {
      account: 'Main',
      symbol: '7777.T',
      date: '2026-02-02',
      quantity: '100',
      amount: '250000',
    });
    portfolio.note(price('7777.T', '19'));
    expect([await open(), await planned()]).toMatchObject([[{ kind: 'unit', units: ['USD', 'JPY'] }], []]);
  });

  it('takes a typed purchase and a typed price in pence', async () => {
    const { portfolio, type, open } = portfolioUnder('uk');
    const bought = { account: 'Main', symbol: 'OAK.L', date: '2026-02-02', quantity: '1000' };
    await type('buy', { ...bought, amount: '64500', currency: 'GBp' });
    portfolio.note({ ...price('OAK.L', '70'), currency: 'GBX' });
    expect([(await portfolio.view()).positions, await open()]).toMatchObject([[{ gain: '55.00' }], []]);
  });

  it('asks about a typed price that is 100 times the cost', async () => {
    const { portfolio, answer, open } = portfolioUnder('uk');
    await portfolio.import([trades('a.csv', '2026-02-02,buy,OAK.L,1000,£0.645')]);
    portfolio.note(price('OAK.L', '70'));
    await answer('price-unit', 'pence');
    expect([(await portfolio.view()).positions, await open()]).toMatchObject([[{ gain: '55.00' }], []]);
  });

  it('does not divide a row again that is put in pounds after the answer "pence"', async () => {
    const { portfolio, answer } = portfolioUnder('uk');
    await portfolio.import([trades('a.csv', '2026-02-02,buy,OAK.L,1000,64.5')]);
    portfolio.note(price('OAK.L', '0.70'));
    await answer('unit', 'pence');
    const [{ id, kind, item }] = portfolio.rows({ symbol: '', page: 0 }).rows;
    portfolio.saveRow({ id, kind, item: { ...item, amount: '650' } });
    expect((await portfolio.view()).positions).toMatchObject([{ cost: '650.00' }]);
  });

  it("is settled by that day's close, which tells pence from a fall of 99%", async () => {
    const { portfolio, open } = await onMarket('uk', {
      stocks: { 'OAK.L': LONDON, 'ELM.L': LONDON },
      candles: {
        'OAK.L': steady((date) => (date < '2026-06' ? 65 : 70)),
        'ELM.L': steady((date) =>
          Math.max(
            60,
            Math.min(6000, 6000 * 0.97 ** ((Date.parse(date) - Date.parse('2026-03-01')) / 86_400_000)),
          ),
        ),
      },
    });
    await portfolio.import([trades('a.csv', '2026-02-02,buy,OAK.L,1000,64.5', '2026-02-02,buy,ELM.L,10,60')]);
    expect((await portfolio.view()).positions).toMatchObject([
      { symbol: 'OAK.L', gain: '55.00' },
      { symbol: 'ELM.L', gain: '-594.00' },
    ]);
    expect(await open()).toEqual([]);
  });

  it('is settled as yen, and converted', async () => {
    const { portfolio } = await onMarket('us', {
      stocks: { '7777.T': TOKYO, 'JPYUSD=X': { ...LONDON, currency: 'USD' } },
      candles: { '7777.T': steady((date) => (date < '2026-06' ? 2500 : 2800)), 'JPYUSD=X': steady(0.007) },
    });
    await portfolio.import([trades('a.csv', '2026-02-02,buy,7777.T,100,2490')]);
    expect((await portfolio.view()).positions).toMatchObject([{ cost: '1743.00', value: '1960.00' }]);
  });
});
