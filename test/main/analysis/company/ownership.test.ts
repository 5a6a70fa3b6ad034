import { expect, it } from 'vitest';
import { holdersChange } from '../../../../src/main/analysis/ownership/holders';
import { distinctTrades, worth } from '../../../../src/main/analysis/ownership/insiders';
import { optionFlow } from '../../../../src/main/analysis/ownership/options';
import { DAY_MS } from '../../../../src/shared/time';

it("counts only the last session's options, and finds those far above the mean", () => {
  const contract = (side, volume: number, day = 9) => ({
    side,
    volume,
    strike: 100,
    tradedAt: (day + 0.7) * DAY_MS,
  });
  const chain = [contract('call', 90), contract('put', 20), contract('put', 10), contract('put', 5000, 8)];
  expect(optionFlow(chain, 2)).toMatchObject({
    calls: 90,
    puts: 30,
    day: 9 * DAY_MS,
    unusual: [{ volume: 90 }],
  });
  expect(optionFlow(chain, 2.25).unusual).toEqual([]);
  expect(optionFlow([], 2)).toBeNull();
});

it("weighs holders by their shares, without new filers or another quarter's", () => {
  const holder = (shares: number, change: number, reportedFor = 2) => ({ shares, change, reportedFor });
  // From 800 + 100 + 100 to 880 + 50 + 100.
  const holdings = [holder(880, 0.1), holder(50, -0.5), holder(100, 0), holder(900, 1), holder(700, 0.4, 3)];
  expect(holdersChange(holdings)).toEqual({ change: expect.closeTo(3), reportedFor: 2 });
  expect(holdersChange(holdings.slice(1))).toBeNull();
});

const sale = (day: number, shares: string) => ({
  side: 'sold',
  day,
  shares,
  price: '0.1',
  sharesAfter: '7',
  planned: false,
});
const form = (filedOn: number, trades, more = {}) => ({
  filedOn,
  owner: 'A',
  role: 'officer' as const,
  amends: null,
  trades,
  ...more,
});
const amending = { amends: { filedOn: 5 } };

it.each([
  ['an amendment of the size', [form(8, [sale(4, '6')], amending)], 0.6],
  ['an amendment of the date', [form(8, [sale(3, '3')], amending)], 0.3],
  ['two amendments', [form(8, [sale(4, '6')], amending), form(9, [sale(4, '9')], amending)], 0.9],
  ['an amendment that adds a trade', [form(8, [sale(2, '6')], amending)], 0.9],
  ["another insider's amendment", [form(8, [sale(4, '6')], { ...amending, owner: 'B' })], 0.9],
  ['a joint filer', [form(5, [sale(4, '3')], { owner: 'B' })], 0.3],
])('counts a sale once after %s', (_case, later, dollars) => {
  expect(worth(distinctTrades([form(5, [sale(4, '3')]), ...later]))).toBe(dollars);
});

const lot = (shares: string, price: string) => ({ ...sale(4, shares), price });

it.each([
  ['the size of one', [lot('25', '2')], 10 + 50 + 90],
  ['the price of one', [lot('20', '2.5')], 10 + 50 + 90],
  ['the date of one', [{ ...lot('20', '2'), day: 3 }], 10 + 40 + 90],
  ['only what was held after one', [{ ...lot('20', '2'), sharesAfter: '9' }], 10 + 40 + 90],
  ['a sale that was left out', [lot('5', '4')], 10 + 40 + 90 + 20],
  ['all of them', [lot('11', '1.5'), lot('21', '2.5'), lot('31', '3.5')], 16.5 + 52.5 + 108.5],
  ['all of them in one line', [lot('60', '2.5')], 150],
])("keeps a day's other sales when an amendment gives %s", (_case, lines, dollars) => {
  const original = form(5, [lot('10', '1'), lot('20', '2'), lot('30', '3')]);
  expect(worth(distinctTrades([original, form(8, lines, amending)]))).toBe(dollars);
});
