import type { Terms } from '../../../shared/debate/events';
import { SPECIALISTS } from '../../../shared/debate/war-room';
import type { BaseRate, CaseCount } from '../../../shared/dossier/base-rate';
import { indexFacts, type Dossier } from '../../../shared/dossier/dossier';
import { rememberUpTo } from '../../analysis/remember';
import { SERIES_NAMES, type SeriesName } from '../../../shared/series';
import type { ImportedSeries } from '../../sources/series/imported-series';
import { hasData } from '../war-room/sight';
import { keyOf, signOf, type RuleReading } from './attach';
import { casesOf, countOf, readTrials, separate, trialsIn } from './cases';
import { RULE_SETS, dossierAt, leaningReadings, type History, type RuleSet } from './past-readings';
import { pooledCount } from './pooled';

/** With fewer separate cases, nothing is concluded. */
const FEWEST_CASES = 30;
/** A history of fewer horizons is short, and gives way to the pool. Four years are 48 horizons of 30 days. */
const SHORT_HISTORY = 50;
/** In standard errors. By luck, one of twenty readings gets this far in about one debate of twenty. */
const BEYOND_LUCK = 3;

const worthOf = (count: CaseCount | null): number => count?.pool?.worth ?? count?.cases ?? 0;

/** `sign` is 1 for a reading that leans toward BUY. */
export function findingOf(count: CaseCount, sign: number): BaseRate['finding'] {
  const { cases, higher, usual } = count;
  if (worthOf(count) < FEWEST_CASES) return 'too-few';
  // Half a case is taken off the gap, since counts come in whole steps.
  const gap = Math.abs(higher / cases - usual) - 0.5 / worthOf(count);
  if (gap < BEYOND_LUCK * Math.sqrt((usual * (1 - usual)) / worthOf(count))) return 'nothing';
  return (higher / cases - usual) * sign > 0 ? 'borne-out' : 'reversed';
}

/** The rules that anyone in the debate goes by. A role and the devil's advocate read the signals too. */
function setsIn(dossier: Dossier, { format, devil, roster }: Terms): RuleSet[] {
  if (format === 'bull-bear') return ['signal', 'juror'];
  return [
    ...SPECIALISTS.filter((seat) => hasData(dossier, seat)),
    ...(devil || roster ? (['signal'] as const) : []),
  ];
}

/** Every reading of the debate that leans one way, with the rules that it comes from. */
export function readingsIn(dossier: Dossier, terms: Terms): { set: RuleSet; reading: RuleReading }[] {
  return setsIn(dossier, terms).flatMap((set) =>
    leaningReadings(set, dossier, terms.rules).map((reading) => ({ set, reading })),
  );
}

/** The dossier, with what followed each of its readings before. */
export async function withCountedRates(
  { dossier, bars, daily, benchmark }: Pick<History, 'bars' | 'daily' | 'benchmark'> & { dossier: Dossier },
  terms: Terms,
  imported: Pick<ImportedSeries, 'points'>,
): Promise<Dossier> {
  const { instrument, origin, profile } = dossier;
  const { horizonDays, rules } = terms;
  const series = rememberUpTo(SERIES_NAMES.length, (name: SeriesName) => imported.points(name));
  const asOfMs = Date.parse(dossier.asOf);
  const history = { instrument, origin, profile, asOfMs, horizonDays, bars, daily, benchmark, rules, series };
  const today = readingsIn(dossier, terms).map(({ set, reading }) => ({
    set,
    reading,
    // The pool's years would tell a blind debate when it is.
    pooled: terms.blind ? null : pooledCount(keyOf(reading), set, history),
  }));

  const trials = trialsIn(history);
  const isShort = separate(trials).length < SHORT_HISTORY;
  const rebuilt = indexFacts(dossierAt(asOfMs, history, RULE_SETS)?.dossier.facts ?? []);
  const counted = today.filter(
    ({ reading, pooled }) =>
      reading.claim.facts.every((id) => rebuilt.has(id)) && !(isShort && worthOf(pooled) >= SHORT_HISTORY),
  );
  const sets = [...new Set(counted.map(({ set }) => set))];
  const read = sets.length > 0 ? await readTrials(trials, history, sets) : [];

  const baseRates: Record<string, BaseRate> = {};
  for (const entry of today) {
    const { reading, pooled } = entry;
    const cases = counted.includes(entry) ? casesOf(keyOf(reading), read) : null;
    const own = cases && countOf(cases, horizonDays);
    const count = worthOf(own) >= Math.min(FEWEST_CASES, worthOf(pooled)) ? own : pooled;
    if (count) baseRates[keyOf(reading)] = { finding: findingOf(count, signOf(reading)), count };
  }
  return { ...dossier, baseRates };
}
