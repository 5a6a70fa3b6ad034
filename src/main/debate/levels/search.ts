import type { Action } from '../../../shared/debate/statement';
import { priceDecimals } from '../../../shared/figures';
import { asShown, type Direction } from './levels';

/** In ordinary bars. The steps are even near the price, where the next close is likely, and then widen. */
const STEP = 0.25;
const STEP_GROWTH = 0.125;
const HALVINGS = 5;

/** The closes to try, from the first price past `start` up to the last one before `end`. */
export function closesToTry(start: number, end: number, bar: number, direction: Direction): number[] {
  const closes = new Set([asShown(asShown(start) + direction * 10 ** -priceDecimals(start))]);
  const last = asShown(asShown(end) - direction * 10 ** -priceDecimals(end));
  const reach = (direction * Math.log(last / start)) / bar;
  // The last step is never a short one, which would let a sliver pass for a lasting change.
  for (let bars = STEP; bars < reach - STEP / 2; bars += Math.max(STEP, bars * STEP_GROWTH))
    closes.add(asShown(start * Math.exp(direction * bars * bar)));
  return [...closes.add(last)].filter(
    (close) => direction * (close - start) > 0 && direction * (end - close) > 0,
  );
}

export interface Turn {
  action: Action;
  /** The nearest close that was found to give the action. */
  price: number;
  /** The close just short of it, which does not. Null when the very first close gives it. */
  before: number | null;
  /** The furthest close that gives it; null when all the rest do. */
  until: number | null;
}

type ActionAt = (close: number) => Promise<Action | null>;

/** Narrows down where the action begins, between a close that lacks it and one that gives it. */
async function narrowed(
  lacks: number,
  gives: number,
  action: Action,
  actionAt: ActionAt,
): Promise<[number, number]> {
  for (let step = 0; step < HALVINGS; step++) {
    const middle = asShown((lacks + gives) / 2);
    if ((await actionAt(middle)) === action) gives = middle;
    else lacks = middle;
  }
  return [lacks, gives];
}

/**
 * The nearest change of action that lasts for two of the closes. `counts` is told whether the action is there from the
 * very first close, in which case it is the passing of a bar that brings it, and not a move.
 */
export async function findTurn(
  closes: readonly number[],
  actionAt: ActionAt,
  counts: (action: Action, isAtOnce: boolean) => boolean,
): Promise<Turn | null> {
  for (let from = 0, to = 0; from < closes.length; from = ++to) {
    const first = closes[from] as number;
    const action = await actionAt(first);
    while (to + 1 < closes.length && (await actionAt(closes[to + 1] as number)) === action) to++;
    if (action === null || to === from || !counts(action, from === 0)) continue;
    const [inner, last, outer] = [closes[from - 1], closes[to] as number, closes[to + 1]];
    const [before, price] =
      inner === undefined ? [null, first] : await narrowed(inner, first, action, actionAt);
    const until = outer === undefined ? null : (await narrowed(outer, last, action, actionAt))[1];
    return { action, price, before, until };
  }
  return null;
}
