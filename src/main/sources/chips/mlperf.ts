import { plural } from '../../../shared/figures';
import { DAY_MS, isoDate } from '../../../shared/time';
import { joined, say, type Message } from '../../../shared/message';
import type { ChipResult } from '../../analysis/chip-race';
import type { Probe } from '../services';
import { textOf, type Lookup, type Service, type Web } from '../web/web';
import { FIRST_ROUND, roundsAt, type Round } from './mlperf-rounds';
import { readSummary } from './mlperf-tables';

const MLCOMMONS: Service = { name: 'MLCommons', rate: { requests: 5, perMs: 1000 } };

export interface Benchmark {
  round: string;
  knownAtMs: number;
  results: ChipResult[];
  /** Why an earlier round stands in for the newest. */
  notes: Message[];
}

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
