import type { AccountRead, FilePreview } from '../../../../shared/portfolio/imports';
import { rowState, type PastImport, type StoredRow } from '../../../../shared/portfolio/views';
import {
  describeCounts,
  REMARK_TITLES,
  ROW_HEADINGS,
  rowCells,
  SKIPPED_TITLES,
} from '../../../../shared/portfolio/wording';
import {
  callout,
  paragraph,
  paragraphs,
  strong,
  subheading,
  table,
} from '../../../features/export/report/blocks';
import { labelled, type Output } from '../render';
import { unmappedOutput } from './mapping';

const PREVIEWED_ROWS = 10;
const HEADINGS = ROW_HEADINGS.map((heading) => heading.toLowerCase());

function describeAccount({ name, kind, isConfirmed, isNew, isRepeated }: AccountRead): string {
  const title = `${isNew ? 'New account' : 'Account'} "${name}"`;
  if (isRepeated) return `${title} is ${kind}. If the file is of another account, import it with --separate.`;
  if (isConfirmed) return `${title} is ${kind}.`;
  const other = kind === 'taxable' ? 'sheltered for an IRA, an ISA or the like' : 'taxable if it is not';
  return `${title} is taken to be ${kind}. Confirm it with "rostrum portfolio account NAME --kind ${kind}", or say ${other}.`;
}

export function fileOutput(outcome: FilePreview, isPreview: boolean): Output {
  if ('unmapped' in outcome)
    return [subheading(`${outcome.name}: no known layout`), unmappedOutput(outcome.unmapped)];
  const { name, layout, entries, holdings, skipped, remarks, accounts, importId } = outcome;
  const fate = isPreview
    ? 'preview, not stored'
    : importId === null
      ? 'imported before'
      : `import ${importId}`;
  const sample = [...entries, ...holdings].slice(0, PREVIEWED_ROWS).map(rowCells);
  const listed = skipped.filter(({ kind }) => isPreview || kind !== 'irrelevant');
  return [
    subheading(`${name}: ${layout} (${fate})`),
    paragraphs([describeCounts(outcome), ...accounts.map(describeAccount)]),
    [...Map.groupBy(remarks, ({ group }) => group)].map(([group, some]) => [
      paragraph(strong(REMARK_TITLES[group])),
      some.map(({ text }) => (group === 'other' ? labelled('  ', text) : callout(text))),
    ]),
    isPreview && table(HEADINGS, sample, [4, 5]),
    listed.length > 0 && paragraph(strong('Skipped')),
    [...Map.groupBy(listed, ({ kind, why }) => `${SKIPPED_TITLES[kind]}: ${why}`)].map(([why, rows]) =>
      labelled('  ', `Line ${rows.map(({ line }) => line).join(', ')}; ${why}`),
    ),
  ];
}

export function importsOutput(imports: PastImport[]): Output {
  if (imports.length === 0) return 'Nothing has been imported.';
  const rows = imports.map(({ id, importedOn, name, layout, rows: all, ownRows }) =>
    [id, importedOn, name, layout, all, ownRows].map(String),
  );
  return table(['import', 'date', 'file', 'layout', 'rows', 'only here'], rows, [0, 4, 5]);
}

export function rowsOutput(rows: StoredRow[], repeatedRows: number[] = []): Output {
  const cells = rows.map((row) => [String(row.id), ...rowCells(row.item), rowState(row, repeatedRows)]);
  return table(['row', ...HEADINGS, 'state'], cells, [0, 5, 6]);
}
