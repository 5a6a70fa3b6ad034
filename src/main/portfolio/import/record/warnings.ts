import type { Remark, SkippedRow } from '../../../../shared/portfolio/broker-file';
import { listed } from '../../../../shared/figures';

const SENTENCES = {
  balance: (symbols) =>
    `The rows for ${symbols} do not add up to the file's own running balance: export the whole history.`,
  noCost: (symbols) => `The cost of some ${symbols} is not in this file: import the purchase, or enter it.`,
  noProceeds: (symbols) => `The proceeds of a sale of ${symbols} are not in this file: enter them.`,
  amount: (symbols) =>
    `An amount for ${symbols} disagrees with quantity times price. The amount is used, unless one is over twice the other: check those rows.`,
  spinOff: (symbols) =>
    `${symbols} came from a spin-off, which takes part of the parent's cost: enter the percentage from the company's notice.`,
  mergerCash: (symbols) =>
    `The merger of ${symbols} paid cash as well as shares: enter how it is taxed, from the company's notice.`,
  unlinked: (symbols) =>
    `The file does not link the old and new shares of a merger or split of ${symbols}, so they are read as transfers: enter the cost or the proceeds.`,
  cancelled: (symbols) =>
    `A trade of ${symbols} was cancelled, so it is left out: delete it if an earlier import has it.`,
  foreignFee: (symbols) =>
    `A fee for ${symbols} is in another currency than the trade, and is left out of it.`,
  future: (symbols) => `A row for ${symbols} is dated after today: check its day, month and year.`,
  short: (symbols) => `The quantity of ${symbols} is below zero, and a short position is no holding.`,
  notHandled: (symbols) =>
    `Bonds, futures and these rows of options are not handled, so they are left out: ${symbols}.`,
} satisfies Record<string, (symbols: string) => string>;

export type Concern = keyof typeof SENTENCES;

const MAX_LINES_NAMED = 8;

/** Any other concern may change money. */
const GROUPS: Partial<Record<Concern, Remark['group']>> = {
  balance: 'missing',
  noCost: 'missing',
  noProceeds: 'missing',
  notHandled: 'other',
};

export function describeConcern(concern: Concern, symbols: Iterable<string>): Remark {
  return { group: GROUPS[concern] ?? 'money', text: SENTENCES[concern](listed([...symbols].toSorted())) };
}

export function describeRowsToMend(skipped: readonly SkippedRow[]): string[] {
  const rows = skipped.filter(({ kind }) => kind === 'to-mend');
  const [first] = rows;
  if (!first) return [];
  const symbols = new Set(rows.flatMap(({ symbol }) => symbol ?? []));
  const about = symbols.size > 0 ? ` (${listed([...symbols].toSorted())})` : '';
  if (rows.length === 1) return [`Line ${first.line}${about} is left out until it is mended. ${first.why}`];
  const lines = rows.slice(0, MAX_LINES_NAMED).map(({ line }) => String(line));
  if (rows.length > lines.length) lines.push(`${rows.length - lines.length} more`);
  return [
    `Lines ${listed(lines)}${about} are left out until they are mended. Line ${first.line}: ${first.why}`,
  ];
}
