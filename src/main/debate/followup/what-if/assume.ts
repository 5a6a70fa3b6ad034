import type { Dossier, Fact } from '../../../../shared/dossier/dossier';
import { factName } from '../../../../shared/dossier/fact-names';
import type { Forecast } from '../../../../shared/dossier/forecast';
import { badInput } from '../../../../shared/errors';
import { formatValue, listed } from '../../../../shared/figures';
import type { Rules } from '../../../../shared/settings/rules';
import { withVolatility } from '../../../dossier/forecast';
import { areRelated, withDependants } from './dependants';

/** A dossier with something changed. */
export interface Altered {
  dossier: Dossier;
  /** A few words for each change. */
  changes: string[];
  /** What was worked out again, and what was kept. */
  notes: string[];
}

export const CLOSES = ['price.close', 'daily.close'];

/** Facts that a what-if can't set: the debate's terms, the track record, the live price, and any whose value is repeated in a label or warning. */
const FIXED =
  /^(horizon|held(\..*)?|past\..*|price\.live.*|size\.kelly|cycle\.phase|exposure\..*|earnings\.days)$/;

const RANGES: [ids: RegExp, least: number, most: number][] = [
  [/rsi\.14(\.past)?$|^fear_greed|^(holders|off_exchange)\.share$/, 0, 100],
  [/^news\.sentiment$|^trend\.alignment$/, -1, 1],
  [/\.fit$/, 0, 1],
  [/^correlation/, -1, 1],
  [/^c?var\./, -100, 0],
  [/^change\.|^gap\.open$/, -100, Infinity],
  [
    /^(volatility|atr|support|resistance|range|year|fib)\.|(volume\.ratio|implied_move)$|[es]ma\.\d+$|^bb\.(upper|lower|width)$|^company\.(pe|peg)$/,
    0,
    Infinity,
  ],
];

export const isChangeable = ({ id, quoted, kind, lookedUp }: Fact): boolean =>
  !quoted && !lookedUp && kind !== 'event' && !FIXED.test(id);

function requireChangeable({ facts }: Dossier, id: string, value: number): Fact {
  const fact = facts.find((entry) => entry.id === id);
  if (!fact) {
    const ids = facts.filter(isChangeable).map((entry) => entry.id);
    throw badInput(`The dossier has no fact "${id}"; choose from ${ids.join(', ')}.`);
  }
  if (!isChangeable(fact))
    throw badInput(`${factName(fact)} can't be changed in a what-if; choose a measured figure.`);
  const [, least = -Infinity, most = Infinity] = RANGES.find(([ids]) => ids.test(id)) ?? [];
  if (value < least || value > most) {
    const range = most === Infinity ? `${least} or more` : `from ${least} to ${most}`;
    throw badInput(`${fact.label} can't be ${value}; give a value that is ${range}.`);
  }
  return fact;
}

export const labelsOf = (facts: readonly Fact[]): string => listed(facts.map(({ label }) => label));

/** The forecast in proportion to a volatility that the user has set. Null if that is unchanged. */
function rescaledForecast(original: Dossier, altered: Dossier): Forecast | null {
  const volatilityIn = ({ facts }: Dossier): number =>
    facts.find(({ id }) => id === 'volatility.30d')?.value ?? Number.NaN;
  const factor = volatilityIn(altered) / volatilityIn(original);
  const { forecast } = original;
  if (!forecast || factor === 1 || !Number.isFinite(factor)) return null;
  if (factor === 0)
    throw badInput('A volatility of 0 leaves no range to give odds on; give a value above 0.');
  return withVolatility(forecast, forecast.volatility * factor);
}

/** Sets facts to the user's values. */
export function assumeFacts(dossier: Dossier, values: Record<string, number>, rules: Rules): Altered {
  const set = Object.entries(values)
    .map(([id, value]) => ({ was: requireChangeable(dossier, id, value), value }))
    .filter(({ was, value }) => was.value !== value);
  if (set.length === 0) return { dossier, changes: [], notes: [] };
  const ids = set.map(({ was }) => was.id);
  const facts = dossier.facts.map((fact): Fact => {
    const value = set.find(({ was }) => was === fact)?.value;
    if (value === undefined) return fact;
    const { barTime: _barTime, ...undated } = fact;
    return { ...undated, value, assumed: true, source: 'you, in this what-if', knownAt: dossier.asOf };
  });
  const { dossier: altered, redone } = withDependants({ ...dossier, facts }, ids, rules);
  const forecast = rescaledForecast(dossier, altered);
  const kept = dossier.facts.filter(
    ({ id, quoted, lookedUp }) =>
      !quoted &&
      !lookedUp &&
      !ids.includes(id) &&
      !redone.some((fact) => fact.id === id) &&
      ids.some((other) => areRelated(id, other)),
  );
  return {
    dossier: forecast ? { ...altered, forecast } : altered,
    changes: set.map(
      ({ was, value }) => `${was.label} is ${formatValue({ ...was, value })}, not ${formatValue(was)}`,
    ),
    notes: [
      `Worked out again from what you set: ${listed([...redone.map(({ label }) => label), 'the regime', ...(forecast ? ['the odds'] : [])])}.`,
      ...(kept.length > 0 ? [`Kept, though they may not fit what you set: ${labelsOf(kept)}.`] : []),
      "The chart's lines and the desks' exhibits do not follow a fact that you set.",
    ],
  };
}
