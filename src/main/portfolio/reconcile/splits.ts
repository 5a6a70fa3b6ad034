import type { Entry } from '../../../shared/portfolio/ledger';
import type { NoteOf } from '../../../shared/portfolio/notes';
import type { Mend } from '../../../shared/portfolio/mend';
import { addDays, daysBetween } from '../../platform/days';
import type { Listing } from './market-data';
import { identified } from './mends';
import type { Quantities } from './quantities';

/** Brokers book the new shares days or weeks after the price falls. */
const BOOKED_WITHIN_DAYS = 30;
const LARGEST_TERM = 1000;

type SplitEvent = Pick<NoteOf<'split'>, 'symbol' | 'date' | 'ratio'>;

export const isSplit = ({ type }: Entry): boolean => type === 'split' || type === 'bonus';

/** Stands for the parent of a spin-off until the user names it. */
const ANY = '*';

/** The symbol for which Yahoo would list the entry as a split, as it does a spin-off, or an exchange for fewer shares. */
function splitSymbolOf(entry: Entry): string | null {
  if (entry.type === 'spin-off') return entry.parent ?? ANY;
  if (entry.type === 'exchange')
    return Number(entry.quantity) === Number(entry.toQuantity) ? null : entry.toSymbol;
  return isSplit(entry) ? entry.symbol : null;
}

/** Whole numbers, because 1 for 3 as a decimal would leave a sliver of a share. */
function termsOf(ratio: number): { after: string; before: string } {
  for (let before = 1; before <= LARGEST_TERM; before++) {
    const after = Math.round(ratio * before);
    if (after > 0 && Math.abs(after / (ratio * before) - 1) < 1e-7) {
      return { after: String(after), before: String(before) };
    }
  }
  return { after: ratio.toFixed(12), before: '1' };
}

/** The accounts that held the symbol the day before, and whose history does not have the event. */
function accountsLacking({ symbol, date }: SplitEvent, booked: Entry[], quantities: Quantities): string[] {
  const near = booked.filter(
    (entry) =>
      [symbol, ANY].includes(splitSymbolOf(entry) ?? '') &&
      Math.abs(daysBetween(entry.date, date)) <= BOOKED_WITHIN_DAYS,
  );
  return [...quantities(symbol, addDays(date, -1)).keys()].filter(
    (account) => !near.some((entry) => entry.account === account),
  );
}

/** The entries that the answers stand for. They are never stored, so a broker's own row takes their place when it comes. */
export function answeredSplits(
  answers: NoteOf<'split'>[],
  entries: Entry[],
  quantitiesWith: (entries: Entry[]) => Quantities,
): Entry[] {
  const booked = entries.filter(splitSymbolOf);
  const added: Entry[] = [];
  for (const { answer: type, ...event } of answers.toSorted((a, b) => a.date.localeCompare(b.date))) {
    if (type === 'neither') continue;
    const { symbol, date, ratio } = event;
    const facts = { symbol, date, asset: 'share', currency: null } as const;
    for (const account of accountsLacking(event, booked, quantitiesWith([...entries, ...added]))) {
      added.push({ ...facts, type, account, change: termsOf(ratio) });
    }
  }
  return added;
}

export function splitQuestions(
  listings: Listing[],
  answers: NoteOf<'split'>[],
  entries: Entry[],
  quantities: Quantities,
): Mend[] {
  const booked = entries.filter(splitSymbolOf);
  return listings
    .flatMap(({ symbol, splits }) => (splits ?? []).map((split) => ({ symbol, ...split })))
    .filter(({ symbol, date }) => !answers.some((answer) => answer.symbol === symbol && answer.date === date))
    .flatMap((event) => {
      const accounts = accountsLacking(event, booked, quantities);
      if (accounts.length === 0) return [];
      const { after, before } = termsOf(event.ratio);
      return {
        ...identified('split', event.symbol, event.date),
        ...event,
        kind: 'split',
        account: null,
        message: `Yahoo Finance shows ${event.symbol} becoming ${after} for every ${before} on ${event.date}, and the history of ${accounts.join(' and ')} does not. Was it a split, a bonus issue, or neither?`,
      };
    });
}
