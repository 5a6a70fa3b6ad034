import type { VerdictLevel } from '../../../shared/debate/levels';
import type { Session } from '../../../shared/debate/session';
import type { Action } from '../../../shared/debate/statement';
import type { Verdict } from '../../../shared/debate/verdict';
import { startingPrice, type Dossier } from '../../../shared/dossier/dossier';
import { priceDecimals } from '../../../shared/figures';
import { chanceOfTouch, closeUnder } from '../../analysis/odds/chances';
import { roundTo } from '../../analysis/statistics';
import { factsIn } from '../../dossier/fact-index';
import { forecastToPlanBy, planExit } from '../constitution/exit-plan';

/** 1 is above the price, and -1 below it. */
export type Direction = 1 | -1;

const DIRECTIONS: Record<Action, Direction[]> = { HOLD: [1, -1], BUY: [-1], SELL: [1] };
const FRESH_DATA = 1;

/** A level that is nearer than this share of the horizon's typical move would be passed by noise. */
const LEAST_MOVE = 0.4;
/** Without a forecast, the horizon's typical move is taken as this many ordinary bars. */
const ATRS_IN_A_MOVE = 4;

const CHART_LEVELS: Record<string, string> = {
  ...Object.fromEntries([1, 2, 3].map((rank) => [`support.${rank}`, 'a support'])),
  ...Object.fromEntries([1, 2, 3].map((rank) => [`resistance.${rank}`, 'a resistance'])),
  'ema.20': 'the EMA-20',
  'ema.50': 'the EMA-50',
  'sma.200': 'the 200-day mean',
  'range.high': 'the 30-bar high',
  'range.low': 'the 30-bar low',
  'year.high': 'the 52-week high',
  'year.low': 'the 52-week low',
};

export const sideOf = (direction: Direction): VerdictLevel['side'] => (direction > 0 ? 'above' : 'below');

/** As it is shown, so that the figure on screen is the one that was tested and is watched. */
export const asShown = (price: number): number => roundTo(price, priceDecimals(price));

/** The sides on which the call can change. Stale or halted prices are not mended by any level, and have none. */
export function directionsOf({ action, ruling }: Verdict): Direction[] {
  const isDead = ruling.articles.some(({ number, result }) => number === FRESH_DATA && result === 'vetoed');
  return isDead ? [] : DIRECTIONS[action];
}

/** Null unless the stop is on that side. */
export function stopToward({ plan }: Verdict, direction: Direction): number | null {
  return plan && direction * (plan.stop - plan.entry) > 0 ? plan.stop : null;
}

/** The textbook's entry is the last close, from which the live price may have moved away. No level lies behind an entry. */
export function startToward(verdict: Verdict, { start }: Scale, direction: Direction): number {
  const entry = verdict.plan?.entry ?? start;
  return stopToward(verdict, direction) !== null && direction * (entry - start) > 0 ? entry : start;
}

export interface Scale {
  start: number;
  /** An ordinary bar, as a share of the price. */
  bar: number;
  /** The horizon's typical move, as a share of the price. */
  move: number;
  /** The price that the horizon's last close passes with that small chance. */
  edge(direction: Direction, chance: number): number;
}

/** Null when the price does not move. */
export function scaleOf(dossier: Dossier): Scale | null {
  const facts = factsIn(dossier);
  const [start, atr] = [startingPrice(facts)?.value, facts.get('atr.14')?.value];
  if (!start || !atr) return null;
  const { forecast } = dossier;
  const move = forecast?.volatility ?? (ATRS_IN_A_MOVE * atr) / start;
  const edge: Scale['edge'] = (direction, chance) =>
    forecast ? closeUnder(forecast, direction > 0 ? 1 - chance : chance) : start * Math.exp(direction * move);
  return { start, bar: atr / start, move, edge };
}

/** Where no close is known to change the call: the nearest real level, or else the stop or the range's edge. */
function untestedLevel(
  dossier: Dossier,
  scale: Scale,
  direction: Direction,
  stop: number | null,
): VerdictLevel {
  const distance = (price: number): number => direction * Math.log(price / scale.start);
  const least = LEAST_MOVE * scale.move;
  const edge = scale.start * Math.exp(direction * Math.max(least, distance(scale.edge(direction, 0.1))));
  const [nearest] = dossier.facts
    .filter(({ id }) => id in CHART_LEVELS)
    .map(({ id, value }) => ({ id, price: asShown(value) }))
    .filter(({ price }) => distance(price) >= least && distance(price) < distance(stop ?? edge))
    .sort((a, b) => distance(a.price) - distance(b.price));
  const level = { side: sideOf(direction), timeframe: dossier.timeframe, action: null };
  if (nearest) {
    const { id, price } = nearest;
    return { ...level, price, basis: { kind: 'chart', fact: id, name: CHART_LEVELS[id] ?? '' } };
  }
  return stop === null
    ? { ...level, price: asShown(edge), basis: { kind: 'range' } }
    : { ...level, price: stop, basis: { kind: 'stop' } };
}

/** The stop that a BUY would get. It is the same whatever is held, so that it tells nothing of the holding. */
export function holderStopOf(verdict: Verdict, { dossier, terms }: Session): Pick<Verdict, 'holderStop'> {
  const forecast = forecastToPlanBy(dossier, terms.rules);
  const keepsSome = !verdict.plan && verdict.sellShare !== 1 && !verdict.onSleeve;
  if (!forecast || !keepsSome || directionsOf(verdict).length === 0) return {};
  const exit = planExit(1, dossier, terms.rules);
  if (!('plan' in exit)) return {};
  return {
    holderStop: { price: exit.plan.stop, chance: roundTo(chanceOfTouch(forecast, exit.plan.stop), 3) },
  };
}

/** What would change the call. The rule agents' turning points speak only for a verdict that is also theirs. */
export function levelsOf(verdict: Verdict, { dossier }: Session): VerdictLevel[] {
  const scale = scaleOf(dossier);
  if (!scale) return [];
  const { turningPoints } = dossier;
  const tested = turningPoints?.action === verdict.action ? turningPoints.levels : [];
  return directionsOf(verdict).map((direction) => {
    const stop = stopToward(verdict, direction);
    const found = tested.find(({ side }) => side === sideOf(direction));
    const isInside = found && (stop === null || direction * (stop - found.price) > 0);
    return isInside
      ? found
      : untestedLevel(dossier, { ...scale, start: startToward(verdict, scale, direction) }, direction, stop);
  });
}
