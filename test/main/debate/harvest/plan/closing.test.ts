import { afterEach, describe, expect, it, vi } from 'vitest';
import { profileFromFlag } from '../../../../../src/shared/portfolio/tax-profile';
import { harvestToEnd, onList, position } from '../../../../support/harvest';
import { testCore } from '../../../../support/test-core';
import { table } from '../../../portfolio/stored/support';

afterEach(() => void vi.unstubAllEnvs());

function requestUnder(tax: string, asset = 'share') {
  const term = tax === 'uk' ? 'any' : 'short';
  const gainsElsewhere = [2026, 2027].map((year) => ({ year, term, amount: '900000' }));
  return {
    profile: { ...profileFromFlag(tax), gainsElsewhere },
    file: table(
      'held.csv',
      'symbol,quantity,total cost,acquired,current price,asset type',
      `${asset === 'share' ? 'ALDER' : 'BTC'},100,10000,2026-06-01,40,${asset}`,
    ),
  };
}

describe("the market's clock", () => {
  it.each([
    ['us', 'UTC', '2026-12-31T20:59:00Z', '2026', '2026-12-31'],
    ['us', 'UTC', '2026-12-31T21:00:00Z', '2026', null],
    ['us', 'UTC', '2027-01-01T02:00:00Z', '2026', null],
    ['us', 'Asia/Tokyo', '2026-12-31T17:00:00Z', '2026', '2026-12-31'],
    ['us', 'America/Los_Angeles', '2026-12-31T22:00:00Z', '2026', null],
    ['us', 'America/Los_Angeles', '2027-01-01T06:00:00Z', '2026', null],
    ['us', 'UTC', '2027-01-01T12:00:00Z', '2027', '2027-01-04'],
    ['us', 'UTC', '2026-07-10T20:00:00Z', '2026', '2026-07-13'],
    ['us', 'UTC', '2026-11-27T18:30:00Z', '2026', '2026-11-30'],
    ['uk', 'UTC', '2027-04-05T15:29:00Z', '2026-27', '2027-04-05'],
    ['uk', 'UTC', '2027-04-05T15:30:00Z', '2026-27', null],
    ['in', 'UTC', '2027-03-31T09:59:00Z', '2026-27', '2027-03-31'],
    ['in', 'America/New_York', '2027-03-31T10:00:00Z', '2026-27', null],
    ['in', 'America/New_York', '2027-03-31T20:00:00Z', '2027-28', '2027-04-01'],
  ])('under %s rules, in %s at %s, plans for %s with a sale on %s', async (tax, zone, now, label, date) => {
    vi.stubEnv('TZ', zone);
    const { book, outcome } = await harvestToEnd(testCore({ now }), requestUnder(tax));
    const { plan } = outcome!.whatIf[2]!;
    expect(book.taxYear.label).toBe(label);
    expect(plan.orders.map((order) => order.date)).toEqual(date ? [date] : []);
    expect(Number(plan.taxSaved) > 0).toBe(date !== null);
    expect(Number(book.positions[0]!.alone.taxSaved) > 0).toBe(date !== null);
    expect(outcome!.conclusion.includes(`The market has closed for ${label}`)).toBe(date === null);
  });

  it("says which year is meant when the user's date is in another", async () => {
    vi.stubEnv('TZ', 'America/New_York');
    const { book } = await harvestToEnd(testCore({ now: '2027-03-31T20:00:00Z' }), requestUnder('in'));
    expect(book.assumptions[0]).toBe('It is 2027-04-01 in Mumbai, so "this year" is the tax year 2027-28.');
  });

  it.each([
    ['UTC', '2026-12-31T23:00:00Z'],
    ['America/Los_Angeles', '2027-01-01T06:00:00Z'],
  ])('lets coins be sold after the close, in %s at %s', async (zone, now) => {
    vi.stubEnv('TZ', zone);
    const { outcome } = await harvestToEnd(testCore({ now }), requestUnder('us', 'crypto'));
    expect(outcome!.whatIf[2]!.plan.orders).toMatchObject([{ symbol: 'BTC', date: '2026-12-31' }]);
  });
});

describe('a stored plan', () => {
  it('says so once its day, and then its year, is over', async () => {
    let now = Date.parse('2026-12-10T15:00:00Z');
    const core = testCore({ now: () => now });
    const { id } = await harvestToEnd(core, onList([position('ALDER', 100, 100, 40)], 'us'));
    const report = () => core.exports.session(id, 'md', true).text;
    expect(core.harvestRecords.status(id)).toMatchObject({ state: 'open', notice: null });
    expect(report()).toMatch(/Sell 1 of 1 position, saving.*Name each lot to your broker/s);

    now = Date.parse('2026-12-10T21:00:00Z');
    expect(core.harvestRecords.status(id).notice).toContain('was for sales on 2026-12-10');
    now = Date.parse('2026-12-31T21:00:00Z');
    expect(report()).toMatch(/Out of date.*saves no tax in 2026/s);
    expect(report()).not.toContain('Tax saved this year');
    expect(core.harvestRecords.export(id, 'orders').text).toContain('saves no tax in 2026');
  });
});
