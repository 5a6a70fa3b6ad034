import type { Call, ScoredCall } from '../../../../shared/record/call';
import type { Costs } from '../../../../shared/record/costs';
import { FEWEST_CALLS, type Calibration, type ReliabilityBin } from '../../../../shared/record/scorecard';
import { clamp } from '../../../analysis/statistics';
import { resultOf } from '../scoring/outcome';
import { Overlaps, RateCounter } from './rate';

const BINS = 10;
/** A rate starts as if this many calls had already gone as expected. */
const PRIOR_CALLS = 30;

const binOf = (probability: number): number => clamp(Math.floor(probability * BINS + 1e-9), 0, BINS - 1);

interface Evidence {
  calls: number;
  /** These two discount overlapping calls. */
  right: number;
  weight: number;
}

const NO_EVIDENCE: Evidence = { calls: 0, right: 0, weight: 0 };

/** Turns a stated confidence into the chance of being right, from the outcomes that it has been told of. */
export class Calibrator {
  /** The formats mean different things by confidence, so each has its own counts. */
  private readonly evidence = new Map<string, Evidence>();
  private readonly overlaps = { 'bull-bear': new Overlaps(), 'war-room': new Overlaps() };

  add(call: Call, isRight: boolean): void {
    const { format, confidence } = call;
    const fresh = this.overlaps[format].weigh(call);
    for (const key of [format, `${format} ${binOf(confidence)}`]) {
      const { calls, right, weight } = this.evidence.get(key) ?? NO_EVIDENCE;
      this.evidence.set(key, {
        calls: calls + 1,
        right: right + fresh * Number(isRight),
        weight: weight + fresh,
      });
    }
  }

  /** The hit rate at such a confidence, shrunk toward the overall one; null while it is too early. */
  probability({ format, confidence }: Pick<Call, 'format' | 'confidence'>): number | null {
    const all = this.evidence.get(format) ?? NO_EVIDENCE;
    if (all.calls < FEWEST_CALLS) return null;
    const overall = (all.right + PRIOR_CALLS / 2) / (all.weight + PRIOR_CALLS);
    const { right, weight } = this.evidence.get(`${format} ${binOf(confidence)}`) ?? NO_EVIDENCE;
    return (right + PRIOR_CALLS * overall) / (weight + PRIOR_CALLS);
  }
}

class Reliability {
  private readonly bins = Array.from({ length: BINS }, () => ({ total: 0, hits: new RateCounter() }));

  add(call: Call, forecast: number, isRight: boolean): void {
    const bin = this.bins[binOf(forecast)];
    if (!bin) return;
    bin.total += forecast;
    bin.hits.add(call, isRight);
  }

  filled(): ReliabilityBin[] {
    return this.bins.flatMap(({ total, hits }) => {
      const hitRate = hits.rate();
      return hitRate.count > 0 ? [{ forecast: total / hitRate.count, hitRate }] : [];
    });
  }
}

/** Each call's probability comes only from outcomes that were known at its as-of time. */
export function calibrationOf(scored: readonly ScoredCall[], costs: Costs): Calibration {
  const calls = scored.filter(({ action }) => action !== 'HOLD').sort((a, b) => a.asOfMs - b.asOfMs);
  const byOutcome = calls.toSorted((a, b) => a.outcome.knownAtMs - b.outcome.knownAtMs);
  const isRight = ({ action, outcome }: ScoredCall): boolean =>
    resultOf(action, outcome.change, costs) === 'right';
  const [calibrator, stated, mapped] = [new Calibrator(), new Reliability(), new Reliability()];
  const errors = { count: 0, mapped: 0, stated: 0 };
  let told = 0;
  for (const call of calls) {
    for (let past; (past = byOutcome[told]) && past.outcome.knownAtMs <= call.asOfMs; told++) {
      calibrator.add(past, isRight(past));
    }
    const [hit, probability] = [isRight(call), calibrator.probability(call)];
    stated.add(call, call.confidence, hit);
    if (probability === null) continue;
    mapped.add(call, probability, hit);
    errors.count += 1;
    errors.mapped += (probability - Number(hit)) ** 2;
    errors.stated += (call.confidence - Number(hit)) ** 2;
  }
  const { count } = errors;
  return {
    stated: stated.filled(),
    mapped: mapped.filled(),
    brier: count > 0 ? { count, mapped: errors.mapped / count, stated: errors.stated / count } : null,
  };
}
