import { describe, expect, it } from 'vitest';
import { applyConstitution } from '../../../src/main/debate/constitution/constitution';
import { termsSchema } from '../../../src/shared/debate/events';
import { describeStep } from '../../../src/shared/debate/verdict-wording';
import { profileFromFlag } from '../../../src/shared/portfolio/tax-profile';
import { generatedCandles, toCsv } from '../../support/generated-candles';
import { asFile, testCore } from '../../support/test-core';
import { NOW, onMarket, steady, table } from '../portfolio/stored/support';

/** They close at 100 on Thursday 3 September 2026, so a sale is made on the 4th. */
function prices(currency: string) {
  const candles = generatedCandles({ count: 120, start: '2026-03-20', weekdaysOnly: true });
  const scale = 100 / candles.at(-1).close;
  const scaled = candles.map((bar) => ({
    ...bar,
    ...Object.fromEntries(
      ['open', 'high', 'low', 'close'].map((name) => [name, +(bar[name] * scale).toFixed(2)]),
    ),
  }));
  return { ...asFile('prices.csv', toCsv(scaled)), currency };
}

const US = { ...profileFromFlag('us'), filingStatus: 'single', taxableIncome: '120000', magi: '135000' };
const ledger = (rows: string[]) =>
  table('trades.csv', 'date,type,symbol,quantity,price,account,currency', ...rows);

function sell({ dossier, terms }, size = 20) {
  // Only what the log keeps may be used.
  const logged = termsSchema.parse(JSON.parse(JSON.stringify(terms)));
  return applyConstitution({ action: 'SELL', size, winningPoints: [] }, dossier, logged);
}

/** A row is a date, a type, a quantity, a price and perhaps an account. */
async function prepared(
  taxProfile,
  rows: string[],
  { currency = 'USD', symbol = 'ACME', quoted = currency }: any = {},
) {
  const core = testCore({ now: NOW });
  core.settings.update({ taxProfile, account: { capital: '100000', currency, allowShorts: false } });
  const lines = rows.map((row) => {
    const [date, type, quantity, price, account = 'Brokerage'] = row.split(',');
    return [date, type, symbol, quantity, price, account, currency].join();
  });
  await core.portfolio.import([ledger(lines)]);
  const { sessions } = await core.debates.prepare({ symbol, file: prices(quoted), format: 'bull-bear' });
  return { core, ...sessions[0] };
}
const saleOf = async (...given: Parameters<typeof prepared>) => sell(await prepared(...given)).sale;

describe('in the US', () => {
  const LOTS = ['2024-01-10,buy,30,40', '2025-10-01,buy,70,60'];

  it('sells the oldest lots, and says what waiting for the long term saves', async () => {
    // 30 x 60 at 15%, and 20 x 40 at 24%, which would be 15% from 2 October.
    expect(describeStep(sell(await prepared(US, LOTS))).lines.slice(2, 4)).toEqual([
      "The sale makes a gain of 2,600.00 USD, and adds about 462.00 USD to this year's tax.",
      'Of those sold, 20 shares will be long-term by 2026-10-02. Waiting until then would save about 72.00 USD of tax, if the price held.',
    ]);
  });

  it('sells the dearest lots where the profile says so', async () => {
    expect(await saleOf({ ...US, lotMethod: 'highest-cost' }, LOTS)).toMatchObject({
      gain: { amount: '2000.00' },
      tax: { amount: '480.00', longTerm: { units: '50', saving: '180.00' } },
    });
  });

  it('gives no amount or gain from a file that is adjusted for a split which the lots lack', async () => {
    const { sale, held } = sell(await prepared(US, ['2026-09-01,buy,100,1000']));
    expect(sale).toMatchObject({ units: '50', amount: null, gain: null, tax: null });
    expect(sale.notes).toEqual([
      expect.stringMatching(/you paid 1,000\.00 on 2026-09-01.*adjusted for a split/),
    ]);
    expect(held).toMatchObject({ units: '100', value: null });
  });

  it('knows no trade after the as-of time', async () => {
    const later = [...LOTS, '2026-09-10,buy,500,120', '2026-10-10,sell,300,20'];
    expect(await saleOf(US, later)).toMatchObject({
      units: '50',
      gain: { amount: '2600.00' },
      tax: { amount: '462.00' },
    });
  });

  it('gives the gain and the long-term date for a year that has no rates', async () => {
    const { core } = await prepared(US, ['2024-05-01,buy,100,60']);
    const candles = generatedCandles({ count: 120, start: '2024-11-01', weekdaysOnly: true });
    const file = { ...asFile('old.csv', toCsv(candles)), currency: 'USD' };
    const { sessions } = await core.debates.prepare({ symbol: 'ACME', file, format: 'bull-bear' });
    const { gain, tax, notes } = sell(sessions[0]).sale;
    expect(Number(gain.amount)).toBeCloseTo(50 * (candles.at(-1).close - 60), 1);
    expect([tax, ...notes]).toEqual([
      null,
      'Rostrum has no tax rates for 2025. Use a flat rate instead.',
      'Of those sold, 50 shares will be long-term by 2025-05-02.',
      'Of those kept, 50 shares will be long-term by 2025-05-02.',
    ]);
  });

  it('takes the tax rules of the request in place of those in Settings', async () => {
    const { core } = await prepared(US, LOTS);
    const request = { symbol: 'ACME', file: prices('USD'), taxProfile: profileFromFlag('flat:10') };
    expect(sell((await core.debates.prepare(request)).sessions[0]).sale.tax.amount).toBe('260.00');
  });

  it('shares the sale among the accounts, and taxes no sheltered one', async () => {
    const sale = await saleOf(US, ['2024-01-10,buy,60,40', '2024-01-10,buy,40,50,Roth IRA']);
    expect(sale).toMatchObject({ units: '50', gain: { amount: '2800.00' }, tax: { amount: '270.00' } });
    expect(sale.notes.slice(0, 2)).toEqual([
      'Sell 30 shares in Brokerage and 20 shares in Roth IRA.',
      'Roth IRA is sheltered, so no tax is due on what it sells.',
    ]);
  });

  it('gives what a loss saves, less what a recent purchase washes', async () => {
    // 50 x 50 is lost, and the 10 new shares wash a fifth of it. The rest is set against income at 24%.
    const sale = await saleOf(US, ['2024-01-10,buy,90,150', '2026-08-25,buy,10,101']);
    expect(sale).toMatchObject({ gain: { amount: '-2500.00' }, tax: { amount: '-480.00' } });
    expect(sale.notes.join(' ')).toMatch(
      /disallow 500 of the loss.* from 2026-09-25 .*again before 2026-10-05/,
    );
  });

  it('works the tax out again at the price of a what-if', async () => {
    const { core, dossier } = await prepared(US, LOTS);
    const id = core.debates.start(
      await core.debates.prepare({ symbol: dossier.symbol, file: prices('USD'), format: 'bull-bear' }),
    );
    await Array.fromAsync(core.running.watch(id));
    const { whatIfs } = core.followUps;
    const rerun = whatIfs.start(await whatIfs.prepare({ id, move: -10 }));
    await Array.fromAsync(core.running.watch(rerun));
    expect(sell(core.sessions.read(rerun)).sale).toMatchObject({
      units: '50',
      amount: '4500.00',
      gain: { amount: '2100.00' },
      tax: { amount: '369.00' },
    });
  });
});

it('taxes a flat rate on the whole gain', async () => {
  expect(await saleOf(profileFromFlag('flat:30'), ['2026-01-12,buy,100,60'])).toMatchObject({
    gain: { amount: '2000.00', currency: 'USD' },
    tax: { amount: '600.00', longTerm: null },
  });
});

it("sells from the UK's pool at its average cost, with a price in pence", async () => {
  // 50,000 x (1.00 - 0.50) less the exemption of 3,000, at 24%.
  const profile = { ...profileFromFlag('uk'), taxableIncome: '80000' };
  const rows = ['2024-01-10,buy,50000,0.40', '2025-10-01,buy,50000,0.60'];
  expect(await saleOf(profile, rows, { currency: 'GBP', quoted: 'GBp', symbol: 'ACME.L' })).toMatchObject({
    amount: '50000.00',
    gain: { amount: '25000.00', currency: 'GBP' },
    tax: { amount: '5280.00' },
  });
});

describe('in India', () => {
  const profile = { ...profileFromFlag('in'), taxableIncome: '2000000' };
  const listed = { currency: 'INR', symbol: 'ACME.NS' };

  it('taxes a short-term gain, which the exemption would cover once it is long-term', async () => {
    // 20%, and a cess of 4% on that.
    expect(await saleOf(profile, ['2025-10-01,buy,1000,60'], listed)).toMatchObject({
      gain: { amount: '20000.00' },
      tax: { amount: '4160.00', longTerm: { units: '500', saving: '4160.00' } },
    });
  });

  it('gives no tax on a lot that lacks its price of 2018', async () => {
    const { tax, notes } = await saleOf(profile, ['2016-01-11,buy,1000,60'], listed);
    expect([tax, notes]).toEqual([null, [expect.stringContaining('31 January 2018')]]);
  });
});

it('gives the gain and no tax without tax rules', async () => {
  expect(await saleOf(null, ['2026-01-12,buy,100,60'])).toMatchObject({
    gain: { amount: '2000.00' },
    tax: null,
    notes: ['Choose your tax rules in Settings to get the tax.'],
  });
});

it('gives neither for more lots than a session keeps', async () => {
  const rows = Array.from({ length: 2001 }, (_, index) => `2025-01-10,buy,2,${10 + index / 100}`);
  expect(await saleOf(US, rows)).toMatchObject({
    units: '2001',
    gain: null,
    tax: null,
    notes: [expect.stringContaining('more than 1,000 lots')],
  });
});

it('converts the price at the rate of the as-of time, and at no later one', async () => {
  const rate = steady((date) => (date <= '2026-09-03' ? 0.8 : 2));
  const { core, portfolio } = await onMarket('flat:30', {
    stocks: { 'USDEUR=X': { name: 'USD/EUR', currency: 'EUR', zone: 'Europe/London', hours: [8, 16.5] } },
    candles: { 'USDEUR=X': rate },
  });
  core.settings.update({ account: { capital: '100000', currency: 'EUR', allowShorts: false } });
  await portfolio.import([ledger(['2026-01-12,buy,ACME,100,60,Brokerage,USD'])]);
  const { sessions } = await core.debates.prepare({
    symbol: 'ACME',
    file: prices('USD'),
    format: 'bull-bear',
  });
  expect(sell(sessions[0])).toMatchObject({
    held: { value: '8000.00', currency: 'EUR' },
    sale: { amount: '4000.00', gain: { amount: '2000.00', currency: 'USD' } },
  });
});

it('never mixes the sample with the portfolio', async () => {
  const { core } = await prepared(US, ['2015-01-12,buy,100,60'], { symbol: 'AAPL' });
  const { sessions } = await core.debates.prepare({ symbol: 'AAPL', sample: true });
  expect(sessions[0].terms.holding).toBeUndefined();
});

it('does not tell the owner of a holding that has no value to buy the whole size', async () => {
  const { dossier, terms } = await prepared(US, ['2024-01-10,buy,300,40'], { quoted: 'EUR' });
  const verdict = applyConstitution({ action: 'BUY', size: 20, winningPoints: [] }, dossier, terms);
  const { title, lines } = describeStep(verdict);
  expect(verdict.held).toMatchObject({ units: '300', value: null });
  expect(title).toMatch(/^Add, if you hold less than [\d,.]+ USD, [\d.]+% of your capital$/);
  expect(lines[0]).toBe('You hold 300 shares.');
});
