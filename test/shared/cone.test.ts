import { expect, it } from 'vitest';
import { chartLevelsOf, coneOf, edgeOf, needsLogScale, placeInCone } from '../../src/shared/debate/cone';

const range = { p05: 40, p10: 50, p25: 80, p50: 100, p75: 125, p90: 400, p95: 500 };
const verdict: any = { odds: { range }, horizonDays: 28 };
const dossierOn = (timeframe: string, assetClass = 'stock', sessions = 19): any => ({
  asOf: '2024-03-01T23:59:59.999Z',
  timeframe,
  instrument: { assetClass },
  forecast: { price: 100, sessions },
});

it('runs from the starting price to the range, and widens with the root of time in log price', () => {
  const cone = coneOf(verdict, dossierOn('1d'), []);
  const edge = edgeOf(cone, 'p90');
  expect(cone.endsOn).toBe('2024-03-29');
  expect([edge[0], edge.at(-1)]).toEqual([
    [0, 100],
    [1, 400],
  ]);
  // A quarter of the way, half of the fourfold move is a doubling.
  expect(new Map(edge).get(0.25)).toBeCloseTo(200);
});

it('moves its middle with time itself', () => {
  const cone = { ...coneOf(verdict, dossierOn('1d'), []), price: 6.25 };
  // The middle rises sixteenfold, so it has doubled a quarter of the way. The edge is then twice that.
  expect(new Map(edgeOf(cone, 'p90')).get(0.25)).toBeCloseTo(25);
});

it("counts the horizon in the chart's own bars", () => {
  const hours = (day: string, count: number): any[] =>
    Array.from({ length: count }, (_, hour) => ({ time: Date.parse(`${day}T14:30Z`) + hour * 3_600_000 }));
  const candles = [...hours('2024-02-29', 7), ...hours('2024-03-01', 3)];
  expect(coneOf(verdict, dossierOn('1d'), []).bars).toBe(19);
  expect(coneOf(verdict, dossierOn('1w'), []).bars).toBe(4);
  expect(coneOf(verdict, dossierOn('1h'), candles).bars).toBe(19 * 7);
  expect(coneOf(verdict, dossierOn('4h', 'crypto', 28), []).bars).toBe(28 * 6);
});

it.each([null, undefined])('is not drawn when the odds are %s', (odds) => {
  expect(coneOf({ odds, horizonDays: 28 }, dossierOn('1d'), [])).toBeNull();
});

it('says where a close fell', () => {
  expect([49, 50, 80, 126, 401].map((close) => placeInCone(range, close))).toEqual([
    'below the cone',
    'inside the 80% band',
    'inside the 50% band',
    'inside the 80% band',
    'above the cone',
  ]);
});

it('takes a log scale only for prices many times apart, and all above zero', () => {
  expect([[], [50, 150], [50, 400], [-5, 400]].map(needsLogScale)).toEqual([false, false, true, false]);
});

it('names each level once', () => {
  const levels: any = [
    { side: 'above', price: 104, action: 'HOLD', basis: { kind: 'rules' } },
    { side: 'below', price: 90, action: null, basis: { kind: 'stop' } },
  ];
  const drawn = chartLevelsOf({ plan: { entry: 100, stop: 90, target: 120 }, levels });
  expect(drawn.map(({ name, price }) => `${name} ${price}`)).toEqual([
    'Entry 100',
    'Stop 90',
    'Target 120',
    'HOLD above 104',
  ]);
});
