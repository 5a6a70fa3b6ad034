import { ZERO, type Decimal } from '../../../../shared/decimal';
import { daysBetween } from '../../../platform/days';
import { plain, sumOfSizes } from '../exact';
import { isCusip, keyWordOf } from '../instruments';
import type { Collector } from '../record/collector';
import type { Source } from '../record/source';
import { recordPayment, recordTrade, recordTransfer, type Place } from '../record/trades';

/** One row of a split, a merger or a rename: the shares that arrived, or (below zero) left. */
export interface Move {
  source: Source;
  place: Place;
  /** Zero on a row that gives only the cash of a merger. */
  change: Decimal;
  isSplit: boolean;
  /** The security's name, by which the old and new shares of several events on one day are paired. */
  name?: string;
  /** The broker's word for the event, such as `reverse split`, in small letters. */
  word?: string;
  /** What the rows of one event have in common, where the file links them. Rows that differ in it are never paired. */
  event?: string;
  /** The symbol of the event's other side, where the row names it. */
  partner?: string;
  /** What the row paid for the old shares. */
  cash?: Decimal | null;
  /** What the shares that arrived were worth. */
  value?: Decimal | null;
}

/** Cash in lieu of a fraction of a share. */
export interface Payout extends Pick<Move, 'source' | 'place' | 'name'> {
  total: Decimal | null | undefined;
  fraction: Decimal;
}

export function countedWith(out: Collector, source: Source, other: Source, place?: Place): void {
  if (source !== other) out.skip(source, 'irrelevant', `It is counted with line ${other.line}.`, place);
}

/** The rows of one symbol in one event, with their totals. */
interface Leg {
  moves: Move[];
  first: Move;
  /** In capitals, without spaces or punctuation. */
  name: string;
  left: Decimal;
  arrived: Decimal;
  cash: Decimal;
}

/** The new shares or the cash may be booked after a long weekend. */
const SAME_EVENT_DAYS = 5;
/** Cash in lieu waits for the fractions to be sold. */
const PAID_WITHIN_DAYS = 30;
/** Legs beyond this many in one event are not paired, which bounds the work. */
const MOST_LEGS = 100;

function legOf(moves: Move[]): Leg {
  const first = moves.find(({ change }) => !change.isZero()) ?? (moves[0] as Move);
  return {
    moves,
    first,
    name: first.name?.toUpperCase().replaceAll(/[^A-Z\d]/g, '') ?? '',
    left: sumOfSizes(moves.map(({ change }) => (change.lt(0) ? change : null))),
    arrived: sumOfSizes(moves.map(({ change }) => (change.gt(0) ? change : null))),
    cash: sumOfSizes(moves.map(({ cash }) => (cash?.gt(0) ? cash : null))),
  };
}

type Clue = (from: Leg, to: Leg) => boolean;

const isLinked: Clue = ({ first: from }, { first: to }) =>
  from.partner === to.place.symbol || to.partner === from.place.symbol;
const areNamesakes = (one?: string, other?: string): boolean =>
  keyWordOf(one) !== undefined && keyWordOf(one) === keyWordOf(other);
const isNamesake: Clue = (from, to) => areNamesakes(from.first.name, to.first.name);
const beginsAlike: Clue = (from, to) => from.name !== '' && from.name.slice(0, 20) === to.name.slice(0, 20);
const isSameName: Clue = (from, to) => from.name !== '' && from.name === to.name;
/** Whether all the old shares left. Some brokers give a split as one row, with the difference. */
const isHalf = ({ first }: Leg): boolean =>
  isCusip(first.place.symbol) || first.word === 'reverse split' || first.event !== undefined;
const isSameDay: Clue = ({ first: from }, { first: to }) => from.place.date === to.place.date;
const isSameWord: Clue = (from, to) => from.first.word === to.first.word;
const isSameSize: Clue = (from, to) => from.left.eq(to.arrived);
/** Whether the new shares are one for a whole number of the old, less any fraction. */
const isWholeRatio: Clue = ({ left }, { arrived }) => {
  const ratio = left.divToInt(arrived);
  return ratio.gt(1) && left.div(ratio).minus(arrived).lt(1);
};
const isExactRatio: Clue = ({ left }, { arrived }) => left.mod(arrived).isZero();
const isUnpaid: Clue = (from) => from.cash.isZero();
const all =
  (...clues: Clue[]): Clue =>
  (from, to) =>
    clues.every((clue) => clue(from, to));

/** The surest first. */
const SPLIT_CLUES = [
  isLinked,
  all(isSameWord, isSameName, isSameDay),
  ...[beginsAlike, isNamesake, all(isNamesake, isWholeRatio), isSameDay, isExactRatio, isWholeRatio].map(
    (clue) => all(isHalf, isSameWord, clue),
  ),
];
const MERGER_CLUES = [
  isLinked,
  beginsAlike,
  isNamesake,
  all(isSameWord, isSameDay),
  all(isSameWord, isSameSize),
  all(isSameWord, isUnpaid),
  isUnpaid,
  isSameWord,
];

/** Pairs legs only where a clue fits one on each side. Those that are paired leave their sets. */
function pairUp(froms: Set<Leg>, tos: Set<Leg>, clues: Clue[]): [Leg, Leg][] {
  const pairs: [Leg, Leg][] = [];
  if (froms.size + tos.size > MOST_LEGS) return pairs;
  // A pair that is found may leave another with no rival.
  for (const clue of [...clues, ...clues]) {
    const fits: Clue = (from, to) => from.first.place.symbol !== to.first.place.symbol && clue(from, to);
    for (const from of froms) {
      const [to, rival] = [...tos].filter((one) => fits(from, one));
      if (!to || rival || [...froms].some((other) => other !== from && fits(other, to))) continue;
      pairs.push([from, to]);
      froms.delete(from);
      tos.delete(to);
    }
  }
  return pairs;
}

/** Records one entry at the first row, and counts the other rows with it. */
function recordAt(out: Collector, first: Move, moves: Move[], record: () => void): void {
  out.attempt(first.source, first.place, record);
  for (const { source, place } of moves) countedWith(out, source, first.source, place);
}

function recordSplit(out: Collector, { first, moves, left, arrived }: Leg): void {
  const added = arrived.minus(left);
  recordAt(out, first, moves, () => {
    if (added.isZero()) out.skip(first.source, 'irrelevant', 'As many shares left as arrived.', first.place);
    else out.entry(first.source, { ...first.place, type: 'split', change: { added: plain(added) } });
  });
}

function recordExchange(out: Collector, from: Leg, to: Leg): void {
  const paid = from === to ? from.cash : from.cash.plus(to.cash);
  const value = sumOfSizes(to.moves.map((move) => (move.change.gt(0) ? (move.value ?? null) : null)));
  // Some brokers write the shares' value under the amount on both sides.
  const hasCash = !paid.isZero() && !paid.eq(value);
  // The new shares may be sold before the old ones are booked out.
  const { date, time } = (to.first.place.date < from.first.place.date ? to : from).first.place;
  recordAt(out, from.first, [...new Set([...from.moves, ...to.moves])], () =>
    out.entry(from.first.source, {
      ...from.first.place,
      date,
      ...(time && { time }),
      type: 'exchange',
      quantity: plain(from.left),
      toSymbol: to.first.place.symbol,
      toQuantity: plain(to.arrived),
      ...(hasCash && { cash: plain(paid), ...(!value.isZero() && { value: plain(value) }) }),
    }),
  );
  if (hasCash) out.warn('mergerCash', from.first.place.symbol);
}

/** Of the shares' row and the cash's, one may have the ticker and the other a CUSIP. */
function recordCashMerger(out: Collector, { first, moves, left, cash }: Leg): void {
  const { symbol } = (moves.find(({ place }) => !isCusip(place.symbol)) ?? first).place;
  recordAt(out, first, moves, () =>
    recordTrade(
      out,
      first.source,
      { ...first.place, symbol },
      { side: 'sell', quantity: left, total: cash, isLong: true },
    ),
  );
}

function recordUnlinked(out: Collector, { moves }: Leg): void {
  for (const { source, place, change, cash } of moves) {
    if (change.isZero()) {
      const why = `It is ${cash?.gt(0) ? 'cash from' : 'a charge for'} a merger or a liquidation, and no row takes its shares out: enter the sale, or a return of capital.`;
      out.skip(source, 'to-mend', why, place);
    } else {
      out.attempt(source, place, () => recordTransfer(out, source, place, change));
      out.warn('unlinked', place.symbol);
    }
  }
}

/** One leg for each symbol. Cash that is filed under a code of its own joins the shares that it paid for. */
function legsOf(moves: Move[]): Leg[] {
  const legs = [...Map.groupBy(moves, ({ place }) => place.symbol).values()].flatMap((own) => {
    const [arrivals, rest] = [
      own.filter(({ change }) => change.gt(0)),
      own.filter(({ change }) => change.lte(0)),
    ];
    // Shares that arrive from one merger may leave in the next.
    const isPassing = rest.some(
      ({ change, isSplit, place }) =>
        !isSplit && change.lt(0) && place.date > (arrivals[0] ?? { place }).place.date,
    );
    return isPassing ? [legOf(arrivals), legOf(rest)] : [legOf(own)];
  });
  const paid = new Set(legs.filter(({ first }) => first.change.isZero()));
  const unpaid = new Set(legs.filter(({ left, cash }) => !left.isZero() && cash.isZero()));
  const pairs = pairUp(paid, unpaid, [isNamesake, all(isSameWord, isSameDay)]);
  const joined = new Set(pairs.flat());
  return [
    ...legs.filter((leg) => !joined.has(leg)),
    ...pairs.map(([cash, shares]) => legOf([...shares.moves, ...cash.moves])),
  ];
}

/** A reverse split that leaves less than one share has no new shares: the cash in lieu pays for all the old ones. */
function withPayout(leg: Leg, payouts: Set<Payout>): Leg {
  const { place, name, word } = leg.first;
  if (word !== 'reverse split') return leg;
  const [payout, rival] = [...payouts].filter((one) => {
    const days = daysBetween(place.date, one.place.date);
    const isOwn =
      one.place.account === place.account &&
      (one.place.symbol === place.symbol || areNamesakes(name, one.name));
    return isOwn && days >= 0 && days <= PAID_WITHIN_DAYS;
  });
  if (!payout?.total?.gt(0) || rival) return leg;
  payouts.delete(payout);
  return legOf([...leg.moves, { ...payout, change: ZERO, isSplit: true, cash: payout.total }]);
}

function recordEvents(out: Collector, moves: Move[], isSplit: boolean, payouts: Set<Payout>): void {
  const [froms, tos] = [new Set<Leg>(), new Set<Leg>()];
  for (const leg of legsOf(moves)) {
    if (leg.left.isZero() && leg.arrived.isZero()) recordUnlinked(out, leg);
    else if (leg.left.isZero()) tos.add(leg);
    else if (leg.arrived.isZero()) froms.add(leg);
    else if (leg.cash.isZero()) recordSplit(out, leg);
    else recordExchange(out, leg, leg);
  }
  for (const [from, to] of pairUp(froms, tos, isSplit ? SPLIT_CLUES : MERGER_CLUES))
    recordExchange(out, from, to);

  // Unpaired legs on both sides that have the same action belong together, in some way that the file does not show.
  const hasRival = (leg: Leg, others: Set<Leg>): boolean =>
    [...others].some(
      (other) =>
        isSameWord(leg, other) && (!isSplit || isSameDay(leg, other) || isHalf(leg) || isHalf(other)),
    );
  for (const alone of froms) {
    const isDoubtful = hasRival(alone, tos);
    const from = isDoubtful ? alone : withPayout(alone, payouts);
    if (isDoubtful) recordUnlinked(out, from);
    else if (!from.cash.isZero()) recordCashMerger(out, from);
    else if (isSplit && !isCusip(from.first.place.symbol)) recordSplit(out, from);
    else recordUnlinked(out, from);
  }
  // The new shares of a reverse split are not added to the old ones.
  for (const to of tos) {
    if (isSplit && !hasRival(to, froms) && to.first.word !== 'reverse split') recordSplit(out, to);
    else recordUnlinked(out, to);
  }
}

/** Reads the rows of each split, merger, takeover and rename together. What can't be linked is read as transfers. It records the `payouts` too. */
export function recordReorganisations(
  out: Collector,
  moves: readonly Move[],
  payouts = new Set<Payout>(),
): void {
  const oldestFirst = moves.toSorted((a, b) => a.place.date.localeCompare(b.place.date));
  const kinds = Map.groupBy(
    oldestFirst,
    ({ place, isSplit, event }) => `${place.account}\n${isSplit}\n${event ?? ''}`,
  );
  for (const ofKind of kinds.values()) {
    const runs: Move[][] = [];
    for (const move of ofKind) {
      const run = runs.at(-1);
      if (run && daysBetween(run.at(-1)?.place.date ?? '', move.place.date) <= SAME_EVENT_DAYS)
        run.push(move);
      else runs.push([move]);
    }
    for (const run of runs) recordEvents(out, run, run[0]?.isSplit === true, payouts);
  }
  for (const { source, place, total, fraction } of payouts)
    out.attempt(source, place, () =>
      recordPayment(out, source, place, { type: 'cash-in-lieu', total, fraction }),
    );
}
