import type { Decimal } from 'decimal.js';
import { plain, ZERO } from '../exact';
import type { Collector } from '../record/collector';
import type { Source } from '../record/source';
import { recordTransfer, type Place } from '../record/trades';

/** One row of a split, a merger or a rename: the shares that arrived, or (below zero) left. */
export interface Move {
  source: Source;
  place: Place;
  /** Zero on a row that gives only the cash of a merger. */
  change: Decimal;
  isSplit: boolean;
  /** The security's name, by which the old and new shares of several events on one day are paired. */
  name?: string;
  /** What the rows of one event have in common, where the file links them. */
  event?: string;
  /** What the row paid for the old shares. */
  cash?: Decimal | null;
  /** What the shares that arrived were worth. */
  value?: Decimal | null;
}

export function countedWith(out: Collector, source: Source, other: Source, place?: Place): void {
  if (source !== other) out.skip(source, 'irrelevant', `It is counted with line ${other.line}.`, place);
}

function recordSplit(out: Collector, first: Move, moves: readonly Move[]): void {
  const added = moves.reduce((sum, { change }) => sum.plus(change), ZERO);
  if (added.isZero()) out.skip(first.source, 'irrelevant', 'As many shares left as arrived.', first.place);
  else out.entry(first.source, { ...first.place, type: 'split', change: { added: plain(added) } });
  for (const { source, place } of moves) countedWith(out, source, first.source, place);
}

function recordExchange(out: Collector, from: Move, to: Move): void {
  out.entry(from.source, {
    ...from.place,
    type: 'exchange',
    quantity: plain(from.change.neg()),
    toSymbol: to.place.symbol,
    toQuantity: plain(to.change),
  });
  countedWith(out, to.source, from.source, to.place);
}

function recordEvent(out: Collector, moves: readonly Move[]): void {
  const [from, to] = moves.toSorted((a, b) => a.change.cmp(b.change));
  const isPair = moves.length === 2 && from?.change.lt(0) && to?.change.gt(0);
  if (from && to && isPair && from.place.symbol !== to.place.symbol) {
    return out.attempt(from.source, from.place, () => recordExchange(out, from, to));
  }
  const bySymbol = [...Map.groupBy(moves, ({ place }) => place.symbol).values()];
  // Rows of a forward split only add, so one that only removes has its other half under another symbol.
  const hasLoneRemoval = bySymbol.some((own) => own.every(({ change }) => change.lt(0)));
  for (const own of bySymbol) {
    for (const move of own) {
      const isResize = isPair || (move.isSplit && (bySymbol.length === 1 || !hasLoneRemoval));
      out.attempt(move.source, move.place, () => {
        if (isResize) return move === own[0] ? recordSplit(out, move, own) : undefined;
        recordTransfer(out, move.source, move.place, move.change);
        out.warn('unlinked', move.place.symbol);
      });
    }
  }
}

/** Old and new shares are linked only where one row left and one arrived. */
export function recordReorganisations(out: Collector, moves: readonly Move[]): void {
  const events = Map.groupBy(moves, ({ place, event }) => `${place.account}\n${place.date}\n${event ?? ''}`);
  for (const event of events.values()) recordEvent(out, event);
}
