import { describe, expect, it } from 'vitest';
import { describeOutlook, oddsCells } from '../../../src/shared/debate/odds-cells';

const range = { p05: 85, p10: 90, p25: 95, p50: 101, p75: 106, p90: 112.5, p95: 118 };
const odds = { range, up: 0.54, right: 0.526, stopTouched: 0.2, targetTouched: 0.3 };
const plan = { entry: 100, stop: 88, target: 115 };

describe("a verdict's odds in a list", () => {
  it('gives the chance, the range, the stop and the target', () => {
    expect(oddsCells({ odds, plan })).toEqual({
      right: '53%',
      range: '90.00 to 112.50',
      stop: '88.00',
      target: '115.00',
    });
    expect(describeOutlook({ odds, plan, horizonDays: 30 })).toBe(
      'Entry 100.00, stop 88.00, target 115.00. Chance right: 53%. 80% range in 30 days: 90.00 to 112.50.',
    );
  });

  it('gives a HOLD its range alone', () => {
    const hold = { odds: { ...odds, right: null }, plan: null };
    expect(oddsCells(hold)).toEqual({ right: '–', range: '90.00 to 112.50', stop: '–', target: '–' });
    expect(describeOutlook(hold)).toBe('80% range: 90.00 to 112.50.');
  });

  it.each([null, {}, { odds: null, plan: null }])('shows dashes for %j', (verdict) => {
    expect(Object.values(oddsCells(verdict))).toEqual(['–', '–', '–', '–']);
    expect(describeOutlook(verdict ?? {})).toBe('');
  });
});
