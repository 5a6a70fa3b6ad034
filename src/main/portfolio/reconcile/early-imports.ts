import { shelterWordIn } from '../../../shared/portfolio/accounts';
import { MAPPED_TABLE, OWN_TABLE } from '../../../shared/portfolio/broker-file';
import type { Entry } from '../../../shared/portfolio/ledger';
import type { Mend } from '../../../shared/portfolio/mend';
import type { EntryRecord, Records, SourceFile } from '../store/records';
import type { KnownAccount } from './accounts';
import { identified } from './mends';

// What an early import may have got wrong, and only a new reading of its file can put right.

function importAgain(
  identity: unknown[],
  account: string | null,
  symbols: Iterable<string>,
  message: string,
): Mend {
  return {
    ...identified('import-again', ...identity),
    kind: 'import-again',
    symbol: null,
    symbols: [...new Set(symbols)],
    account,
    date: null,
    message,
  };
}

const symbolsIn = (rows: EntryRecord[]): string[] => rows.map(({ entry }) => entry.symbol);

/** A thousands comma moves most of a price into the fee. */
function looksShifted(entry: Entry): boolean {
  return entry.type === 'buy' && Number(entry.fee) >= 100 && Number(entry.fee) > Number(entry.amount) / 10;
}

function onFile(
  file: SourceFile,
  rows: EntryRecord[],
  { skipped }: Records,
  accounts: KnownAccount[],
): Mend[] {
  const doubts: [isSo: boolean, keptOut: EntryRecord[], what: string][] = [
    [
      skipped.some((one) => one.file === file && one.row.kind === 'not-handled'),
      [],
      'gains on options were left out',
    ],
    [
      file.layout === MAPPED_TABLE && rows.length > 0,
      rows,
      'a mapping counted cancelled orders and missed a currency in a heading',
    ],
  ];
  if (file.layout === OWN_TABLE) {
    const shifted = rows.filter(({ entry }) => looksShifted(entry));
    const grows = ({ entry }: EntryRecord): boolean =>
      entry.type === 'split' &&
      'after' in entry.change &&
      Number(entry.change.after) > Number(entry.change.before);
    doubts.push(
      [shifted.length > 0, shifted, 'a thousands comma could pass for a fee'],
      [rows.some(grows), [], 'a reverse split of 10:1 multiplied the shares'],
    );
  }
  const word = shelterWordIn(file.name);
  const taxed = rows.filter(
    ({ entry }) =>
      word &&
      accounts.some(
        (one) => one.name === entry.account && one.isNameless && !one.isConfirmed && one.kind === 'taxable',
      ),
  );
  doubts.push([taxed.length > 0, taxed, `the "${word}" in a file's name did not make its account sheltered`]);
  const open = doubts.filter(([isSo]) => isSo);
  if (open.length === 0) return [];
  const message = `${file.name} was imported when ${open.map(([, , what]) => what).join(', and ')}. Import it again, which adds nothing twice, or dismiss this if it has no such rows.`;
  return [
    importAgain(
      [file.id],
      null,
      open.flatMap(([, keptOut]) => symbolsIn(keptOut)),
      message,
    ),
  ];
}

function onAccount(
  { name, described, isNameless }: KnownAccount,
  { files, entries, holdings }: Records,
): Mend[] {
  const sources = files.filter((file) => file.isEarly && file.accounts.some((one) => one.name === name));
  if (!isNameless || sources.length < 2 || described.every(({ number }) => number)) return [];
  const lists = sources
    .map((file) => ({
      file,
      symbols: holdings
        .filter((row) => row.file === file && row.holding.account === name)
        .map(({ holding }) => holding.symbol),
    }))
    .filter(({ file, symbols }) => symbols.length > 0 && !/\blots\b/.test(file.layout));
  const [before, last] = lists.slice(-2);
  if (before && last && !last.symbols.some((symbol) => before.symbols.includes(symbol))) {
    const message = `${last.file.name} replaced the holdings of ${before.file.name} in "${name}", and has none of them. If it is of another account, undo it and import it under that account's name.`;
    return [importAgain([name, last.file.id], name, [], message)];
  }
  // These brokers' taxable accounts were all stored under the broker's name.
  const own = ['Schwab', 'Fidelity'].includes(name)
    ? entries.filter(({ entry }) => entry.account === name)
    : [];
  const unread = new Set(own.flatMap(({ file }) => (file?.isEarly ? file.name : [])));
  if (unread.size === 0) return [];
  const mixed = [...Map.groupBy(own, ({ entry }) => entry.symbol).values()].filter(
    (rows) =>
      rows.some(({ file }) => file?.isEarly) && new Set(rows.flatMap(({ file }) => file ?? [])).size > 1,
  );
  const message = `"${name}" holds files that were read as one account whatever their numbers. Import ${[...unread].join(', ')} again to have them told apart, or dismiss this if you have one taxable account there.`;
  return [importAgain([name], name, symbolsIn(mixed.flat()), message)];
}

export function earlyImportMends(records: Records, accounts: KnownAccount[]): Mend[] {
  const early = records.files.filter(({ isEarly }) => isEarly);
  if (early.length === 0) return [];
  const byFile = Map.groupBy(records.entries, ({ file }) => file);
  return [
    ...early.flatMap((file) => onFile(file, byFile.get(file) ?? [], records, accounts)),
    ...accounts.flatMap((account) => onAccount(account, records)),
  ];
}
