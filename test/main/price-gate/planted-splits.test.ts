import { readFileSync, readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { hasTestData, testData } from '../../support/test-data';
import { read } from '../sources/files/price-files';
import { gate, unadjusted } from './bars';

const [SEEN, EVERY] = [60, 97];

/** Real stretches of each share, each with a split to be planted on its last bar. */
const stretches = (hasTestData ? readdirSync(testData('universe')) : [])
  .filter((name) => name.endsWith('.csv'))
  .flatMap((name) => {
    const { candles } = read(readFileSync(testData('universe', name)));
    return candles.flatMap((_, at) => (at > 0 && at % EVERY === 0 ? [candles.slice(at - SEEN, at + 1)] : []));
  });

function outcomeOf(candles, ratio) {
  const { splits, doubts } = gate(unadjusted(candles, SEEN, ratio));
  const found = splits.find(({ at }) => at === candles[SEEN].closedAt);
  if (found) return Math.abs(found.ratio / ratio - 1) < 1e-9 ? 'restated' : 'misread';
  return doubts.length > 0 ? 'asked' : 'missed';
}

describe.skipIf(!hasTestData)('splits planted in real prices', () => {
  it.each([
    [1.25, 0.44],
    ...[1.5, 2, 3].map((ratio) => [ratio, 0.02]),
    ...[4, 5, 10, 20, 1 / 2, 1 / 5, 1 / 10, 1 / 20].map((ratio) => [ratio, 0.005]),
  ])('of %f for one are never misread, and missed in at most %f of cases', (ratio, mostMissed) => {
    const outcomes = stretches.map((candles) => outcomeOf(candles, ratio));
    const shareOf = (kind) => outcomes.filter((outcome) => outcome === kind).length / outcomes.length;
    expect(shareOf('misread')).toBe(0);
    expect(shareOf('missed')).toBeLessThan(mostMissed);
    expect(shareOf('restated') > 0.9).toBe(ratio !== 1.25);
  });
});
