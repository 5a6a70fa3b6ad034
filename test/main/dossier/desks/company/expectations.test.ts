import { describe, expect, it } from 'vitest';
import { loadStatements } from '../../../../../src/main/sources/company/sec/statements';
import { companyRecordings } from '../../../../support/company-recordings';
import { hasTestData } from '../../../../support/test-data';
import { seatOn } from './seat';

const near = (values: Record<string, number>) =>
  Object.fromEntries(Object.entries(values).map(([id, value]) => [id, expect.closeTo(value, 2)]));
const idsOf = (values: object, start: string) => Object.keys(values).filter((id) => id.startsWith(start));

describe("the Analyst's quarters, estimates and ratings", () => {
  it('are quoted with no weight, in sentences that the figure check bears out', async () => {
    const { values, points, doubted, exhibits } = await (await seatOn('analyst')).ask();
    expect(values).toMatchObject(
      near({
        // Ten billion, grown by 20% a year for eleven months.
        'quarter.1.revenue': 11_819_056_503,
        'quarter.1.gross_margin': 60,
        'quarter.5.operating_margin': 30,
        'quarter.1.eps': 2.95,
        'debt.interest_cover': 15,
        'surprise.1': 4,
        'revision.30d': 2,
        'ratings.up': 4,
        'ratings.down': 2,
      }),
    );
    // Yahoo sent no estimate for the one, and a zero for the other.
    expect(['surprise.4', 'revision.90d'].filter((id) => id in values)).toEqual([]);
    const quoting = points.filter(({ facts }) => /^(surprise|revision|quarter|ratings)/.test(facts[0]));
    expect(quoting.map(({ contribution }) => contribution)).toEqual([0, 0, 0, 0]);
    expect(doubted).toEqual([]);
    expect(exhibits.find(({ title }) => title.startsWith('Rating')).rows[0]).toEqual([
      '2025-03-03',
      'Broker 0',
      'up',
      'Hold',
      'Buy',
    ]);
  });

  it("know a surprise from its filing and not from its quarter's end, and no later estimate or rating", async () => {
    const { ask } = await seatOn('analyst');
    const labelOn = async (asOf: string) =>
      (await ask({ asOf })).dossier.facts.find(({ id }) => id === 'surprise.1').label;
    expect(await labelOn('2025-02-04')).toBe('EPS surprise, quarter to 2024-09-30');
    expect(await labelOn('2025-02-05')).toBe('EPS surprise, quarter to 2024-12-31');

    const { values, missing } = await ask({ asOf: '2025-03-02' });
    expect([...idsOf(values, 'estimate'), ...idsOf(values, 'revision')]).toEqual([]);
    expect(missing['Estimates and their revisions']).toContain('only the present');
    // The upgrade of 3 March is still to come, and the last change was on 21 February.
    expect(values['ratings.days']).toBe(9);
  });

  it('have no past surprise without the filings that date it', async () => {
    const { values, missing } = await (
      await seatOn('analyst', { contact: null })
    ).ask({ asOf: '2025-03-02' });
    expect(idsOf(values, 'surprise')).toEqual([]);
    expect(missing['Earnings surprises']).toContain('no report dates');
  });

  it('count no ratings from a stored copy that has grown old', async () => {
    const { ask, clock } = await seatOn('analyst');
    await ask();
    clock.advance(5 * 86_400_000);
    const { values, missing } = await ask({ offline: true });
    expect(idsOf(values, 'ratings')).toEqual([]);
    expect(missing).toHaveProperty(['Rating changes']);
  });
});

describe('the statements', () => {
  const load = async (company = {}) => {
    const { services, clock } = await seatOn('analyst', { stocks: { NVDA: { name: 'NVIDIA', company } } });
    const instrument = { symbol: 'NVDA', name: null, assetClass: 'stock', currency: 'USD' } as const;
    return loadStatements(services, instrument, { asOfMs: clock.now(), span: 'year', count: 2 });
  };

  it('are given by year, with EPS only if it is for the listed share', async () => {
    expect((await load()).periods).toMatchObject([
      { end: Date.UTC(2024, 11, 31), items: { earningsPerShare: 11.05 } },
      { end: Date.UTC(2023, 11, 31), items: { earningsPerShare: 9.21 } },
    ]);
    const [{ items }] = (await load({ sharesPerListed: 5 })).periods;
    expect(Object.keys(items)).toContain('revenue');
    expect(Object.keys(items)).not.toContain('earningsPerShare');
  });
});

describe.skipIf(!hasTestData)('the recordings', () => {
  const { services, now: start } = companyRecordings();

  it("give Apple's surprises, estimates and ratings", async () => {
    const { values, doubted } = await (await seatOn('analyst', { start, services })).ask();
    expect(values).toMatchObject(
      near({
        'surprise.1': (100 * (2.4 - 2.34102)) / 2.34102,
        'surprise.4': 2.05,
        'estimate.quarter.eps': 1.61,
        'estimate.next_year.eps': 8.2,
        'revision.30d': (100 * (7.3157 - 7.36708)) / 7.36708,
        'revision.cut': 17,
        'ratings.up': 0,
        'ratings.down': 4,
        'ratings.days': 26,
      }),
    );
    expect(doubted).toEqual([]);
  });

  it("give Snowflake's fourth quarter, which is in no filing", async () => {
    const facts = { 'data.sec.gov': services['data.sec.gov'] };
    const { ask } = await seatOn('analyst', { start: '2025-07-01', services: facts });
    // In thousands: the year less its first nine months.
    expect((await ask({ asOf: '2025-06-02' })).values).toMatchObject(
      near({
        'quarter.1.revenue': 1_042_074_000,
        'quarter.2.revenue': 986_770_000,
        'quarter.2.gross_margin': (100 * (2_411_723 - 1_758_137)) / 986_770,
        'quarter.2.operating_margin': (100 * (-1_456_010 + 1_069_332)) / 986_770,
        'quarter.2.free_cash': (959_764 - 527_039 - (46_279 - 35_002)) * 1000,
        'quarter.5.revenue': 828_709_000,
      }),
    );
  });
});
