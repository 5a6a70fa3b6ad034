import { idsOf, indexFacts, type Fact } from '../../dossier/dossier';
import { factName } from '../../dossier/fact-names';
import { formatNumber, formatValue, plural, signed } from '../../figures';
import type { Timeframe } from '../../timeframe';
import { both, keysOf, type Pair } from './rows';

export interface FactDifference {
  id: string;
  /** Null: missing from that session. */
  a: Fact | null;
  b: Fact | null;
  /** B less A; null when one is missing or they are not comparable. */
  difference: number | null;
  /** Why two values that are both there are not subtracted. */
  incomparable: string | null;
  /** How many points of the two debates cite it. */
  citations: number;
}

export interface FactComparison {
  /** Each list has what matters most first. */
  changed: FactDifference[];
  missing: FactDifference[];
  incomparable: FactDifference[];
  /** How many are equal to the digits shown. */
  same: number;
}

export interface ComparedEvidence {
  facts: readonly Fact[];
  timeframe: Timeframe;
  /** A fact's id once for each point that cites it. */
  cited: readonly string[];
}

/**
 * The ids of the facts that are read from bars other than daily ones. A dossier begins with the readings of its
 * own bars, which share a source unless the user has assumed them.
 */
function notDaily({ facts, timeframe }: ComparedEvidence): string[] {
  const ownBars = facts.find(({ assumed }) => !assumed)?.source;
  return timeframe === '1d'
    ? []
    : idsOf(facts.filter(({ id, source }) => id === 'price.close' || source === ownBars));
}

/** `levels` is why prices and amounts of the two have no common scale. */
function obstacle(a: Fact, b: Fact, levels: string | null, onOtherBars: ReadonlySet<string>): string | null {
  if (levels && (a.scale === 'price' || a.scale === 'amount')) return levels;
  if (a.unit !== b.unit || a.scale !== b.scale) return 'different units';
  if (onOtherBars.has(a.id)) return 'different timeframes';
  // An id such as the first headline's or the nearest peer's can stand for something else on another day.
  return a.label === b.label ? null : 'different things';
}

/** The relative gap, from 0 to 1, counted once more for each point that rests on the fact. */
function importance({ a, b, difference, citations }: FactDifference): number {
  const gap =
    a && b && difference !== null ? Math.abs(difference) / (Math.abs(a.value) + Math.abs(b.value)) : 1;
  return gap * (1 + citations);
}

export function compareFacts(grounds: Pair<ComparedEvidence>, levels: string | null): FactComparison {
  const indexes = both(grounds, ({ facts }) => indexFacts(facts));
  const citing = Map.groupBy(
    grounds.flatMap(({ cited }) => cited),
    (id) => id,
  );
  const onOtherBars = new Set(grounds[0].timeframe === grounds[1].timeframe ? [] : grounds.flatMap(notDaily));
  const ids = keysOf(indexes);
  const differences = ids
    .flatMap((id): FactDifference[] => {
      const [a, b] = both(indexes, (index) => index.get(id) ?? null);
      const entry = {
        id,
        a,
        b,
        difference: null,
        incomparable: null,
        citations: citing.get(id)?.length ?? 0,
      };
      if (!a || !b) return [entry];
      if (!obstacle(a, b, null, onOtherBars) && formatValue(a) === formatValue(b)) return [];
      const incomparable = obstacle(a, b, levels, onOtherBars);
      return [{ ...entry, incomparable, difference: incomparable ? null : b.value - a.value }];
    })
    .sort((one, other) => importance(other) - importance(one));
  return {
    changed: differences.filter(({ difference }) => difference !== null),
    missing: differences.filter(({ a, b }) => !a || !b),
    incomparable: differences.filter(({ incomparable }) => incomparable !== null),
    same: ids.length - differences.length,
  };
}

function describeDifference({ a, difference, incomparable }: FactDifference): string {
  if (!a || difference === null) return incomparable ?? '';
  if (a.scale === 'bars') return signed(plural(difference, 'bar'));
  const figure = signed(formatValue({ value: difference, scale: a.scale }));
  return a.scale === 'percent' ? figure.replace('%', ' points') : figure;
}

/** The fact's name, its value in A and in B, the difference or why there is none, and its citations. */
export function factCells(entry: FactDifference): [string, string, string, string, string] {
  const { a, b, citations } = entry;
  const labels = new Set([a, b].flatMap((fact) => (fact ? factName(fact) : [])));
  const value = (fact: Fact | null): string => {
    if (!fact) return 'missing';
    const hasUnit = (fact.scale === 'price' || fact.scale === 'amount') && fact.unit !== 'price';
    return `${formatValue(fact)}${hasUnit ? ` ${fact.unit}` : ''}`;
  };
  return [[...labels].join(' / '), value(a), value(b), describeDifference(entry), formatNumber(citations, 0)];
}

export const FACT_GROUPS = {
  changed: 'Facts that differ',
  missing: 'Facts that one side lacks',
  incomparable: 'Facts that are not comparable',
} as const;
