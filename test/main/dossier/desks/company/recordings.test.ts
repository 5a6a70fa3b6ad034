import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { COMPANY_PROBES } from '../../../../../src/main/sources/company/probes';
import { loadListedShare } from '../../../../../src/main/sources/company/sec/listed-share';
import { companyRecordings } from '../../../../support/company-recordings';
import { hasTestData, testData } from '../../../../support/test-data';
import { seatOn } from './seat';

const recorded = (path: string) => () => ({ body: readFileSync(testData('replies', path), 'utf8') });
const near = (values: Record<string, number>) =>
  Object.fromEntries(Object.entries(values).map(([id, value]) => [id, expect.closeTo(value, 2)]));

describe.skipIf(!hasTestData)('the recordings', () => {
  const { services, now: start } = companyRecordings();

  it("gives Snowflake's twelve months as filed", async () => {
    const facts = { 'data.sec.gov': services['data.sec.gov'] };
    const { ask } = await seatOn('analyst', { start: '2025-07-01', services: facts });
    // In thousands: the year to January, plus the quarter to April, less that quarter a year before.
    const revenue = 3_626_396 + 1_042_074 - 828_709;
    const income = -1_285_640 - 430_092 + 316_988;
    const freeCash = 959_764 + 228_373 - 355_468 - (46_279 + 44_989 - 16_519);
    expect((await ask({ asOf: '2025-06-02' })).values).toMatchObject(
      near({
        'company.revenue': revenue * 1000,
        'company.net_income': income * 1000,
        'company.revenue_growth': 25.747,
        'company.margin': (100 * income) / revenue,
        'company.roe': (100 * income) / ((2_408_000 + 4_558_234) / 2),
        'company.free_cash_margin': (100 * freeCash) / revenue,
      }),
    );
    // The fourth quarters, 986,770 and 774,699, are in no filing.
    expect((await ask({ asOf: '2025-05-30' })).values['company.revenue_growth']).toBeCloseTo(27.375, 2);
  });

  it("reads an IFRS filer's year, and its owners' share of the loss", async () => {
    const facts = { 'data.sec.gov': recorded('sec/companyfacts-ifrs-LPA.json') };
    const { ask } = await seatOn('analyst', { start: '2026-03-02', services: facts });
    expect((await ask({ asOf: '2025-12-01' })).values).toMatchObject({
      'company.revenue': 43_862_372,
      'company.net_income': -29_285_428,
    });
  });

  it('reads where Tesla is incorporated, and that it has no receipts', async () => {
    const register = { 'data.sec.gov': recorded('sec/submissions-TSLA.json') };
    const seat = await seatOn('analyst', { services: register });
    expect(await loadListedShare(seat.services, 'NVDA', seat.clock.now())).toMatchObject({
      value: { isIncorporatedInUs: true, receiptsFrom: null, mainSymbol: 'TSLA' },
    });
  });

  it("reads Yahoo's figures for Apple", async () => {
    const { values, doubted } = await (await seatOn('analyst', { start, services, contact: null })).ask();
    expect(values).toMatchObject(
      near({
        'company.pe': 38.914,
        'company.peg': 3.853,
        'company.roe': 136.52,
        'company.free_cash_margin': 23.71,
      }),
    );
    expect(doubted).toEqual([]);
  });

  it('takes none of the stocks that are watched with Apple for a peer', async () => {
    const yahoo = (_world, path) =>
      path.includes('recommendations') ? recorded('yahoo/recommendationsBySymbol-AAPL.json')() : undefined;
    const stocks = Object.fromEntries(['AMZN', 'TSLA', 'GOOG'].map((name) => [name, { name }]));
    const { ask, drain } = await seatOn('analyst', {
      stocks,
      services: { 'query2.finance.yahoo.com': yahoo },
    });
    expect((await ask({ symbol: '005930.KS' })).missing).toHaveProperty(['Peer comparison']);
    expect(drain().filter((request) => request.endsWith('/TSLA'))).toHaveLength(1);
  });

  it('reads the options, short interest, volume and Forms 4', async () => {
    const { values, doubted, missing } = await (await seatOn('institutional', { start, services })).ask();
    const sale = 73_170 * 150.841 + 74_907 * 151.814 + 41_986 * 152.655 + 5496 * 153.872 + 4441 * 154.76;
    expect(values).toMatchObject(
      near({
        'options.put_call': 0.877,
        'options.unusual_calls': 1,
        'short.shares': 141_606_163,
        'short.float': 0.944,
        'insider.sold': 6 * sale,
      }),
    );
    expect({ doubted, missing }).toEqual({ doubted: [], missing: {} });
  });
});

it('has a probe for each service, and that of the SEC is off without a contact', async () => {
  const { services } = await seatOn('analyst');
  const statuses = async () =>
    (await Promise.all(COMPANY_PROBES.map((probe) => probe.run(services)))).map(({ status }) => status);
  expect(await statuses()).toEqual(['works', 'works', 'works', 'works']);
  services.settings.secContact = null;
  expect(await statuses()).toEqual(['works', 'off', 'works', 'works']);
});
