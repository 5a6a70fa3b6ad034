import { indexFacts, type Dossier } from '../dossier/dossier';
import { FITTED_UNTIL, FORECAST_GAP } from '../dossier/forecast';
import { formatPercent, formatPrice, plural, signed } from '../figures';
import type { Verdict } from './verdict';

const LONGEST_FITTED_DAYS = 366;

/** No count is fine enough for a decimal, or for a certainty. */
export function formatChance(chance: number): string {
  if (chance < 0.01) return 'under 1%';
  return chance > 0.99 ? 'over 99%' : `${Math.round(chance * 100)}%`;
}

function describeRight(right: number): string {
  const percent = Math.round(right * 100);
  const judged =
    percent < 48 ? ', which is worse than a coin toss' : percent <= 55 ? ', which is about a coin toss' : '';
  return `The chance that this call is right is ${formatChance(right)}${judged}.`;
}

/** The odds in one sentence or two, and then what else bears on them. Empty for a verdict from before there were odds. */
export function describeOdds({ odds, horizonDays }: Verdict, dossier: Dossier): string[] {
  const { forecast, missing, asOf } = dossier;
  if (!odds || !forecast) {
    const why = missing.find(({ what }) => what === FORECAST_GAP)?.why;
    return why ? [`There are no odds. ${why}`] : [];
  }
  const { range, up, right } = odds;
  const end = (price: number): string =>
    `${formatPrice(price)} (${signed(formatPercent((price / forecast.price - 1) * 100))})`;
  const implied = indexFacts(dossier.facts).get('options.implied_move');
  const ownMove = `the forecast's is ±${formatPercent(forecast.volatility * 100)}`;
  return [
    `In ${plural(horizonDays, 'day')}, 8 times in 10, the price ends between ${end(range.p10)} and ${end(range.p90)}.`,
    right === null ? `The chance that it ends higher is ${formatChance(up)}.` : describeRight(right),
    forecast.earningsMove !== undefined && 'The range is widened for the earnings report.',
    implied !== undefined &&
      `Options imply a typical move of ±${formatPercent(implied.value)}, where ${ownMove}.`,
    horizonDays > LONGEST_FITTED_DAYS &&
      'No horizon over a year was fitted, so take these odds as a rough guess.',
    asOf < FITTED_UNTIL &&
      'The odds were fitted on prices up to 2021, so on this date they are partly hindsight.',
  ].filter((sentence) => sentence !== false);
}
