import { rowState, type PastImport, type StoredRow } from '../../../shared/portfolio/views';
import type { AccountRead, FileOutcome } from '../../../shared/portfolio/imports';
import { REMARK_TITLES, SKIPPED_TITLES, describeCounts } from '../../../shared/portfolio/wording';
import { ROW_HEADINGS, rowCells } from '../../../shared/portfolio/row-wording';
import { unmappedLines } from '../portfolio/mapping';
import type { Terminal } from '../terminal';
import { said, tableLines, wrapped } from './layout';

const PREVIEWED_ROWS = 10;
const HEADINGS = ROW_HEADINGS.map((heading) => heading.toLowerCase());

export function warningLines(warnings: string[], terminal: Terminal): string[] {
  return warnings.flatMap((warning) => wrapped('! ', terminal.paint(warning), terminal));
}

function describeAccount({ name, kind, isConfirmed, isNew, isRepeated }: AccountRead): string {
  const title = `${isNew ? 'New account' : 'Account'} "${name}"`;
  if (isRepeated) return `${title} is ${kind}. If the file is of another account, import it with --separate.`;
  if (isConfirmed) return `${title} is ${kind}.`;
  const other = kind === 'taxable' ? 'sheltered for an IRA, an ISA or the like' : 'taxable if it is not';
  return `${title} is taken to be ${kind}. Confirm it with "rostrum portfolio account NAME --kind ${kind}", or say ${other}.`;
}

export function fileLines(outcome: FileOutcome, isPreview: boolean, terminal: Terminal): string[] {
  if ('unmapped' in outcome) {
    return [
      terminal.paint(`${outcome.name}: no known layout`, 'bold'),
      ...unmappedLines(outcome.unmapped, terminal),
    ];
  }
  const { name, layout, entries, holdings, skipped, remarks, accounts, importId } = outcome;
  const fate = isPreview
    ? 'preview, not stored'
    : importId === null
      ? 'imported before'
      : `import ${importId}`;
  const sample = [...entries, ...holdings].slice(0, PREVIEWED_ROWS).map(rowCells);
  const listed = skipped.filter(({ kind }) => isPreview || kind !== 'irrelevant');
  return [
    terminal.paint(`${name}: ${layout} (${fate})`, 'bold'),
    ...said(describeCounts(outcome), terminal),
    ...accounts.flatMap((account) => said(describeAccount(account), terminal)),
    ...[...Map.groupBy(remarks, ({ group }) => group)].flatMap(([group, some]) => [
      terminal.paint(REMARK_TITLES[group], 'bold'),
      ...some.flatMap(({ text }) => wrapped(group === 'other' ? '  ' : '! ', terminal.paint(text), terminal)),
    ]),
    ...(isPreview && sample.length > 0 ? tableLines([HEADINGS, ...sample], terminal, [4, 5]) : []),
    ...(listed.length > 0 ? [terminal.paint('Skipped', 'bold')] : []),
    ...[...Map.groupBy(listed, ({ kind, why }) => `${SKIPPED_TITLES[kind]}: ${why}`)].flatMap(([why, rows]) =>
      wrapped('  ', terminal.paint(`Line ${rows.map(({ line }) => line).join(', ')}; ${why}`), terminal),
    ),
  ];
}

export function importLines(imports: PastImport[], terminal: Terminal): string[] {
  if (imports.length === 0) return ['Nothing has been imported.'];
  const rows = imports.map(({ id, importedOn, name, layout, rows: all, ownRows }) =>
    [id, importedOn, name, layout, all, ownRows].map(String),
  );
  return tableLines(
    [['import', 'date', 'file', 'layout', 'rows', 'only here'], ...rows],
    terminal,
    [0, 4, 5],
  );
}

export function rowLines(rows: StoredRow[], terminal: Terminal, repeatedRows: number[] = []): string[] {
  const cells = rows.map((row) => [String(row.id), ...rowCells(row.item), rowState(row, repeatedRows)]);
  return tableLines([['row', ...HEADINGS, 'state'], ...cells], terminal, [0, 5, 6]);
}
