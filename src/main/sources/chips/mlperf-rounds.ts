import { DAY_MS } from '../../../shared/time';
import type { SummaryFile } from './mlperf-tables';

export interface Round {
  name: string;
  /** Tried in this order. */
  files: SummaryFile[];
  /** When it was public, or for a round that is only expected, when to start looking for it. */
  fromMs: number;
  isExpected: boolean;
}

const published = (name: string, date: string, file: SummaryFile): Round => ({
  name,
  files: [file],
  fromMs: Date.parse(date) + DAY_MS - 1,
  isExpected: false,
});

export const FIRST_ROUND = published('v4.1', '2024-08-28', 'summary_results.json');

const PUBLISHED = [
  FIRST_ROUND,
  published('v5.0', '2025-04-02', 'summary_results.json'),
  published('v5.1', '2025-09-09', 'summary_results.json'),
  published('v6.0', '2026-04-01', 'summary_results.json'),
  // Published in September; the end of the month can't be too early.
  published('v6.1', '2026-09-30', 'summary.csv'),
];
const FIRST_EXPECTED_YEAR = 2027;

/** MLCommons numbers a year's spring round N.0 and its autumn round N.1, where N is 6 in 2026. */
function expectedIn(year: number): Round[] {
  return ['04', '09'].map((month, minor) => ({
    name: `v${year - 2020}.${minor}`,
    files: ['summary.csv', 'summary_results.json'],
    fromMs: Date.parse(`${year}-${month}-01`),
    isExpected: true,
  }));
}

/** The newest two rounds that could be public by then, newest first. An older one says little about today's chips. */
export function roundsAt(asOfMs: number): Round[] {
  const year = new Date(asOfMs).getUTCFullYear();
  const expected = [year - 1, year].filter((each) => each >= FIRST_EXPECTED_YEAR).flatMap(expectedIn);
  return [...PUBLISHED, ...expected]
    .filter(({ fromMs }) => fromMs <= asOfMs)
    .slice(-2)
    .reverse();
}
