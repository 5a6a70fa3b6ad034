import { startingPrice, type Dossier, type FactIndex } from '../../../shared/dossier/dossier';
import type { Forecast } from '../../../shared/dossier/forecast';
import { formatPrice, priceDecimals } from '../../../shared/figures';
import { isTextbook, type Rules } from '../../../shared/settings/rules';
import type { Plan } from '../../../shared/debate/verdict';
import { levelTouched } from '../../analysis/odds/chances';
import { roundTo } from '../../analysis/statistics';
import { factsIn } from '../../dossier/fact-index';

/** The stop sits this far beyond its level, so that a touch of the level does not trigger it. */
const BEYOND_LEVEL_ATRS = 0.1;
/** A level may make the range's stop this many times as far away, and no more. */
const FURTHEST_STRETCH = 1.15;
const LEVEL_NUMBERS = [1, 2, 3];

type Direction = 1 | -1;
type Exit = { plan: Plan; basis: string } | { impossible: string };

const levelName = (direction: Direction): string => (direction === 1 ? 'support' : 'resistance');

const beyondLevel = (direction: Direction, level: number): string =>
  `just ${direction === 1 ? 'under' : 'over'} the ${levelName(direction)} at ${formatPrice(level)}`;

/** A quiet market on short bars needs more decimals than its price does. */
const decimalsFor = (price: number, distance: number): number =>
  Math.max(priceDecimals(price), Math.ceil(-Math.log10(distance)) + 1);

const checked = (plan: Plan, basis: string): Exit =>
  plan.stop > 0 && plan.target > 0 && Number.isFinite(plan.stop + plan.target)
    ? { plan, basis }
    : { impossible: 'the price swings too widely for a stop and a target' };

function byAtr(direction: Direction, entry: number, facts: FactIndex, rules: Rules): Exit {
  const atr = facts.get('atr.14')?.value;
  if (!atr) return { impossible: 'there is no ATR to set a stop by' };

  const level = facts.get(`${levelName(direction)}.1`)?.value ?? Number.NaN;
  // Negative where a newer close is already through the level.
  const levelAtrs = roundTo((direction * (entry - level)) / atr, 9);
  const onLevel = levelAtrs >= rules.nearestSupportAtrs && levelAtrs <= rules.furthestSupportAtrs;
  const distance = atr * (onLevel ? levelAtrs + BEYOND_LEVEL_ATRS : rules.stopAtrs);

  const decimals = decimalsFor(entry, distance);
  const stop = roundTo(entry - direction * distance, decimals);
  const target = roundTo(entry + (entry - stop) * rules.rewardToRisk, decimals);
  return checked(
    { entry, stop, target },
    onLevel ? beyondLevel(direction, level) : `${rules.stopAtrs} ATR away`,
  );
}

function byRange(direction: Direction, forecast: Forecast, facts: FactIndex, rules: Rules): Exit {
  const entry = forecast.price;
  const edge = levelTouched(forecast, direction === 1 ? -1 : 1, rules.stopChance / 100);
  const margin = direction * BEYOND_LEVEL_ATRS * (facts.get('atr.14')?.value ?? 0);
  // In logs, since the range of a long horizon reaches most of the way to zero.
  const stretchTo = (price: number): number => Math.log(price / entry) / Math.log(edge / entry);
  const level = LEVEL_NUMBERS.map((number) => facts.get(`${levelName(direction)}.${number}`)?.value).find(
    (price) =>
      price !== undefined && stretchTo(price - margin) > 1 && stretchTo(price - margin) <= FURTHEST_STRETCH,
  );
  const rounded = (price: number): number => roundTo(price, decimalsFor(price, Math.abs(price - entry)));
  return checked(
    {
      entry,
      stop: rounded(level === undefined ? edge : level - margin),
      target: rounded(levelTouched(forecast, direction, rules.targetChance / 100)),
    },
    level === undefined ? 'outside the usual swings' : beyondLevel(direction, level),
  );
}

/** The forecast that the stop, the target and the likely move follow; undefined where the ATR rule stands. */
export const forecastToPlanBy = ({ forecast }: Dossier, rules: Rules): Forecast | undefined =>
  isTextbook(rules) || !forecast?.volatility ? undefined : forecast;

/** A stop and a target for a long (1) or a short (-1), or why there can be none. */
export function planExit(direction: Direction, dossier: Dossier, rules: Rules): Exit {
  const facts = factsIn(dossier);
  const entry = startingPrice(facts)?.value;
  if (entry === undefined) return { impossible: 'there is no price to start from' };
  const forecast = forecastToPlanBy(dossier, rules);
  return forecast
    ? byRange(direction, { ...forecast, price: entry }, facts, rules)
    : byAtr(direction, entry, facts, rules);
}
