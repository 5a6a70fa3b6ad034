import type { Fact, FactIndex } from '../../../shared/dossier/dossier';
import { formatNumber, formatPercent, formatValue } from '../../../shared/figures';
import { percentChange } from '../../analysis/statistics';
import { isClose, isLevel } from './fact-kinds';
import type { Figure } from './find-figures';
import { quantityOf, type Quantity } from './quantities';

/** What a distance with no subject is counted from: the last close, or the live price. */
export const lastPrices = (all: FactIndex): Fact[] =>
  ['price.close', 'price.live'].flatMap((id) => all.get(id) ?? []);

function inUnit(from: Fact, to: Fact, { written }: Figure, all: FactIndex): [number, string] | null {
  const difference = from.value - to.value;
  const size = Math.abs(difference);
  if (written === 'bars' || written === 'multiple') return null;
  if (written === 'atrs') {
    const atr = all.get('atr.14')?.value;
    return atr && isLevel(from) ? [difference / atr, `${formatNumber(size / atr)} ATR`] : null;
  }
  if (from.scale === 'percent')
    return written === 'money' ? null : [difference, `${formatNumber(size)} points`];
  if (written !== 'percent') return [difference, formatValue({ value: size, scale: from.scale })];
  const change = percentChange(to.value, from.value);
  return Number.isFinite(change) ? [change, formatPercent(Math.abs(change))] : null;
}

/** How far each of `subjects` is above each of `yardsticks`, in the figure's unit. */
export function distances(
  subjects: readonly Fact[],
  yardsticks: readonly Fact[],
  figure: Figure,
  all: FactIndex,
): Quantity[] {
  return subjects.flatMap((from) =>
    yardsticks.flatMap((to): Quantity[] => {
      if (from === to || from.scale !== to.scale || isLevel(from) !== isLevel(to)) return [];
      const ready = figure.written === 'percent' && from.id === 'price.close' && all.get(`${to.id}.gap`);
      if (ready) return [quantityOf(ready)];
      const [value, size] = inUnit(from, to, figure, all) ?? [];
      if (value === undefined) return [];
      const truth = (): string => `${from.label} is ${size} ${value < 0 ? 'below' : 'above'} ${to.label}`;
      return [{ fact: isClose(to) ? from : to, value, sense: 'change', truth }];
    }),
  );
}

/** The same, where the words don't say which is measured against which. */
export function distancesEitherWay(
  some: readonly Fact[],
  others: readonly Fact[],
  figure: Figure,
  all: FactIndex,
): Quantity[] {
  return [...distances(some, others, figure, all), ...distances(others, some, figure, all)];
}
