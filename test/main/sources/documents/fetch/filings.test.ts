import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { readFilingIndex } from '../../../../../src/main/sources/documents/fetch/filing-index';
import { listFilings } from '../../../../../src/main/sources/documents/fetch/filings';
import { textOf } from '../../../../../src/shared/message';
import { RATE_PAGE, filingServices, type StandInFiling } from '../../../../support/market-server/filings';
import { hasTestData, testData } from '../../../../support/test-data';
import { NOW, rig } from '../../company/rig';

const STOCK = { symbol: 'NVDA', assetClass: 'stock', currency: 'USD' } as const;

const report = (form: string, accepted: string, items?: string): StandInFiling => ({
  form,
  accepted,
  items,
  documents: { [form]: `${form} of ${accepted}`, 'EX-10.1': 'A contract' },
});
const results = (accepted: string): StandInFiling => ({
  form: '8-K',
  accepted,
  items: '2.02,9.01',
  documents: { '8-K': 'See the exhibit', 'EX-99.1': `Release of ${accepted}` },
});

const FILINGS = [
  report('8-K', '2025-03-07 09:00:00', '5.02'),
  report('10-K', '2025-02-26 16:48:00'),
  results('2025-02-26 16:21:00'),
  report('10-Q', '2024-11-20 16:30:00'),
  results('2024-11-20 16:20:00'),
  report('10-Q', '2024-08-15 16:30:00'),
  results('2024-08-15 16:20:00'),
  report('8-K', '2024-06-07 09:00:00', '5.03'),
  report('10-K', '2024-02-21 16:30:00'),
  report('10-Q', '2023-11-21 16:30:00'),
  report('10-K', '2023-02-24 16:30:00'),
];

async function sec(filings = FILINGS, recent?: number) {
  const rigged = await rig({ services: filingServices(filings, recent) });
  const services = { ...rigged.services, env: { ROSTRUM_SEC_CONTACT: 'trader@example.com' } };
  return { ...rigged, services, list: (asOf = NOW) => listFilings(STOCK, Date.parse(asOf), services) };
}

const named = ({ filings }) =>
  filings.map(({ form, knownAtMs }) => `${form} ${new Date(knownAtMs).toISOString().slice(0, 16)}`);

describe('listFilings', () => {
  it('gives two annual reports, two releases and the latest news, from their acceptance in New York', async () => {
    const listed = await (await sec()).list();
    expect(named(listed)).toEqual([
      '8-K 2025-03-07T14:00',
      '10-K 2025-02-26T21:48',
      '8-K EX-99.1 2025-02-26T21:21',
      '8-K EX-99.1 2024-11-20T21:20',
      '10-K 2024-02-21T21:30',
    ]);
    expect(listed.missing).toEqual([]);
    expect(listed.filings[2].kind).toBe('release');
    expect(Buffer.from(await listed.filings[2].fetch()).toString()).toBe('Release of 2025-02-26 16:21:00');
  });

  it('knows the release, but not the 10-K of 27 minutes later, and reads the older page for the year before', async () => {
    const { list } = await sec(FILINGS, 9);
    expect(named(await list('2025-02-26T21:30:00Z'))).toEqual([
      '8-K EX-99.1 2025-02-26T21:21',
      '10-Q 2024-11-20T21:30',
      '8-K EX-99.1 2024-11-20T21:20',
      '10-Q 2024-08-15T20:30',
      '10-K 2024-02-21T21:30',
      '10-K 2023-02-24T21:30',
    ]);
    expect(named(await list('2025-02-26T21:20:59Z'))[0]).toBe('10-Q 2024-11-20T21:30');
  });

  it("gives a foreign company's 20-F, and its 6-K with the exhibit", async () => {
    const sixK = {
      form: '6-K',
      accepted: '2025-01-30 06:00:00',
      documents: { '6-K': 'Cover', 'EX-99': 'Results' },
    };
    const { list } = await sec([sixK, report('20-F', '2024-04-18 07:00:00')]);
    expect(named(await list())).toEqual([
      '6-K 2025-01-30T11:00',
      '6-K EX-99 2025-01-30T11:00',
      '20-F 2024-04-18T11:00',
    ]);
  });

  it('asks for no index twice, and for nothing about a coin or with no contact', async () => {
    const { list, drain, services } = await sec();
    await list();
    drain();
    await list();
    expect(await listFilings({ ...STOCK, assetClass: 'crypto' }, 0, services)).toEqual({
      filings: [],
      missing: [],
    });
    const { missing } = await listFilings(STOCK, Date.parse(NOW), { ...services, env: {} });
    expect(textOf(missing[0])).toMatch(/requires a contact email/);
    expect(drain()).toEqual([]);
  });

  it("never takes the SEC's refusal for a filing, and says once why filings are left out", async () => {
    const { list } = await sec([{ ...FILINGS[1], documents: { '10-K': RATE_PAGE } }]);
    await expect((await list()).filings[0].fetch()).rejects.toThrow('is limiting requests');

    const blocked = await sec();
    await blocked.list('2020-01-01T00:00:00Z');
    blocked.server.setFault('www.sec.gov', 'block');
    const { filings, missing } = await blocked.list();
    expect([filings, missing.map(textOf)]).toEqual([[], ['The SEC has blocked the request.']]);
  });
});

it.skipIf(!hasTestData)('reads a real index', () => {
  const index = readFilingIndex(
    readFileSync(testData('documents/edgar/ADBE-8-K-2023-03-15-index.htm'), 'utf8'),
  );
  expect(new Date(index.acceptedMs).toISOString()).toBe('2023-03-15T20:06:36.000Z');
  expect(index.documents.map(({ type }) => type)).toEqual(['8-K', 'EX-99.1']);
});
