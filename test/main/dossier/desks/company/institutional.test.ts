import { describe, expect, it } from 'vitest';
import { DAY_MS, isoDate } from '../../../../../src/shared/time';
import { companyOf } from '../../../../support/market-server/companies';
import { FINRA_SERVICES, dayOfFile } from '../../../../support/market-server/finra';
import { form4 } from '../../../../support/market-server/form-4';
import { filingList } from '../../../../support/market-server/sec';
import { yahooResearch } from '../../../../support/market-server/yahoo-research';
import { FAULTS, edited, seatOn } from './seat';

const institutional = (options = {}) => seatOn('institutional', options);
const nvidia = (stock: object) => ({ stocks: { NVDA: { name: 'NVIDIA', ...stock } } });

/** The SEC with just these forms, newest first. */
const filed = (forms, listed = { recent: filingList(forms), files: [] }) => ({
  'data.sec.gov': (_world, path) => ({
    body: path.includes('older') ? filingList(forms) : { filings: listed },
  }),
  'www.sec.gov': (world, path) => {
    const form = path.endsWith('.xml') && forms[Number(path.split('/').at(-2).slice(-6))];
    return form ? { body: form.xml ?? form4({ issuer: companyOf(world, 'NVDA').cik, ...form }) } : undefined;
  },
});
const trade = (code: string, date: string, shares: number, more = {}) => ({ code, date, shares, ...more });

/** FINRA's files, with NVDA's volume multiplied by what `factor` gives for the day. */
const dailyTimes = (factor: (date: string) => number) => (world, path, query, sent) => {
  const reply = FINRA_SERVICES['cdn.finra.org'](world, path, query, sent);
  const times = (_all, head, volume) => head + volume * factor(isoDate(dayOfFile(path)));
  return { ...reply, body: String(reply.body).replace(/(\|NVDA\|[^|]*\|0\|)([\d.]+)/, times) };
};

describe('the vote', () => {
  it('buys on calls and large holders, and asks nothing the second time', async () => {
    const { ask, drain } = await institutional();
    const first = await ask();
    expect(first).toMatchObject({ vote: 'BUY', confidence: 0.25, doubted: [], missing: {} });
    expect(first.exhibits.map(({ kind }) => kind)).toEqual(['line', 'table', 'table']);
    drain();
    expect((await ask()).dossier).toEqual(first.dossier);
    expect((await ask({ offline: true })).dossier.facts).toEqual(first.dossier.facts);
    expect(drain()).toEqual([]);
    await ask({ symbol: 'BRK-B' }).then(({ values }) =>
      expect(values['off_exchange.share']).toBeCloseTo(40, 1),
    );
    expect(drain().filter((request) => request.startsWith('cdn.finra.org'))).toEqual([]);
  });

  it('sells on puts, shorts and several insiders, and names the squeeze', async () => {
    const forms = [1, 2].map((owner) => ({
      date: '2025-03-05',
      owner,
      trades: [trade('S', '2025-03-04', 9000 + owner)],
    }));
    const bearish = nvidia({ company: { putCall: 2, shortOfFloat: 0.25 } });
    const answer = await (await institutional({ ...bearish, services: filed(forms) })).ask();
    expect(answer).toMatchObject({ vote: 'SELL', confidence: 0.3, doubted: [] });
    expect(answer.points.map(({ why }) => why).join()).toContain('squeeze is high');
  });

  it('covers US stocks and funds only, and abstains with no evidence', async () => {
    const { ask, server } = await institutional({
      contact: null,
      stocks: { SPY: { name: 'A fund', type: 'ETF' } },
    });
    for (const symbol of ['RELIANCE.NS', '^GSPC'])
      expect((await ask({ symbol })).abstains.relevant).toBe(false);
    const fund = await ask({ symbol: 'SPY' });
    expect(fund.abstains).toBeNull();
    expect(fund.missing).not.toHaveProperty(['Insider trades']);
    server.setFault('cdn.finra.org', '500');
    const past = await ask({ asOf: '2024-06-03' });
    expect(past.values).toHaveProperty(['short.days']);
    expect(past.abstains).toMatchObject({ relevant: true });
  });
});

describe('off-exchange volume', () => {
  it('is unmoved by a split within its days or after them', async () => {
    const splits = ['2024-06-10', '2024-12-02'].map((date) => ({ date, ratio: 4 }));
    const { exhibits } = await (await institutional(nvidia({ splits }))).ask({ asOf: '2024-06-13' });
    expect(exhibits[0]).toMatchObject({ series: [{ values: Array(11).fill(40) }] });
  });

  it("is a weak sign when it is a fifth over the stock's own mean", async () => {
    const services = { 'cdn.finra.org': dailyTimes((date) => (date === '2025-03-11' ? 1.25 : 1)) };
    const { values, points, doubted } = await (await institutional({ services })).ask();
    expect([values['off_exchange.share'], values['off_exchange.mean']].map(Math.round)).toEqual([50, 40]);
    expect(points).toContainEqual(
      expect.objectContaining({ contribution: 0.1, why: expect.stringMatching(/weak sign/) }),
    );
    expect(doubted).toEqual([]);
  });

  it.each([
    ['cut short', (body) => body.replace(/\d+\s*$/, ''), /cannot read/],
    ['of another day', (body) => body.replaceAll('2025', '2024'), /cannot read/],
    ['without the symbol', (body) => body.replace('|NVDA|', '|NVDAX|'), /do not list/],
    ['with more than the whole volume', (body) => body.replaceAll('|0|', '|0|9'), /does not fit/],
  ])('is missing from files %s', async (_case, change, why) => {
    const cdn = (world, path, query, sent) => ({
      body: change(FINRA_SERVICES['cdn.finra.org'](world, path, query, sent).body),
    });
    const { missing } = await (await institutional({ services: { 'cdn.finra.org': cdn } })).ask();
    expect(missing['Off-exchange share']).toMatch(why);
  });

  it('keeps a bounded number of files', async () => {
    const { ask, services } = await institutional({ contact: null });
    for (let month = 8; month >= 1; month--) await ask({ asOf: `2024-0${month}-20` });
    const count = "SELECT count(*) FROM market_documents WHERE key GLOB 'finra:daily:*'";
    expect(services.web.database.prepare(count).pluck().get()).toBe(71);
  });
});

describe('short interest', () => {
  it("comes from Yahoo when FINRA is down, with no share of a float that is another class's", async () => {
    const statistics = {
      sharesShort: 5e6,
      dateShortInterest: Date.parse('2025-02-14') / 1000,
      floatShares: 1e6,
    };
    const change = ({ quoteSummary }) =>
      Object.assign(quoteSummary.result[0].defaultKeyStatistics ?? {}, statistics);
    const services = { 'query2.finance.yahoo.com': edited(yahooResearch, 'quoteSummary', change) };
    const { values, missing } = await (
      await institutional({ services, faults: { 'api.finra.org': '500' } })
    ).ask();
    expect(values['short.shares']).toBe(5e6);
    expect(missing['Short interest, share of float']).toMatch(/no float/);
  });

  it.each([
    ['counted in the shares behind a receipt', 2, false],
    ['counted in the listed share', 1, true],
  ])(
    "is set against a foreign company's float only if Yahoo agrees: %s",
    async (_case, sharesPerListed, isGiven) => {
      const statistics = {
        sharesOutstanding: 1e9,
        floatShares: 4e8 * sharesPerListed,
        sharesShort: 4e7,
        shortPercentOfFloat: 0.1,
      };
      const change = ({ quoteSummary }) =>
        Object.assign(quoteSummary.result[0].defaultKeyStatistics ?? {}, statistics);
      const services = { 'query2.finance.yahoo.com': edited(yahooResearch, 'quoteSummary', change) };
      const { values } = await (
        await institutional({ ...nvidia({ company: { country: 'China' } }), services })
      ).ask();
      expect('short.float' in values).toBe(isGiven);
    },
  );

  it("is not set against the float, nor holdings against the last quarter's, across a split", async () => {
    const { values, missing } = await (
      await institutional(nvidia({ splits: [{ date: '2025-03-03', ratio: 2 }] }))
    ).ask();
    expect(values).not.toHaveProperty(['short.float']);
    expect(missing['Short interest, share of float']).toMatch(/recent split/);
    expect(missing['Change in institutional holdings']).toMatch(/recent split/);
  });

  it.each([
    ['empty', () => ({ status: 204, body: '' }), /no short interest/],
    ['old', edited(FINRA_SERVICES['api.finra.org'], '', (rows) => rows.splice(-6)), /too old/],
  ])('is missing when %s', async (_case, service, why) => {
    const { missing } = await (await institutional({ services: { 'api.finra.org': service } })).ask();
    expect(missing['Short interest']).toMatch(why);
  });
});

describe('insider trades', () => {
  it('counts purchases and sales once each, with planned ones apart', async () => {
    const forms = [
      { date: '2025-03-07', form: '4/A', amends: '2025-03-04', trades: [trade('P', '2025-03-03', 3000)] },
      { date: '2025-03-06', issuer: 1, trades: [trade('P', '2025-03-05', 777)] },
      {
        date: '2025-03-04',
        trades: [
          trade('P', '2025-03-03', 30_000),
          ...[...'AMFG'].map((code) => trade(code, '2025-03-03', 777)),
        ],
      },
      { date: '2025-02-04', owner: 2, planned: true, trades: [trade('S', '2025-02-03', 10)] },
      {
        date: '2025-02-04',
        owner: 3,
        trades: [
          trade('S', '2025-02-03', 20, { note: 'Under a Rule 10b5-1 plan.' }),
          trade('S', '2025-02-03', 40),
        ],
      },
      {
        date: '2025-01-06',
        owner: 4,
        trades: [trade('P', '2023-05-01', 777), trade('P', '2025-01-03', 777, { price: null })],
      },
    ];
    const { values, points, doubted, dossier } = await (
      await institutional({ services: filed(forms) })
    ).ask();
    expect(values).toMatchObject({
      'insider.bought': 300_000,
      'insider.sold': 4000,
      'insider.planned_sold': 3000,
    });
    expect(points).toContainEqual(
      expect.objectContaining({ contribution: 0.15, facts: expect.arrayContaining(['insider.bought']) }),
    );
    expect(doubted).toEqual([]);
    expect(dossier.notes).toEqual([expect.stringContaining('1 trade with no price')]);
  });

  it('reads a bounded number of forms, and says so', async () => {
    const forms: object[] = Array.from({ length: 30 }, (_, back) => {
      const date = isoDate(Date.parse('2025-03-10') - back * DAY_MS);
      return {
        date,
        trades: [trade('S', date, 1)],
        ...(back === 0 && { xml: '<ownershipDocument><documentType>4' }),
      };
    });
    const { ask, drain } = await institutional({ services: filed(forms) });
    const { values, dossier } = await ask();
    expect(drain().filter((request) => request.endsWith('.xml'))).toHaveLength(24);
    expect(values).toMatchObject({ 'insider.sold': 2300, 'insider.unread': 7 });
    expect(dossier.notes).toEqual([expect.stringMatching(/partial.*7 forms/)]);
  });

  it('takes no side while a form that could turn the balance is unread', async () => {
    const forms = [
      { date: '2025-03-07', trades: [trade('P', '2025-03-06', 3000)] },
      { date: '2025-03-04', xml: '<ownershipDocument><documentType>4' },
    ];
    const { values, points, doubted } = await (await institutional({ services: filed(forms) })).ask();
    expect([values['insider.bought'], doubted]).toEqual([300_000, []]);
    expect(
      points.filter(({ contribution, facts }) => contribution && facts.includes('insider.bought')),
    ).toEqual([]);
  });

  it('gives no totals for a company that is listed through depositary receipts', async () => {
    const forms = [
      { date: '2025-03-07', trades: [trade('P', '2025-03-06', 3000)] },
      { date: '2020-01-06', form: 'F-6' },
    ];
    const { values, missing } = await (await institutional({ services: filed(forms) })).ask();
    expect(values).not.toHaveProperty(['insider.bought']);
    expect(missing['Insider trades']).toMatch(/depositary receipts/);
  });

  it('finds an old date on an older page, and is missing, not zero, with no forms', async () => {
    const forms = [{ date: '2021-05-04', trades: [trade('P', '2021-05-03', 50)] }];
    const files = [{ name: 'older.json', filingFrom: '2019-01-01', filingTo: '2022-01-01' }];
    const { ask } = await institutional({ services: filed(forms, { recent: filingList([]), files }) });
    expect((await ask({ asOf: '2021-06-01' })).values['insider.bought']).toBe(5000);
    expect((await ask()).missing['Insider trades']).toMatch(/no Form 4/);
  });
});

it('shows nothing that was published after the as-of time', async () => {
  const asOf = '2024-08-12';
  const known = { date: '2024-08-09', trades: [trade('S', '2024-08-08', 10)] };
  const later = { date: asOf, form: '4/A', amends: known.date, trades: [trade('S', '2024-08-08', 777_777)] };
  // The report for 31 July is out by 13 August.
  const marked = (rows) =>
    rows.forEach((row) => row.settlementDate >= '2024-07-31' && (row.currentShortPositionQuantity = 777_777));
  const { ask } = await institutional({
    services: {
      ...filed([later, known]),
      'cdn.finra.org': dailyTimes((date) => (date > asOf ? 2 : 1)),
      'api.finra.org': edited(FINRA_SERVICES['api.finra.org'], '', marked),
    },
  });
  await ask();
  const clean = await (await institutional({ services: filed([known]) })).ask({ asOf });
  expect((await ask({ asOf })).dossier).toEqual(clean.dossier);
  const nextDay = (await ask({ asOf: '2024-08-13' })).values;
  expect(nextDay).toMatchObject({ 'short.shares': 777_777, 'insider.sold': 77_777_700 });
  expect(nextDay['off_exchange.share']).toBeCloseTo(80, 1);
});

it.each(FAULTS)('names each source that fails, while the others count: %s', async (fault, why) => {
  const faults = { 'cdn.finra.org': fault, 'api.finra.org': fault, 'data.sec.gov': fault };
  const onYahoo = await (await institutional({ faults })).ask();
  expect(onYahoo.vote).toBe('BUY');
  for (const what of ['Off-exchange share', 'Short interest', 'Insider trades'])
    expect(onYahoo.missing[what]).toContain(why);

  const { ask, server, services, clock } = await institutional();
  await services.markets.tape('NVDA', clock.now());
  for (const host of ['query2.finance.yahoo.com', 'www.sec.gov']) server.setFault(host, fault);
  const onFinra = await ask();
  expect(onFinra.abstains).toBeNull();
  for (const what of ['Options', 'Insider trades']) expect(onFinra.missing[what]).toContain(why);
});
