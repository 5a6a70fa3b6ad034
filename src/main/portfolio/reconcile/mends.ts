import { hash } from 'node:crypto';
import type { Problem } from '../../../shared/portfolio/book';
import { contractName, type Entry } from '../../../shared/portfolio/ledger';
import type { Mend } from '../../../shared/portfolio/mend';
import type { EntryRecord, Records } from '../store/records';
import { symbolsOf } from './quantities';

/** A dismissal is stored under the id, so the identity includes whatever should raise the question again if it changes. */
export function identified(...identity: unknown[]): Pick<Mend, 'id' | 'dismissed'> {
  return { id: hash('sha256', JSON.stringify(identity)).slice(0, 10), dismissed: false };
}

export function rowMends({ skipped }: Records): Mend[] {
  return skipped
    .filter(({ row }) => row.kind === 'to-mend')
    .map(({ key, row: { symbol, account, line, why, text }, file }) => ({
      ...identified('row', key),
      kind: 'row',
      symbol,
      account,
      date: null,
      message: `Line ${line} of ${file.name} was not understood. ${why}`,
      text,
    }));
}

const lacksMoney = (entry: Entry): boolean =>
  ('amount' in entry && entry.amount === null) || (entry.type === 'transfer-in' && entry.cost === null);

const contractOf = (entry: Entry): string | undefined =>
  entry.type === 'option' ? contractName(entry) : undefined;

const CAUSES: Partial<Record<Problem['kind'], (entry: Entry) => boolean>> = {
  'no-cost': (entry) => entry.type !== 'sell' && lacksMoney(entry),
  'no-proceeds': (entry) => (entry.type === 'sell' || entry.type === 'option') && lacksMoney(entry),
  'assumed-short': (entry) => entry.type === 'sell' && !entry.position,
  'spin-off': (entry) => entry.type === 'spin-off' && !(entry.parent && (entry.costPercent ?? entry.cost)),
  'merger-cash': (entry) => entry.type === 'exchange' && !(entry.value && entry.taxed),
  'no-fraction': (entry) => entry.type === 'cash-in-lieu' && !entry.fraction,
  'no-date': (entry) => entry.type === 'transfer-in' && entry.acquired === null,
  currency: (entry) => entry.type === 'transfer-in' && entry.acquired === null,
  'no-2018-price': (entry) => entry.type === 'buy' && entry.date <= '2018-01-31' && !entry.fmv2018,
  'lot-not-found': (entry) => entry.type === 'sell' && entry.lotDate !== undefined,
};

/** What matching found. An amount that lacks only its rate is left to that mend, and a lot with no cost and no date is one mend. */
export function problemMends(problems: Problem[], entries: EntryRecord[], unrated: Set<string>): Mend[] {
  const bySymbol = Map.groupBy(entries, ({ entry }) => entry.symbol);
  const placeOf = ({ symbol, account, date, count }: Problem): string =>
    JSON.stringify([symbol, account, date, count]);
  const places = (wanted: Problem['kind']): Set<string> =>
    new Set(problems.filter(({ kind }) => kind === wanted).map(placeOf));
  const [undated, uncosted] = [places('no-date'), places('no-cost')];
  return problems.flatMap((problem) => {
    const { kind, symbol, contract, account, date, count } = problem;
    if (kind === 'no-date' && uncosted.has(placeOf(problem))) return [];
    const isAlsoUndated = kind === 'no-cost' && undated.has(placeOf(problem));
    const message = isAlsoUndated ? `${problem.message} Its purchase date is missing too.` : problem.message;
    const cause = bySymbol
      .get(symbol)
      ?.find(
        ({ entry }) =>
          entry.account === account &&
          entry.date >= date &&
          contractOf(entry) === contract &&
          CAUSES[kind]?.(entry),
      );
    if (kind === 'currency' && unrated.has(symbol)) return [];
    return {
      ...identified(kind, contract ?? symbol, account, date, count),
      kind,
      // An option's unknown gain does not keep its shares out of the plan.
      symbol: contract ? null : symbol,
      ...(kind === 'spin-off' && cause && { symbols: symbolsOf(cause.entry).slice(1) }),
      account,
      date,
      message,
      rowId: cause?.id ?? null,
    };
  });
}
