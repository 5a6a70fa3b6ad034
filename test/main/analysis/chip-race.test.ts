import { expect, test } from 'vitest';
import { powerHeats, speedHeats, standings } from '../../../src/main/analysis/chip-race';

const entry = (maker, result, more = {}) => ({
  maker,
  result,
  chip: maker,
  model: 'a',
  scenario: 'Offline',
  unit: 'Tokens/s',
  accelerators: 8,
  watts: null,
  ...more,
});
const shares = (heats) =>
  Object.fromEntries([...standings(heats)].map(([maker, { share }]) => [maker, Number(share.toFixed(6))]));

test('a standing is the geometric mean of per-chip results in shared tests', () => {
  const heats = speedHeats([
    entry('nvidia', 800),
    entry('nvidia', 1000, { accelerators: 16 }),
    entry('amd', 1440, { accelerators: 16 }),
    entry('nvidia', 800, { model: 'b' }),
    entry('amd', 320, { model: 'b' }),
    entry('google', 9000, { scenario: 'Server' }),
    entry('google', 9000, { unit: 'Samples/s' }),
  ]);
  // The root of 0.9 x 0.4. Google met no rival, so it is absent rather than first or last.
  expect(shares(heats)).toEqual({ nvidia: 100, amd: 60 });
});

test('the best maker is 100 even if it loses a test', () => {
  const results = [entry('nvidia', 100), entry('amd', 25)];
  results.push(entry('nvidia', 64, { model: 'b' }), entry('amd', 100, { model: 'b' }));
  expect(shares(speedHeats(results))).toEqual({ nvidia: 100, amd: 62.5 });
});

test('a lower latency wins, and only against a system of the same size', () => {
  const unit = 'Latency (s)';
  const results = [entry('nvidia', 20, { unit }), entry('amd', 16, { unit }), entry('amd', 30, { unit })];
  results.push(entry('nvidia', 2, { unit, accelerators: 72 }));
  expect(shares(speedHeats(results))).toEqual({ nvidia: 80, amd: 100 });
});

test('work per watt counts only the systems that measured their power', () => {
  const results = [
    entry('nvidia', 900, { watts: 300 }),
    entry('amd', 400, { watts: 100 }),
    entry('google', 999),
  ];
  expect(shares(powerHeats(results))).toEqual({ nvidia: 75, amd: 100 });
});
