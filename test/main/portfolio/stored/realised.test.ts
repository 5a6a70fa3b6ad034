import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { purchaseWarning } from '../../../../src/shared/portfolio/do-not-buy';
import { itemOf } from '../../../../src/shared/portfolio/row-form';
import { describeOpen } from '../../../../src/shared/portfolio/views';
import { portfolioUnder, table } from './support';

async function holding(tax: string, ...rows: string[]) {
  const made = portfolioUnder(tax);
  await made.portfolio.import([
    table('t.csv', 'date,type,symbol,quantity,price,fee,account,owner,2018 value', ...rows),
  ]);
  const form = async (year?: number) =>
    parse((await made.portfolio.realisedCsv({ year })).text, { bom: true }).map((row) => row.join('|'));
  return { ...made, form };
}

const US = [
  '2024-01-05,buy,OAK,10,100,,=Main,self,',
  '2025-05-05,sell,OAK,2,110,,=Main,self,',
  '2026-02-02,buy,OAK,10,200,,=Main,self,',
  '2026-06-01,sell,OAK,18,150,,=Main,self,',
  '2026-06-15,buy,OAK,4,140,,=Main,self,',
  '2026-07-01,sell,ELM,5,10,,=Main,self,',
  '2026-01-05,buy,ASH,1,100,,Hers,spouse,',
  '2026-08-03,sell,ASH,1,170,,Hers,spouse,',
];

describe('realised gains', () => {
  it("are totalled by year, with unknown gains and a spouse's return apart", async () => {
    const { portfolio, profile } = await holding('us', ...US);
    const { years, chosen } = await portfolio.realised();
    expect(years).toMatchObject([
      {
        label: '2026',
        short: '-300.00',
        long: '400.00',
        gain: '100.00',
        disallowed: '200.00',
        unknown: 1,
        spouseSales: 1,
        toMend: ['ELM'],
      },
      { label: '2025', short: '0.00', long: '20.00', unknown: 0 },
    ]);
    expect(chosen!.sales).toMatchObject([
      { symbol: 'OAK', term: 'mixed' },
      { symbol: 'ELM', gain: null },
    ]);
    const joint = await portfolio.realised({ profile: { ...profile, filingStatus: 'joint' } as never });
    expect(joint.chosen).toMatchObject({ short: '-230.00', spouseSales: 0 });
    expect(await portfolio.view()).not.toHaveProperty('realised');
  });

  it('are unknown, and not zero, in a year with no known sale', async () => {
    const { portfolio } = await holding('us', '2026-07-01,sell,ELM,5,10,,Main,self,');
    expect((await portfolio.realised()).years).toMatchObject([
      { gain: null, short: null, long: null, disallowed: null, unknown: 1 },
    ]);
  });

  it('fill Form 8949 lot by lot, and run no formula', async () => {
    const { form } = await holding('us', ...US);
    expect((await form()).slice(1)).toEqual([
      "I|10 sh. OAK|02/02/2026|06/01/2026|1500.00|2000.00|W|200.00|-300.00|'=Main|security|",
      "II|8 sh. OAK|01/05/2024|06/01/2026|1200.00|800.00|||400.00|'=Main|security|",
      "Unknown|5 sh. ELM||07/01/2026|50.00|||||'=Main|security|the gain is unknown; has something to mend in Rostrum",
    ]);
    expect(await form(2025)).toHaveLength(2);
    await expect(form(2020)).rejects.toThrow('Nothing was sold');
  });

  it('list closed options, mark section 1256 contracts for Form 6781, and name what is still open', async () => {
    const { portfolio, form } = await holding('us', US[0]!);
    const option = {
      type: 'option',
      account: 'A',
      asset: 'share',
      right: 'put',
      strike: '50',
      expiry: '2026-12-18',
      quantity: '1',
    } as const;
    for (const [symbol, date, action, amount] of [
      ['SPX', '2026-03-02', 'buy-to-open', '100'],
      ['SPX', '2026-04-01', 'sell-to-close', '1,100'],
      ['ELM', '2026-03-02', 'sell-to-open', '300'],
      ['ELM', '2026-04-01', 'buy-to-close', '100'],
      ['ASH', '2026-04-01', 'sell-to-open', '80'],
    ])
      portfolio.saveRow({ id: null, ...itemOf({ ...option, symbol, date, action, amount }) });
    expect((await portfolio.realised()).years).toMatchObject([{ short: '600.00', long: '600.00' }]);
    expect((await form()).slice(1)).toEqual([
      expect.stringMatching(/^Form 6781\|1 SPX 2026-12-18 50 put\|.*\|1000.00\|.*section 1256 contract$/),
      expect.stringMatching(/^I\|1 ELM 2026-12-18 50 put\|.*\|300.00\|100.00\|\|\|200.00\|.*written option$/),
    ]);
    expect(describeOpen((await portfolio.view()).open)).toContain('1 ASH 2026-12-18 50 put written in A');
  });

  it('fill the UK computation rule by rule, with the fee among the costs', async () => {
    const { form } = await holding(
      'uk',
      '2025-01-06,buy,OAK,100,10,,A,self,',
      '2026-04-05,sell,OAK,10,12,,A,self,',
      '2026-06-01,sell,OAK,40,8,10,A,self,',
      '2026-06-10,buy,OAK,10,7,,B,self,',
    );
    expect((await form()).slice(1)).toEqual([
      'Listed shares and securities|2026-06-01|OAK|10|30 days|80.00|72.50|2.50|7.50|',
      'Listed shares and securities|2026-06-01|OAK|30|section 104 pool|240.00|307.50|7.50|-67.50|',
    ]);
    expect((await form(2025))[1]).toContain('2026-04-05');
  });

  it("fill India's schedules, with the value of 2018, and keep coins and intraday trades apart", async () => {
    const { form, portfolio } = await holding(
      'in',
      '2016-01-05,buy,OAK,10,100,,A,self,150',
      '2026-05-04,buy,OAK,5,210,,A,self,',
      '2026-06-01,sell,OAK,15,200,30,A,self,',
      '2026-07-01,buy,ELM,5,10,,A,self,',
      '2026-07-01,sell,ELM,5,12,,A,self,',
      '2026-07-01,buy,BTC,2,100,,A,self,',
      '2026-07-02,sell,BTC,1,130,1,A,self,',
      '2026-07-03,sell,BTC,1,50,,A,self,',
    );
    expect((await form()).slice(1, 3)).toEqual([
      '112A||OAK|2016-01-05|2026-06-01|10|200|2000.00|1500.00|1000.00|150|1500.00|20.00||480.00|A|',
      'CG (111A)||OAK|2026-05-04|2026-06-01|5|200|1000.00|1050.00|1050.00|||10.00||-60.00|A|',
    ]);
    expect((await portfolio.realised()).years).toMatchObject([
      { label: '2026-27', gain: '420.00', crypto: '30.00', intraday: '10.00' },
    ]);
  });
});

describe('what not to buy', () => {
  const SOLD = [
    ...['OAK', 'ELM', 'ASH', 'FIR', 'BTC'].map((symbol) => `2026-01-05,buy,${symbol},10,100,,A,self,`),
    '2026-11-09,sell,FIR,10,50,,A,self,',
    '2026-11-10,sell,OAK,10,50,,A,self,',
    '2026-11-20,buy,OAK,4,50,,A,self,',
    '2026-12-01,sell,ELM,10,50,,A,self,',
    '2026-12-02,buy,ELM,10,50,,A,self,',
    '2026-12-01,sell,ASH,10,150,,A,self,',
  ];
  const buying = (symbol: string, quantity: string, date = '2026-12-10') =>
    ({ type: 'buy', symbol, quantity, date }) as never;
  const [OWN, SHELTERED] = [
    { kind: 'taxable', owner: 'self' },
    { kind: 'sheltered', owner: 'self' },
  ] as const;

  it.each([
    ['BRKB', 'BRK.B'],
    ['BRK.B', 'BRKB'],
    ['BRK/B', 'BRK-B'],
  ])('knows a sale of %s when %s is bought', async (sold, bought) => {
    const { portfolio } = await holding(
      'us',
      `2026-01-05,buy,${sold},10,100,,A,self,`,
      `2026-12-01,sell,${sold},10,50,,A,self,`,
    );
    const view = await portfolio.view();
    expect(purchaseWarning(buying(bought, '2'), OWN, view)).toContain('up to 100.00');
    expect(purchaseWarning(buying('BRK.A', '2'), OWN, view)).toBeNull();
  });

  it.each(['us', 'uk'])('is what still has a loss open to a purchase, under %s rules', async (tax) => {
    const { portfolio } = await holding(tax, ...SOLD);
    const view = await portfolio.view();
    expect(view.doNotBuy).toMatchObject([{ symbol: 'OAK', to: '2026-12-10', quantity: '6', loss: '300.00' }]);
    expect(purchaseWarning(buying('OAK', '2'), OWN, view)).toContain('up to 100.00');
    expect(purchaseWarning(buying('OAK', '20'), OWN, view)).toContain('up to 300.00');
    expect(purchaseWarning(buying('ASH', '2'), OWN, view)).toBeNull();
    expect(purchaseWarning(buying('OAK', '2'), SHELTERED, view) ?? 'none').toContain(
      tax === 'us' ? 'for good' : 'none',
    );

    const before = await portfolio.view({ buyingOn: '2026-11-02' });
    expect(before.doNotBuy.map(({ symbol }) => symbol)).toEqual(tax === 'us' ? ['FIR', 'OAK'] : []);
  });

  it('is nothing in India, and no coin in the US', async () => {
    expect((await (await holding('in', ...SOLD)).portfolio.view()).doNotBuy).toEqual([]);
    const { portfolio } = await holding('us', SOLD[4]!, '2026-12-01,sell,BTC,10,50,,A,self,');
    expect((await portfolio.view()).doNotBuy).toEqual([]);
  });
});
