import { plural } from '../../../shared/figures';
import { joined, say, type Message } from '../../../shared/message';
import { DAY_MS, isoDate } from '../../../shared/time';
import type { ChipResult } from '../../analysis/chip-race';
import type { Probe } from '../services';
import { textOf, type Lookup, type Service, type Web } from '../web/web';
import { readSummary, type SummaryFile } from './mlperf-tables';

const MLCOMMONS: Service = { name: 'MLCommons', rate: { requests: 5, perMs: 1000 } };

export interface Benchmark {
  round: string;
  knownAtMs: number;
  results: ChipResult[];
  /** Why an earlier round stands in for the newest. */
  notes: Message[];
}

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

const FIRST_ROUND = published('v4.1', '2024-08-28', 'summary_results.json');

const PUBLISHED = [
  FIRST_ROUND,
  published('v5.0', '2025-04-02', 'summary_results.json'),
  published('v5.1', '2025-09-09', 'summary_results.json'),
  published('v6.0', '2026-04-01', 'summary_results.json'),
  // Published in September; the end of the month can't be too early.
  published('v6.1', '2026-09-30', 'summary.csv'),
];

const FIRST_EXPECTED_YEAR = 2027;

/** Null when the round has no summary file. */
async function fetchRound(web: Web, { name, files }: Round): Promise<ChipResult[] | null> {
  for (const file of files) {
    const url = `https://raw.githubusercontent.com/mlcommons/inference_results_${name}/main/${file}`;
    const response = await web.send(MLCOMMONS, url);
    if (response.status !== 404) return readSummary(file, await textOf(response));
  }
  return null;
}

/** The newest round of MLPerf Inference that was public at the as-of time, else the one before it. */
export async function loadBenchmark(web: Web, asOfMs: number): Promise<Benchmark | { missing: Message }> {
  const reasons: Message[] = [];
  for (const round of roundsAt(asOfMs)) {
    const lookup: Lookup<ChipResult[] | null> = {
      service: MLCOMMONS,
      key: `mlperf:inference:${round.name}`,
      freshForMs: (round.isExpected ? 7 : 90) * DAY_MS,
      fetch: () => fetchRound(web, round),
    };
    // An expected round's date is unknown, so it counts only from when it was seen.
    const found = await (round.isExpected ? web.snapshot(lookup, asOfMs, Infinity) : web.load(lookup));
    if ('missing' in found || !found.value) {
      reasons.push('missing' in found ? found.missing : `MLCommons has no summary of round ${round.name}.`);
      continue;
    }
    return {
      round: round.name,
      knownAtMs: round.isExpected ? found.fetchedAt : round.fromMs,
      results: found.value,
      notes: reasons.map((reason) => say`${reason} The chips are compared on MLPerf round ${round.name}.`),
    };
  }
  const tooEarly = `Rostrum reads MLPerf results from the round of ${isoDate(FIRST_ROUND.fromMs)} on.`;
  return { missing: reasons.length > 0 ? joined(reasons) : tooEarly };
}

export const MLPERF_PROBE: Probe = {
  name: 'MLPerf',
  purpose: 'AI chip benchmarks',
  async run({ web }) {
    for (const round of roundsAt(web.clock.now())) {
      const results = await fetchRound(web, round);
      if (results)
        return {
          status: 'works',
          detail: `Round ${round.name} has ${plural(results.length, 'usable result')}.`,
        };
    }
    return {
      status: 'fails',
      detail: 'MLCommons has no summary of a recent round where Rostrum looks.',
      mend: 'The files may have moved; update Rostrum.',
    };
  },
};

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
function roundsAt(asOfMs: number): Round[] {
  const year = new Date(asOfMs).getUTCFullYear();
  const expected = [year - 1, year].filter((each) => each >= FIRST_EXPECTED_YEAR).flatMap(expectedIn);
  return [...PUBLISHED, ...expected]
    .filter(({ fromMs }) => fromMs <= asOfMs)
    .slice(-2)
    .reverse();
}
