import type { KeyColumns } from './columns';
import type { DatedRow } from './dated-rows';
import type { PriceRequest } from './request';
import { symbolFilter } from './symbols';

/** Keeps the rows of the symbol that was asked for. */
export function ownRows(dated: DatedRow[], keys: KeyColumns, request: PriceRequest): DatedRow[] {
  const cellOf = ({ row }: DatedRow, at = -1): string => row.cells[at] ?? '';
  const labels = dated.map((row) => cellOf(row, keys.symbol));
  const isOwn = symbolFilter(labels, request);
  const own = dated.filter((row) => isOwn(cellOf(row, keys.symbol)));

  // India's NSE lists block deals and bonds under a share's symbol, on the same dates, as other series.
  const sharesDays = new Set(
    own.filter((row) => cellOf(row, keys.series) === 'EQ').map((row) => row.stamp.wallMs),
  );
  const shares = own.filter((row) => cellOf(row, keys.series) === 'EQ' || !sharesDays.has(row.stamp.wallMs));
  if (shares.length < own.length) request.notes.push('Where a day has several series, only EQ is read.');
  return shares;
}
