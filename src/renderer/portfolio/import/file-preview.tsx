import type { ReactNode } from 'react';
import { formatNumber } from '../../../shared/figures';
import type { FileRead } from '../../../shared/portfolio/imports';
import { describeCounts, REMARK_TITLES, rowCells } from '../../../shared/portfolio/wording';
import { VirtualTable } from '../../ui/virtual-table';
import { ROW_COLUMNS, SkippedTable } from '../row-tables';

function heading(title: string, shown: number, all: number): string {
  return `${title} (${shown < all ? `${formatNumber(shown, 0)} shown of ` : ''}${formatNumber(all, 0)})`;
}

/** Among several files the rows stay folded, so that every file's account is in sight. */
export function FilePreview({ read, isAlone }: { read: FileRead; isAlone: boolean }): ReactNode {
  const { name, counts, skipped, remarks } = read;
  const rows = [...read.entries, ...read.holdings];
  const allSkipped = counts['to-mend'] + counts['not-handled'] + counts.irrelevant;
  return (
    <div className="stack short">
      <p>{describeCounts(read)}</p>
      {[...Map.groupBy(remarks, ({ group }) => group)].map(([group, some]) => (
        <section
          key={group}
          className={group === 'other' ? 'muted' : 'callout'}
          aria-label={REMARK_TITLES[group]}
        >
          <b>{REMARK_TITLES[group]}</b>
          {some.map(({ text }) => (
            <p key={text}>{text}</p>
          ))}
        </section>
      ))}
      {rows.length > 0 && (
        <details open={isAlone}>
          <summary>{heading('Read', rows.length, counts.entries + counts.holdings)}</summary>
          <VirtualTable label={`Read from ${name}`} columns={ROW_COLUMNS} rows={rows} cells={rowCells} />
        </details>
      )}
      {skipped.length > 0 && (
        <details open={counts['to-mend'] > 0 || rows.length === 0}>
          <summary>{heading('Skipped, and why', skipped.length, allSkipped)}</summary>
          <SkippedTable label={`Skipped in ${name}`} rows={skipped} />
        </details>
      )}
    </div>
  );
}
