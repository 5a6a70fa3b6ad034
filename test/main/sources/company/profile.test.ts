import { expect, it, onTestFinished, vi } from 'vitest';
import { loadProfile } from '../../../../src/main/sources/profile';
import { DAY_MS } from '../../../../src/shared/time';
import { rig } from './rig';

const stock = (symbol: string) => ({ symbol, name: null, assetClass: 'stock', currency: null }) as const;
const UNKNOWN = { kind: null, sector: null, industry: null, country: null };

it('says what a company or a fund is, and asks once', async () => {
  const fund = { name: 'Energy fund', type: 'ETF', company: { industry: 'Equity Energy' } };
  const { services, drain } = await rig({ stocks: { XLE: fund } });
  const load = () => Promise.all(['NVDA', 'XLE', 'NOSUCH'].map((name) => loadProfile(stock(name), services)));
  const profiles = [
    { kind: 'company', sector: 'technology', industry: 'Semiconductors', country: 'United States' },
    { kind: 'fund', sector: 'energy', industry: 'Equity Energy', country: null },
    UNKNOWN,
  ];
  expect(await load()).toEqual(profiles);
  expect(drain().filter((request) => request.endsWith('getcrumb'))).toHaveLength(1);
  expect(await load()).toEqual(profiles);
  expect(drain()).toEqual([]);
});

it.each([
  ['^GSPC', 'index'],
  ['EURUSD=X', 'currency'],
  ['CL=F', 'commodity'],
  ['my/../prices?', null],
])('needs no request for %s', async (symbol, kind) => {
  const { services, drain } = await rig();
  expect(await loadProfile(stock(symbol), services)).toEqual({ ...UNKNOWN, kind });
  expect(drain()).toEqual([]);
});

it('gets one new crumb for all the requests that a stale one failed', async () => {
  const { services, clock, drain } = await rig();
  await loadProfile(stock('NVDA'), services);
  clock.advance(DAY_MS);
  drain();
  const profiles = await Promise.all(['AAPL', 'HP'].map((symbol) => loadProfile(stock(symbol), services)));
  expect(profiles.map(({ sector }) => sector)).toEqual(['technology', 'energy']);
  expect(drain().filter((request) => request.endsWith('getcrumb'))).toHaveLength(1);
});

it.each(['block', 'throttle', '500', 'malformed'] as const)(
  'is unknown, in silence, on %s',
  async (fault) => {
    const printers = (['log', 'warn', 'error'] as const).map((name) => vi.spyOn(console, name));
    onTestFinished(() => void vi.restoreAllMocks());
    for (const host of ['finance.yahoo.com', 'query1.finance.yahoo.com', 'query2.finance.yahoo.com']) {
      const { services } = await rig({ faults: { [host]: fault } });
      expect(await loadProfile(stock('NVDA'), services)).toEqual(UNKNOWN);
    }
    for (const printer of printers) expect(printer).not.toHaveBeenCalled();
  },
);
