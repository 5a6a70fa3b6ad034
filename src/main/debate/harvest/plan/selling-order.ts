import { Decimal, ZERO } from '../../../../shared/decimal';
import type { HarvestLot } from '../../../../shared/portfolio/harvest-book';
import { costPerUnit } from '../../../portfolio/lots/lot';
import type { Sellable } from './sale-figures';
import { thinned } from './sizing';
import { lotEnds, type TrialSale, type YearSoFar } from './year-so-far';

export interface SellingOrder {
  lots: HarvestLot[];
  lotsToSell: number;
  /** Selling all of those. */
  trial: TrialSale;
}

export function isLosing(lot: HarvestLot): boolean {
  return lot.gain.startsWith('-');
}

function tryLots(position: Sellable, toSell: HarvestLot[], year: YearSoFar): SellingOrder {
  const chosen = new Set(toSell);
  const lots = [...toSell, ...position.lots.filter((lot) => !chosen.has(lot))];
  const trial = year.trySelling({ ...position, lots }, lotEnds(toSell).at(-1) ?? ZERO);
  return { lots, lotsToSell: toSell.length, trial };
}

/** This year's saving counts first, then the loss carried forward, then the loss. A tie keeps the first. */
function better(first: SellingOrder, second: SellingOrder): SellingOrder {
  const lead = (['taxSaved', 'carriedForward', 'allowedLoss'] as const)
    .map((figure) => second.trial[figure].comparedTo(first.trial[figure]))
    .find((comparison) => comparison !== 0);
  return lead === 1 ? second : first;
}

/**
 * A lot is named by its account and date, and the dearest of that date goes first, so a wanted lot brings the dearer
 * ones of its date with it. Recent purchases lead, since one that stays would wash the rest. Then the deepest loss.
 */
function named(
  lots: HarvestLot[],
  isWanted: (lot: HarvestLot) => boolean,
  recent: Set<number>,
): HarvestLot[] {
  const dearestFirst = lots
    .map((lot) => ({ lot, unitCost: costPerUnit(new Decimal(lot.cost), new Decimal(lot.quantity)) }))
    .sort((a, b) => b.unitCost.comparedTo(a.unitCost) || a.lot.rank - b.lot.rank)
    .map(({ lot }) => lot);
  const dates = [...Map.groupBy(dearestFirst, (lot) => `${lot.acquired} ${lot.account}`).values()]
    .map((sameDate) => sameDate.slice(0, sameDate.findLastIndex(isWanted) + 1))
    .map((sameDate) => ({ sameDate, leads: sameDate.some((lot) => recent.has(lot.rank)) }));
  return dates.sort((a, b) => Number(b.leads) - Number(a.leads)).flatMap(({ sameDate }) => sameDate);
}

/** Under FIFO a losing lot is reached only through every older one. A run is worth ending after a loss, or after the bonus shares that would strip one. */
function runsOf(lots: HarvestLot[]): HarvestLot[][] {
  const bonuses = new Set(lots.map((lot) => lot.strippedBy));
  const ends = lots.flatMap((lot, index) => {
    const next = lots[index + 1];
    const endsLosses = isLosing(lot) && !(next && isLosing(next) && next.term === lot.term);
    return endsLosses || bonuses.has(lot.purchase) ? [index + 1] : [];
  });
  return thinned(ends).map((end) => lots.slice(0, end));
}

/** Picks the lots that a harvest may sell from `reachable`, which is oldest first, and puts them first. */
export function sellingOrder(position: Sellable, reachable: HarvestLot[], year: YearSoFar): SellingOrder {
  const attempt = (toSell: HarvestLot[]): SellingOrder => tryLots(position, toSell, year);
  if (!reachable.some(isLosing)) return attempt([]);
  switch (year.rules.matching) {
    case 'pool':
      return attempt(reachable);
    case 'choice': {
      const recent = new Set(position.washSale.recentPurchases.map(({ rank }) => rank));
      const losers = attempt(named(reachable, isLosing, recent));
      if (recent.size === 0) return losers;
      return better(
        losers,
        attempt(named(reachable, (lot) => isLosing(lot) || recent.has(lot.rank), recent)),
      );
    }
    case 'fifo':
      return [...Map.groupBy(reachable, (lot) => lot.account).values()].reduce((best, lots) => {
        const before = best.lots.slice(0, best.lotsToSell);
        return runsOf(lots).reduce((leader, run) => better(leader, attempt([...before, ...run])), best);
      }, attempt([]));
  }
}
