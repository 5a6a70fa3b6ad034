import { describe, expect, it, vi } from 'vitest';
import { DAY_MS } from '../../../../../src/shared/time';
import { SEC_SERVICES, filingList } from '../../../../support/market-server/sec';
import { yahooResearch } from '../../../../support/market-server/yahoo-research';
import { CONTACT, FAULTS, edited, seatOn } from './seat';

const YAHOO = 'query2.finance.yahoo.com';
const analyst = (options = {}) => seatOn('analyst', options);
const nvidia = (stock: object) => ({ stocks: { NVDA: { name: 'NVIDIA', ...stock } } });
const withFacts = (change) => ({
  services: {
    'data.sec.gov': edited(SEC_SERVICES['data.sec.gov'], 'companyfacts', ({ facts }) => change(facts)),
  },
});
/** NVDA as the SEC's register has it, with these forms on the newest page of its filings and on older ones. */
function registered({ recent = [], older = [], pages = 1, company = {}, ...fields }) {
  const files = Array.from({ length: pages }, (_, at) => ({
    name: `older-${at}.json`,
    filingFrom: '2001-01-01',
    filingTo: '2019-01-01',
  }));
  const index = edited(SEC_SERVICES['data.sec.gov'], 'submissions/CIK', (body) =>
    Object.assign(body, fields, { filings: { recent: filingList(recent), files } }),
  );
  const sec = (world, path, ...rest) =>
    path.includes('older') ? { body: filingList(older) } : index(world, path, ...rest);
  return { ...nvidia({ company }), services: { 'data.sec.gov': sec } };
}
const RECEIPTS = [{ date: '2018-03-01', form: 'F-6EF' }];
const CAYMAN = 'E9';
const scaled = (factor: number) => (history) => ({
  candles: history.candles.map((bar) => ({ ...bar, close: bar.close * factor })),
});

describe('the vote', () => {
  it('buys a cheap, profitable leader, and asks nothing the second time', async () => {
    const { ask, drain, clock } = await analyst();
    const first = await ask();
    expect(first).toMatchObject({ vote: 'BUY', confidence: 0.6, doubted: [], missing: {}, cautions: [] });
    expect(first.values['company.pe']).toBeCloseTo(first.close / 11.05, 9);
    expect(first.values).toMatchObject({ 'peers.count': 4, 'peers.score': 3 });
    drain();
    expect((await ask()).dossier).toEqual(first.dossier);
    clock.advance(DAY_MS / 24 / 2);
    expect((await ask({ offline: true })).values).toEqual(first.values);
    expect(drain()).toEqual([]);
  });

  it('sells a shrinking company that loses money, and gives it no P/E', async () => {
    const { ask } = await analyst(nvidia({ company: { growth: -0.1, margin: -0.2 } }));
    const answer = await ask();
    expect(answer).toMatchObject({ vote: 'SELL', confidence: 0.45, doubted: [] });
    expect(answer.missing['P/E and PEG']).toMatch(/without positive earnings/);
  });

  it('has nothing to say of a fund or an index, and lacks data for a past date without the SEC', async () => {
    const { ask } = await analyst({ contact: null, stocks: { SPY: { name: 'A fund', type: 'ETF' } } });
    for (const symbol of ['SPY', '^GSPC']) expect((await ask({ symbol })).abstains.relevant).toBe(false);
    expect((await ask({ asOf: '2024-06-03' })).abstains).toEqual({
      relevant: true,
      reason: expect.stringMatching(/contact email.*only the present/),
    });
  });
});

describe('the contact email', () => {
  it('is needed for any request to the SEC, and Yahoo stands in', async () => {
    const { ask, drain, services } = await analyst({ contact: null });
    expect(await ask()).toMatchObject({ vote: 'BUY', sources: { 'company.roe': 'Yahoo Finance' } });
    Object.assign(services.env, { ROSTRUM_SEC_CONTACT: 'a@example.com\r\nX: y' });
    expect((await ask()).missing['Accounts as filed']).toMatch(/not an email address/);
    Object.assign(services.env, {
      ROSTRUM_SEC_CONTACT: CONTACT,
      ROSTRUM_DATA_MIRROR: 'https://proxy.example',
    });
    expect((await ask()).missing['Accounts as filed']).toMatch(/another machine/);
    expect(drain().filter((request) => request.includes('sec.gov'))).toEqual([]);
    Object.assign(services.env, { ROSTRUM_DATA_MIRROR: undefined });
    expect((await ask()).sources['company.roe']).toMatch(/^SEC EDGAR/);
  });

  it('goes to the SEC alone, even when the SEC redirects', async () => {
    const told = new Set();
    const listener = (host: string) => (_world, path, query, sent) => {
      if (JSON.stringify([path, query, sent]).includes(CONTACT)) told.add(host);
      return host === 'data.sec.gov'
        ? { status: 302, body: '', headers: { location: '/example.com/' } }
        : undefined;
    };
    const hosts = ['www.sec.gov', 'data.sec.gov', YAHOO, 'finance.yahoo.com', 'example.com'];
    const { ask } = await analyst({
      services: Object.fromEntries(hosts.map((host) => [host, listener(host)])),
    });
    expect(JSON.stringify((await ask()).dossier)).not.toContain(CONTACT);
    expect([...told]).toEqual(['www.sec.gov', 'data.sec.gov']);
  });
});

describe('the P/E of a past date', () => {
  const splitOn = (date: string, ratio = 10) => nvidia({ splits: [{ date, ratio }] });
  const asOf = '2024-09-03';

  it.each([
    ['after the as-of time', '2024-12-02'],
    ['between the last filing and the as-of time', '2024-08-20'],
    ['between two of the filings', '2024-06-10'],
  ])('is the same with a split %s, whatever a file is adjusted for', async (_when, date) => {
    const plain = await (await analyst()).ask({ asOf });
    const { ask } = await analyst(splitOn(date));
    const [split, onFile] = [await ask({ asOf }), await ask({ asOf, file: scaled(0.097) })];
    expect(split.values['company.pe'] / plain.values['company.pe']).toBeCloseTo(1, 1);
    expect(onFile.values['company.pe']).toBe(split.values['company.pe']);
    expect(onFile.values).not.toHaveProperty(['company.eps']);
    expect(onFile.dossier.notes).toEqual([expect.stringMatching(/as it was quoted/)]);
  });

  const unrelated = ({ candles }) => ({
    candles: candles.map((bar, at) => ({ ...bar, close: 90 + (at % 7) })),
  });
  const unreportedSplit = withFacts((facts) => {
    for (const row of facts['us-gaap'].EarningsPerShareDiluted.units['USD/shares'])
      if (row.filed > '2024-06') row.val /= 2;
  });
  it.each([
    ['a split in the week of a filing', splitOn('2024-08-06'), undefined, /split or spin-off/],
    ['a spin-off', splitOn('2024-08-20', 1.281), undefined, /split or spin-off/],
    ['a split that Yahoo lacks', unreportedSplit, undefined, /could not be matched/],
    [
      'a receipt for several shares',
      nvidia({ company: { sharesPerListed: 5 } }),
      undefined,
      /could not be matched/,
    ],
    [
      'a lesser share class',
      nvidia({ company: { sharesPerListed: 1 / 1500 } }),
      undefined,
      /could not be matched/,
    ],
    [
      'a receipt for two shares of a company with a head office in the US',
      registered({ recent: RECEIPTS, company: { sharesPerListed: 2, incorporatedIn: CAYMAN } }),
      undefined,
      /depositary receipts/,
    ],
    [
      'a receipt that the float would pass, registered long ago',
      registered({ older: RECEIPTS, company: { sharesPerListed: 0.8, incorporatedIn: '' } }),
      undefined,
      /depositary receipts/,
    ],
    [
      'a receipt for two shares whose form is not listed',
      registered({ company: { sharesPerListed: 2, incorporatedIn: CAYMAN } }),
      undefined,
      /could not be matched/,
    ],
    [
      'a foreign company whose filings are too many to search',
      registered({ pages: 10, company: { incorporatedIn: CAYMAN } }),
      undefined,
      /too many filings/,
    ],
    ['a preferred share or a note', registered({ tickers: ['AMD', 'NVDA'] }), undefined, /those of AMD/],
    [
      'no answer on what is listed',
      {
        services: {
          'data.sec.gov': (_world, path) =>
            path.includes('submissions') ? { status: 500, body: '' } : undefined,
        },
      },
      undefined,
      /The SEC is failing/,
    ],
    ["another stock's file", {}, unrelated, /do not move like/],
  ])('is missing with %s', async (_case, options, file, why) => {
    const { values, missing } = await (await analyst(options)).ask({ asOf, file });
    expect(missing['P/E and PEG']).toMatch(why);
    expect(Object.keys(values).filter((id) => /\.(pe|peg|eps)$/.test(id))).toEqual([]);
    expect(values['company.margin']).toBeCloseTo(25);
  });

  const mostlyFounders = withFacts(({ dei }) =>
    dei.EntityPublicFloat.units.USD.forEach((row) => (row.val /= 2)),
  );
  it.each([
    ['a foreign company whose own shares are listed', registered({ company: { incorporatedIn: CAYMAN } })],
    ['a US company with very many filings', registered({ pages: 60 })],
    ['a US company that its founders mostly own', mostlyFounders],
    ['a company whose receipts came later', registered({ recent: [{ date: '2025-01-06', form: 'F-6' }] })],
  ])('is given for %s', async (_case, options) => {
    const plain = await (await analyst()).ask({ asOf });
    const { values } = await (await analyst(options)).ask({ asOf });
    expect(values['company.pe']).toBeCloseTo(plain.values['company.pe'], 9);
  });

  it('is given for another class of the common stock, at its own price', async () => {
    const { ask, services } = await analyst(registered({ tickers: ['NVDA-A', 'NVDA'] }));
    const tape = services.markets.tape.bind(services.markets);
    vi.spyOn(services.markets, 'tape').mockImplementation((_symbol, asOfMs) => tape('NVDA', asOfMs));
    const { values, close } = await ask({ asOf });
    expect(values['company.pe']).toBeCloseTo(close / values['company.eps'], 9);
  });

  it('is missing for a named peer that is listed through receipts', async () => {
    const { ask, services } = await analyst(registered({ recent: RECEIPTS, tickers: [] }));
    services.settings.peers = { NVDA: ['HP', 'AMD'] };
    const { values } = await ask({ asOf });
    expect([values['peers.count'], values['peers.pe']]).toEqual([2, undefined]);
  });

  it("gives way to Yahoo's in the present", async () => {
    const { sources } = await (await analyst(nvidia({ company: { sharesPerListed: 5 } }))).ask();
    expect(sources).toMatchObject({
      'company.pe': 'Yahoo Finance',
      'company.roe': expect.stringMatching(/^SEC/),
    });
  });
});

it('shows nothing that was filed on or after the as-of day, or that Yahoo said later', async () => {
  const marked = withFacts((facts) => {
    for (const { units } of Object.values<{ units: object }>(facts['us-gaap']))
      for (const row of Object.values(units).flat()) if (row.filed >= '2024-08-04') row.val *= 1.07;
  });
  const { ask } = await analyst(marked);
  await ask();
  const clean = await (await analyst()).ask({ asOf: '2024-08-04' });
  expect((await ask({ asOf: '2024-08-04' })).dossier).toEqual(clean.dossier);
  expect(clean.sources['company.roe']).toContain('2024-03-31');
  expect((await ask({ asOf: '2024-08-05' })).values['company.revenue']).not.toBe(
    clean.values['company.revenue'],
  );
});

describe('peers', () => {
  const symbolsIn = ({ exhibits }) => exhibits[0].rows.map(([symbol]) => symbol);

  it('are never the same company, nor merely watched by the same people', async () => {
    const twin = { name: 'NVIDIA Corporation', company: { industry: 'Semiconductors' } };
    const { ask } = await analyst({ stocks: { 'NVDA-B': twin } });
    expect(symbolsIn(await ask())).toEqual(['NVDA', 'AMD', 'ZCA', 'ZCB', 'ZCC', 'Peer median']);
    expect(symbolsIn(await ask({ symbol: '005930.KS' }))).toEqual([
      '005930.KS',
      'AAPL',
      'ZHA',
      'Peer median',
    ]);
    expect((await ask({ symbol: 'RELIANCE.NS' })).missing['Peer comparison']).toMatch(/Name its peers/);
  });

  it("are the user's when named, and then come from filings for a past date", async () => {
    const { ask, services, drain } = await analyst();
    services.settings.peers = { NVDA: ['HP', 'BRK.B', 'NVDA', 'NOSUCH'] };
    expect(symbolsIn(await ask())).toEqual(['NVDA', 'HP', 'BRK-B', 'Peer median']);
    expect(drain().filter((request) => request.includes('industries'))).toEqual([]);
    expect((await ask({ asOf: '2024-09-03' })).sources['peers.pe']).toBe('SEC EDGAR');
  });
});

describe('a failing source', () => {
  it.each(FAULTS)('leaves the other one to vote: %s', async (fault, why) => {
    const noSec = await (await analyst({ faults: { 'data.sec.gov': fault } })).ask();
    expect(noSec).toMatchObject({ vote: 'BUY', missing: { 'Accounts as filed': `The SEC ${why}.` } });
    const { ask, server, services, clock } = await analyst();
    await services.markets.tape('NVDA', clock.now());
    server.setFault(YAHOO, fault);
    expect(await ask()).toMatchObject({
      vote: 'BUY',
      missing: { 'Peer comparison': `Yahoo Finance ${why}.` },
    });
  });

  it('is not asked again when it has nothing', async () => {
    const nothing = (_world, path) => (path.includes('/chart/NVDA') ? undefined : { status: 404, body: {} });
    const { ask, drain } = await analyst({ services: { 'data.sec.gov': nothing, [YAHOO]: nothing } });
    const renamed = ({ instrument }) => ({ instrument: { ...instrument, symbol: 'AMD' } });
    expect((await ask({ file: renamed })).abstains.reason).toMatch(/no recent accounts.*has no figures/);
    drain();
    await ask({ file: renamed });
    expect(drain()).toEqual([]);
  });

  it('that hangs costs only its own facts', async () => {
    const { ask, clock, server } = await analyst({ faults: { 'data.sec.gov': 'hang' } });
    const asking = ask();
    await vi.waitUntil(() => server.requests.some(({ path }) => path.endsWith('/ZCC')), { timeout: 20_000 });
    clock.advance(8000);
    expect((await asking).missing['Accounts as filed']).toBe('The SEC did not answer in time.');
  });

  it("drops Yahoo's return on negative equity, and its free cash flow for a bank", async () => {
    const change = ({ quoteSummary }) =>
      Object.assign(quoteSummary.result[0].defaultKeyStatistics ?? {}, { bookValue: -3 });
    const bank = nvidia({ company: { industry: 'Banks - Regional' } });
    const services = { [YAHOO]: edited(yahooResearch, 'quoteSummary', change) };
    const { missing } = await (await analyst({ ...bank, contact: null, services })).ask();
    expect(missing['Return on equity (ROE)']).toMatch(/positive equity/);
    expect(missing['Free cash flow margin, levered']).toMatch(/lender/);
  });
});
