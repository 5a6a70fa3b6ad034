import { DAY_MS, isoDate } from '../../../shared/time';
import type { DatedValue } from '../../analysis/dated-series';
import type { Probe, ProbeResult } from '../services';
import { fetchCurrent, fetchVintage } from './fred';

const MONTH_MS = 30 * DAY_MS;

function resultOf(rows: DatedValue[] | null, what: string): ProbeResult {
  const [day, value] = rows?.at(-1) ?? [];
  if (day !== undefined) return { status: 'works', detail: `The ${what} for ${isoDate(day)} is ${value}%.` };
  const mend = 'Try again later, or import the series with "rostrum series import".';
  return { status: 'fails', detail: `It gave no ${what} for the date asked.`, mend };
}

export const MACRO_PROBES: Probe[] = [
  {
    name: 'FRED',
    purpose: 'Yields, oil, inflation and jobs',
    run: async ({ web }) =>
      resultOf(await fetchCurrent(web, 'DGS10', web.clock.now() - MONTH_MS), '10-year yield'),
  },
  {
    name: 'ALFRED',
    purpose: 'Inflation and jobs as they stood on a past date',
    run: async ({ web }) =>
      resultOf(await fetchVintage(web, 'UNRATE', web.clock.now() - MONTH_MS), 'unemployment rate'),
  },
];
